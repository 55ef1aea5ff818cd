import { COMMON_RULES } from "../shared/leads/common.ts";
import { builtOrRequested, either, value, variable } from "../shared/leads/predicates.ts";
import { regexCalls } from "../shared/leads/regex_rules.ts";
import { call, type LeadSet, setting } from "../shared/leads/rule.ts";

export const csharpLeads: LeadSet = {
  query: `
    (comment) @comment
    (parameter_list) @bound
    (invocation_expression arguments: (_) @arguments) @call
    (object_creation_expression arguments: (_) @arguments) @call
    (variable_declarator name: (_) @name "=" (_) @value) @assignment
    (assignment_expression left: (_) @name right: (_) @value) @assignment
    (binary_expression operator: "+") @text
    (interpolated_string_expression) @text
    (catch_clause body: (_) @value) @handler`,
  rules: [
    ...COMMON_RULES,
    call("shell-command", /\b(?:Process\.Start|ProcessStartInfo)$/, variable()),
    setting("shell-command", /\bArguments$/, builtOrRequested()),
    call(
      "dynamic-code",
      /\b(?:CSharpScript\.\w+|CompileAssemblyFromSource|Assembly\.Load(?:From|File)?|AddScript)$/,
      variable(),
    ),
    call(
      "sql-string",
      /\b(?:(?:\w*Sql|Sqlite|Npgsql|OleDb|Odbc|Oracle)Command|\w+SqlRaw(?:Async)?)$/,
      builtOrRequested(0),
    ),
    setting("sql-string", /\bCommandText$/, builtOrRequested()),
    call("html-string", /\b(?:Html\.Raw|HtmlString|MarkupString|Response\.Write(?:Async)?)$/, variable(0)),
    call(
      "file-path",
      /\b(?:(?:File|Directory)\.\w+|FileStream|Stream(?:Reader|Writer)|PhysicalFile)$/,
      builtOrRequested(0),
    ),
    call("file-path", /\bPath\.(?:Combine|Join)$/, either(variable(1), variable(2))),
    call("redirect", /\bRedirect(?:Permanent|Result)?$/, variable(0)),
    call("computed-key", /\.Get(?:Property|Field)\(\w+\)\.SetValue$/),
    ...regexCalls(/^new (?:[\w.]+\.)?Regex$/),
    ...regexCalls(/\bRegex\.(?:IsMatch|Match|Matches|Replace|Split)$/, { index: 1 }),
    call("unsafe-deserialization", /\b(?:(?:Binary|Soap|Los|ObjectState)Formatter|NetDataContractSerializer)$/),
    setting(
      "unsafe-deserialization",
      /\b(?:TypeNameHandling|DtdProcessing)$/,
      value(/\.(?:All|Auto|Objects|Arrays|Parse)$/),
    ),
    call(
      "unsafe-memory",
      /\b(?:Marshal\.(?:Copy|PtrToStructure|Write\w+)|Buffer\.MemoryCopy|Unsafe\.(?:As|Add|CopyBlock))(?:<\w+>)?$/,
    ),
    call("weak-random", /^new (?:System\.)?Random$|\bRandom\.Shared\.\w+$/),
    call("weak-crypto", /\b(?:MD5|SHA1|DES|TripleDES|RC2)(?:\.Create|\.HashData|CryptoServiceProvider|Managed)$/),
    setting("weak-crypto", /\b(?:Mode|SecurityProtocol)$/, value(/\bCipherMode\.ECB|\.(?:Ssl3|Tls|Tls11)\b/)),
    setting(
      "certificate-check-off",
      /Certificate\w*ValidationCallback$/,
      value(/(?:=>|return)\s*true\b|DangerousAcceptAny/),
    ),
  ],
};
