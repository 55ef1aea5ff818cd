import { builtOrRequested, either, valueMatches, variable } from "../shared/leads/predicates.ts";
import { regexCalls } from "../shared/leads/regex_rules.ts";
import { type LeadSet, onCall, onSetting } from "../shared/leads/rule.ts";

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
    onCall("shell-command", /\b(?:Process\.Start|ProcessStartInfo)$/, variable()),
    onSetting("shell-command", /\bArguments$/, builtOrRequested()),
    onCall(
      "dynamic-code",
      /\b(?:CSharpScript\.\w+|CompileAssemblyFromSource|Assembly\.Load(?:From|File)?|AddScript)$/,
      variable(),
    ),
    onCall(
      "sql-string",
      /\b(?:(?:\w*Sql|Sqlite|Npgsql|OleDb|Odbc|Oracle)Command|\w+SqlRaw(?:Async)?)$/,
      builtOrRequested(0),
    ),
    onSetting("sql-string", /\bCommandText$/, builtOrRequested()),
    onCall("html-string", /\b(?:Html\.Raw|HtmlString|MarkupString|Response\.Write(?:Async)?)$/, variable(0)),
    onCall(
      "file-path",
      /\b(?:(?:File|Directory)\.\w+|FileStream|Stream(?:Reader|Writer)|PhysicalFile)$/,
      builtOrRequested(0),
    ),
    onCall("file-path", /\bPath\.(?:Combine|Join)$/, either(variable(1), variable(2))),
    onCall("redirect", /\bRedirect(?:Permanent|Result)?$/, variable(0)),
    onCall("computed-key", /\.Get(?:Property|Field)\(\w+\)\.SetValue$/),
    ...regexCalls(/^new (?:[\w.]+\.)?Regex$/),
    ...regexCalls(/\bRegex\.(?:IsMatch|Match|Matches|Replace|Split)$/, { index: 1 }),
    onCall("unsafe-deserialization", /\b(?:(?:Binary|Soap|Los|ObjectState)Formatter|NetDataContractSerializer)$/),
    onSetting(
      "unsafe-deserialization",
      /\b(?:TypeNameHandling|DtdProcessing)$/,
      valueMatches(/\.(?:All|Auto|Objects|Arrays|Parse)$/),
    ),
    onCall(
      "unsafe-memory",
      /\b(?:Marshal\.(?:Copy|PtrToStructure|Write\w+)|Buffer\.MemoryCopy|Unsafe\.(?:As|Add|CopyBlock))(?:<\w+>)?$/,
    ),
    onCall("weak-random", /^new (?:System\.)?Random$|\bRandom\.Shared\.\w+$/),
    onCall("weak-crypto", /\b(?:MD5|SHA1|DES|TripleDES|RC2)(?:\.Create|\.HashData|CryptoServiceProvider|Managed)$/),
    onSetting("weak-crypto", /\b(?:Mode|SecurityProtocol)$/, valueMatches(/\bCipherMode\.ECB|\.(?:Ssl3|Tls|Tls11)\b/)),
    onSetting(
      "certificate-check-off",
      /Certificate\w*ValidationCallback$/,
      valueMatches(/(?:=>|return)\s*true\b|DangerousAcceptAny/),
    ),
  ],
};
