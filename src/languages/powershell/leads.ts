import { arity, built, either, siteMatches, valueMatches, variable } from "../shared/leads/predicates.ts";
import { regexCalls } from "../shared/leads/regex_rules.ts";
import { type LeadSet, onCall, onEvery, onSetting } from "../shared/leads/rule.ts";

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
    onCall("shell-command", /^(?:Start-Process|(?:cmd|powershell|pwsh|bash|sh)(?:\.exe)?)$/i, variable()),
    onCall("dynamic-code", /^(?:Invoke-Expression|iex)$/i, either(variable(), arity(0))),
    onCall("dynamic-code", /\[scriptblock\]\.Create$|\.(?:InvokeScript|AddScript|ExpandString)$/i, variable(0)),
    onCall("sql-string", /^Invoke-Sqlcmd$/i, built()),
    onCall("file-path", /^Remove-Item$/i, valueMatches(/^-Recurse$/i), variable()),
    onCall("file-path", /^(?:(?:Get|Set|Add)-Content|Out-File|Expand-Archive)$/i, built()),
    onCall("computed-key", /^Set-Variable$/i, siteMatches(/^\S+\s+(?:-Name\s+)?"?\$/i)),
    ...regexCalls(/^-[ci]?(?:(?:not)?match|replace|split)$|\[regex\]\.new$/i, { isRaw: true }),
    ...regexCalls(/\[regex\]\.(?:IsMatch|Match|Matches|Replace|Split)$/i, { isRaw: true, index: 1 }),
    onCall("unsafe-deserialization", /^Import-Clixml$|BinaryFormatter\]\.new$|PSSerializer\]\.Deserialize$/i),
    onCall("unsafe-deserialization", /^New-Object$/i, valueMatches(/BinaryFormatter$/i)),
    onCall("unsafe-memory", /Marshal\]\.(?:Copy|PtrToStructure|Write\w+)$/i),
    onCall("weak-random", /^Get-Random$|[[.]Random\]\.new$/i),
    onCall("weak-crypto", /\b(?:MD5|SHA1|DES|TripleDES|RC2)\]\.Create$/i),
    onCall("weak-crypto", /^(?:Get-FileHash|New-Object)$/i, valueMatches(/\b(?:MD5|SHA1|DES)(?:\b|Crypto|Managed)/i)),
    onEvery("call", "certificate-check-off", valueMatches(/^-Skip(?:Certificate|CA|CN)Check$/i)),
    onSetting("certificate-check-off", /ServerCertificateValidationCallback\s*$/i, valueMatches(/\$true/i)),
    onSetting("swallowed-error", /ErrorActionPreference\s*$/i, valueMatches(/SilentlyContinue|Ignore/i)),
  ],
};
