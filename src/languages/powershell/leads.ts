import { COMMON_RULES } from "../shared/leads/common.ts";
import { arity, built, either, says, value, variable } from "../shared/leads/predicates.ts";
import { regexCalls } from "../shared/leads/regex_rules.ts";
import { call, every, type LeadSet, setting } from "../shared/leads/rule.ts";

export const powershellLeads: LeadSet = {
  query: `
    (comment) @comment
    (parameter_list) @bound
    (command command_name: (_) @name command_elements: (_) @arguments) @call
    (command command_name: (_) @name !command_elements) @call
    (invokation_expression (argument_list argument_expression_list: (_) @arguments)) @call
    (invokation_expression (argument_list !argument_expression_list) @arguments) @call
    (comparison_expression (comparison_operator) @name) @call
    (assignment_expression . (_) @name value: (_) @value) @assignment
    (additive_expression "+") @text
    [(expandable_string_literal) (expandable_here_string_literal)] @text
    (catch_clause (statement_block) @value) @handler`,
  rules: [
    ...COMMON_RULES,
    call("shell-command", /^(?:Start-Process|(?:cmd|powershell|pwsh|bash|sh)(?:\.exe)?)$/i, variable()),
    call("dynamic-code", /^(?:Invoke-Expression|iex)$/i, either(variable(), arity(0))),
    call("dynamic-code", /\[scriptblock\]\.Create$|\.(?:InvokeScript|AddScript|ExpandString)$/i, variable(0)),
    call("sql-string", /^Invoke-Sqlcmd$/i, built()),
    call("file-path", /^Remove-Item$/i, value(/^-Recurse$/i), variable()),
    call("file-path", /^(?:(?:Get|Set|Add)-Content|Out-File|Expand-Archive)$/i, built()),
    call("computed-key", /^Set-Variable$/i, says(/^\S+\s+(?:-Name\s+)?"?\$/i)),
    ...regexCalls(/^-[ci]?(?:(?:not)?match|replace|split)$|\[regex\]\.new$/i, { isRaw: true }),
    ...regexCalls(/\[regex\]\.(?:IsMatch|Match|Matches|Replace|Split)$/i, { isRaw: true, index: 1 }),
    call("unsafe-deserialization", /^Import-Clixml$|BinaryFormatter\]\.new$|PSSerializer\]\.Deserialize$/i),
    call("unsafe-deserialization", /^New-Object$/i, value(/BinaryFormatter$/i)),
    call("unsafe-memory", /Marshal\]\.(?:Copy|PtrToStructure|Write\w+)$/i),
    call("weak-random", /^Get-Random$|[[.]Random\]\.new$/i),
    call("weak-crypto", /\b(?:MD5|SHA1|DES|TripleDES|RC2)\]\.Create$/i),
    call("weak-crypto", /^(?:Get-FileHash|New-Object)$/i, value(/\b(?:MD5|SHA1|DES)(?:\b|Crypto|Managed)/i)),
    every("call", "certificate-check-off", value(/^-Skip(?:Certificate|CA|CN)Check$/i)),
    setting("certificate-check-off", /ServerCertificateValidationCallback\s*$/i, value(/\$true/i)),
    setting("swallowed-error", /ErrorActionPreference\s*$/i, value(/SilentlyContinue|Ignore/i)),
  ],
};
