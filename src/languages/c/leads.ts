import { COMMON_RULES } from "../shared/leads/common.ts";
import { arity, built, either, flowsFrom, isOff, not, value, variable } from "../shared/leads/predicates.ts";
import { regexCalls } from "../shared/leads/regex_rules.ts";
import { call, type LeadSet } from "../shared/leads/rule.ts";

const INPUT = /\b(?:argv\[|getenv\()/;

export const cLeads: LeadSet = {
  query: `
    (comment) @comment
    (preproc_if condition: (number_literal) @_zero (#eq? @_zero "0") !alternative) @comment
    (parameter_list) @bound
    (call_expression arguments: (_) @arguments) @call
    (init_declarator declarator: (_) @name value: (_) @value) @assignment
    (assignment_expression left: (_) @name right: (_) @value) @assignment`,
  rules: [
    ...COMMON_RULES,
    call("shell-command", /^(?:std\.|\.)?(?:system|_?popen|exec[lv]p?e?|WinExec)$/, variable(0)),
    call("dynamic-code", /^(?:dlopen|LoadLibrary\w*)$/, variable(0)),
    call("sql-string", /^(?:sqlite3_exec|mysql_(?:real_)?query|PQexec)$/, variable(1)),
    call("file-path", /^(?:std\.|\.)?(?:f?open|unlink|remove|rename|opendir)$/, either(built(0), flowsFrom(INPUT, 0))),
    call("unsafe-memory", /^(?:std\.|\.)?(?:gets|(?:str|wcs|stp)(?:cpy|cat)|strncat|v?sprintf|alloca)$/),
    call("unsafe-memory", /^(?:std\.|\.)?[fs]?scanf$/, value(/%s/)),
    call("unsafe-memory", /^(?:std\.|\.)?(?:memcpy|memmove|strncpy)$/, variable(2), not(value(/\bsizeof\b/, 2))),
    call("unsafe-memory", /^(?:std\.|\.)?printf$/, arity(1), variable(0)),
    call("unsafe-memory", /^(?:std\.|\.)?(?:fprintf|syslog)$/, arity(2), variable(1)),
    call("weak-random", /^(?:std\.|\.)?(?:s?rand(?:om)?|[dlm]rand48|tmpnam|mktemp)$/),
    call(
      "weak-crypto",
      /^(?:(?:MD[45]|SHA1)(?:_Init)?|RC4|DES_\w+|EVP_(?:md[45]|sha1|rc4|des_\w+|\w+_ecb)|SSLv[23]_\w*method)$/,
    ),
    call("certificate-check-off", /^SSL_(?:CTX_)?set_verify$|\.set_verify_mode$/, value(/VERIFY_NONE$/i)),
    call("certificate-check-off", /^curl_easy_setopt$/, value(/CURLOPT_SSL_VERIFY/, 1), either(isOff, value(/^0L$/))),
  ],
};

export const cppLeads: LeadSet = {
  query: `${cLeads.query}
    (declaration declarator: (init_declarator value: (argument_list) @arguments)) @call
    (binary_expression operator: "+") @text
    (catch_clause body: (_) @value) @handler`,
  rules: [
    ...cLeads.rules,
    call("file-path", /\b[io]?fstream \w+$/, either(built(0), flowsFrom(INPUT, 0))),
    ...regexCalls(/\b(?:std|boost)\.regex(?: \w+)?$/),
  ],
};
