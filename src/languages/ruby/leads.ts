import { COMMON_RULES, WEAK_ALGORITHM } from "../shared/leads/common.ts";
import {
  arity,
  built,
  builtOrRequested,
  either,
  fromRequest,
  isOff,
  not,
  value,
  variable,
} from "../shared/leads/predicates.ts";
import { regexCalls, regexLiterals } from "../shared/leads/regex_rules.ts";
import { call, type LeadSet, setting } from "../shared/leads/rule.ts";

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
    ...COMMON_RULES,
    call("shell-command", /^(?:`|%x.?)$/, variable()),
    call(
      "shell-command",
      /^(?:Kernel\.)?(?:system|exec|spawn)$|\b(?:IO\.popen|Open3\.\w+|Process\.spawn)$/,
      variable(0),
      not(value(/^[*[]/, 0)),
    ),
    call("shell-command", /^(?:Kernel\.)?open$/, variable(0)),
    call("dynamic-code", /\b(?:(?:instance_|class_|module_)?eval|ERB\.new)$/, variable(0), not(value(/^&/, 0))),
    call("dynamic-code", /\b(?:send|public_send|const_get|(?:safe_)?constantize)$/, fromRequest(0)),
    call("sql-string", /\b(?:where|order|having|joins|group|find_by_sql|execute|exec_query)$/, built(0)),
    call("html-string", /^(?:raw|html_safe)$/, variable(0)),
    setting("html-string", /^:?(?:inline|html)$/, builtOrRequested()),
    call(
      "file-path",
      /\b(?:(?:File|IO)\.(?:open|new|read\w*|binread|write|delete)|FileUtils\.\w+|send_file)$/,
      builtOrRequested(0),
    ),
    call("file-path", /\bFile\.join$/, either(variable(1), variable(2))),
    call("redirect", /\bredirect(?:_to)?$/, variable(0), not(value(/^(?:@|\w+_(?:path|url)\b|\w+: )/, 0))),
    call("computed-key", /\b(?:instance_variable_set|class_variable_set|const_set)$/, variable(0)),
    call("computed-key", /\b(?:public_)?send$/, arity(2), built(0), value(/="$/, 0)),
    ...regexLiterals("s"),
    ...regexCalls(/\bRegexp\.(?:new|compile)$/),
    call(
      "unsafe-deserialization",
      /\b(?:Marshal\.(?:load|restore)|(?:YAML|Psych)\.(?:unsafe_)?load(?:_file)?|(?:JSON|Oj)\.load)$/,
    ),
    call("weak-random", /^(?:(?:Kernel|Random)\.)?s?rand$/, not(value(/^SecureRandom$/))),
    call("weak-crypto", /\bDigest\.(?:MD5|SHA1)\.\w+$/),
    call("weak-crypto", /^new$/, value(/\bDigest::(?:MD5|SHA1)$/)),
    call("weak-crypto", /\bOpenSSL\.(?:Cipher|Digest)\b/, value(WEAK_ALGORITHM, 0)),
    setting("certificate-check-off", /verify_mode$/, value(/\bVERIFY_NONE$/)),
    setting("certificate-check-off", /\b(?:verify|verify_ssl|ssl_verify\w*)$/, isOff),
  ],
};
