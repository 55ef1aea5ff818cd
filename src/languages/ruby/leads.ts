import { WEAK_ALGORITHM } from "../shared/leads/common.ts";
import {
  arity,
  built,
  builtOrRequested,
  either,
  fromRequest,
  isSwitchedOff,
  not,
  valueMatches,
  variable,
} from "../shared/leads/predicates.ts";
import { regexCalls, regexLiterals } from "../shared/leads/regex_rules.ts";
import { type LeadSet, onCall, onSetting } from "../shared/leads/rule.ts";

export const rubyLeads: LeadSet = {
  query: `
    (comment) @comment
    [(method_parameters) (block_parameters)] @bound
    (call arguments: (_) @arguments) @call
    (call receiver: (_) @value method: (_) @name !arguments
      (#any-of? @name "html_safe" "constantize" "safe_constantize" "new" "rand")) @call
    (subshell . "\`" @name) @call
    (assignment left: (_) @name right: (_) @value) @assignment
    (operator_assignment left: (_) @name right: (_) @value) @assignment
    (pair key: (_) @name value: (_) @value) @option
    (binary operator: ["+" "%"]) @text
    (string (interpolation)) @text
    (heredoc_body) @text
    (regex) @regex
    (rescue !body) @handler
    (rescue body: (_) @value) @handler
    (rescue_modifier handler: (_) @value) @handler`,
  rules: [
    onCall("shell-command", /^(?:`|%x.?)$/, variable()),
    onCall(
      "shell-command",
      /^(?:Kernel\.)?(?:system|exec|spawn)$|\b(?:IO\.popen|Open3\.\w+|Process\.spawn)$/,
      variable(0),
      not(valueMatches(/^[*[]/, 0)),
    ),
    onCall("shell-command", /^(?:Kernel\.)?open$/, variable(0)),
    onCall(
      "dynamic-code",
      /\b(?:(?:instance_|class_|module_)?eval|ERB\.new)$/,
      variable(0),
      not(valueMatches(/^&/, 0)),
    ),
    onCall("dynamic-code", /\b(?:send|public_send|const_get|(?:safe_)?constantize)$/, fromRequest(0)),
    onCall("sql-string", /\b(?:where|order|having|joins|group|find_by_sql|execute|exec_query)$/, built(0)),
    onCall("html-string", /^(?:raw|html_safe)$/, variable(0)),
    onSetting("html-string", /^:?(?:inline|html)$/, builtOrRequested()),
    onCall(
      "file-path",
      /\b(?:(?:File|IO)\.(?:open|new|read\w*|binread|write|delete)|FileUtils\.\w+|send_file)$/,
      builtOrRequested(0),
    ),
    onCall("file-path", /\bFile\.join$/, either(variable(1), variable(2))),
    onCall("redirect", /\bredirect(?:_to)?$/, variable(0), not(valueMatches(/^(?:@|\w+_(?:path|url)\b|\w+: )/, 0))),
    onCall("computed-key", /\b(?:instance_variable_set|class_variable_set|const_set)$/, variable(0)),
    onCall("computed-key", /\b(?:public_)?send$/, arity(2), built(0), valueMatches(/="$/, 0)),
    ...regexLiterals("s"),
    ...regexCalls(/\bRegexp\.(?:new|compile)$/),
    onCall(
      "unsafe-deserialization",
      /\b(?:Marshal\.(?:load|restore)|(?:YAML|Psych)\.(?:unsafe_)?load(?:_file)?|(?:JSON|Oj)\.load)$/,
    ),
    onCall("weak-random", /^(?:(?:Kernel|Random)\.)?s?rand$/, not(valueMatches(/^SecureRandom$/))),
    onCall("weak-crypto", /\bDigest\.(?:MD5|SHA1)\.\w+$/),
    onCall("weak-crypto", /^new$/, valueMatches(/\bDigest::(?:MD5|SHA1)$/)),
    onCall("weak-crypto", /\bOpenSSL\.(?:Cipher|Digest)\b/, valueMatches(WEAK_ALGORITHM, 0)),
    onSetting("certificate-check-off", /verify_mode$/, valueMatches(/\bVERIFY_NONE$/)),
    onSetting("certificate-check-off", /\b(?:verify|verify_ssl|ssl_verify\w*)$/, isSwitchedOff),
  ],
};
