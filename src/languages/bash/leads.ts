import { siteMatches, valueMatches, variable } from "../shared/leads/predicates.ts";
import { type LeadSet, onCall, onEvery, onSetting } from "../shared/leads/rule.ts";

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
    onCall("shell-command", /^(?:(?:ba|z|da)?sh|su|sudo)$/, siteMatches(/\s-\w?c\s+"?[^'\s]/), variable()),
    onCall("shell-command", /^ssh$/, valueMatches(/^".* .*\$/)),
    onCall("dynamic-code", /^eval$/, variable()),
    onCall(
      "dynamic-code",
      /^(?:curl|wget)$/,
      siteMatches(/\|\s*(?:sudo\s+(?:-\w+\s+)?)?(?:(?:ba|z)?sh|python3?)\b/),
    ),
    onCall("file-path", /^rm$/, valueMatches(/^-\w{0,3}r|^--recursive/i), variable()),
    onCall("weak-random", /^RANDOM$/),
    onCall("weak-crypto", /^(?:md5sum|sha1sum)$/),
    onCall("weak-crypto", /^openssl$/, valueMatches(/^-?(?:md5|sha1|des3?|rc4|[\w-]{1,12}-ecb)$/)),
    onCall("certificate-check-off", /^curl$/, valueMatches(/^(?:-[a-zA-Z]{0,6}k[a-zA-Z]{0,6}|--insecure)$/)),
    onEvery(
      "call",
      "certificate-check-off",
      valueMatches(
        /^(?:--no-check-certificate|--insecure-skip-tls-verify)|StrictHostKeyChecking[= ]no|sslVerify=false/,
      ),
    ),
    onSetting("certificate-check-off", /^GIT_SSL_NO_VERIFY$/),
    onSetting("certificate-check-off", /^NODE_TLS_REJECT_UNAUTHORIZED$/, valueMatches(/0/)),
  ],
};
