import { COMMON_RULES } from "../shared/leads/common.ts";
import { says, value, variable } from "../shared/leads/predicates.ts";
import { call, every, type LeadSet, setting } from "../shared/leads/rule.ts";

export const bashLeads: LeadSet = {
  query: `
    (comment) @comment
    (for_statement variable: (_) @bound)
    (command name: (_) @name) @call
    (pipeline . (command name: (_) @name (#any-of? @name "curl" "wget"))) @call
    (list . (_) @_failing "||" (command name: (_) @name !argument)
      (#any-of? @name "true" ":") (#not-match? @_failing "\\\\b(read|grep) ")) @handler
    (variable_assignment name: (_) @name value: (_) @value) @assignment
    (simple_expansion (variable_name) @name (#eq? @name "RANDOM")) @call
    (arithmetic_expansion (binary_expression (variable_name) @name (#eq? @name "RANDOM"))) @call
    [(string) (heredoc_body)] @text`,
  rules: [
    ...COMMON_RULES,
    call("shell-command", /^(?:(?:ba|z|da)?sh|su|sudo)$/, says(/\s-\w?c\s+"?[^'\s]/), variable()),
    call("shell-command", /^ssh$/, value(/^".* .*\$/)),
    call("dynamic-code", /^eval$/, variable()),
    call(
      "dynamic-code",
      /^(?:curl|wget)$/,
      says(/\|\s*(?:sudo\s+(?:-\w+\s+)?)?(?:(?:ba|z)?sh|python3?)\b/),
    ),
    call("file-path", /^rm$/, value(/^-\w{0,3}r|^--recursive/i), variable()),
    call("weak-random", /^RANDOM$/),
    call("weak-crypto", /^(?:md5sum|sha1sum)$/),
    call("weak-crypto", /^openssl$/, value(/^-?(?:md5|sha1|des3?|rc4|[\w-]{1,12}-ecb)$/)),
    call("certificate-check-off", /^curl$/, value(/^(?:-[a-zA-Z]{0,6}k[a-zA-Z]{0,6}|--insecure)$/)),
    every(
      "call",
      "certificate-check-off",
      value(/^(?:--no-check-certificate|--insecure-skip-tls-verify)|StrictHostKeyChecking[= ]no|sslVerify=false/),
    ),
    setting("certificate-check-off", /^GIT_SSL_NO_VERIFY$/),
    setting("certificate-check-off", /^NODE_TLS_REJECT_UNAUTHORIZED$/, value(/0/)),
  ],
};
