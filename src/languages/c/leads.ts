import {
  arity,
  built,
  either,
  flowsFrom,
  isSwitchedOff,
  not,
  valueMatches,
  variable,
} from "../shared/leads/predicates.ts";
import { regexCalls } from "../shared/leads/regex_rules.ts";
import { type LeadSet, onCall } from "../shared/leads/rule.ts";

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
    onCall("shell-command", /^(?:std\.|\.)?(?:system|_?popen|exec[lv]p?e?|WinExec)$/, variable(0)),
    onCall("dynamic-code", /^(?:dlopen|LoadLibrary\w*)$/, variable(0)),
    onCall("sql-string", /^(?:sqlite3_exec|mysql_(?:real_)?query|PQexec)$/, variable(1)),
    onCall(
      "file-path",
      /^(?:std\.|\.)?(?:f?open|unlink|remove|rename|opendir)$/,
      either(built(0), flowsFrom(INPUT, 0)),
    ),
    onCall("unsafe-memory", /^(?:std\.|\.)?(?:gets|(?:str|wcs|stp)(?:cpy|cat)|strncat|v?sprintf|alloca)$/),
    onCall("unsafe-memory", /^(?:std\.|\.)?[fs]?scanf$/, valueMatches(/%s/)),
    onCall(
      "unsafe-memory",
      /^(?:std\.|\.)?(?:memcpy|memmove|strncpy)$/,
      variable(2),
      not(valueMatches(/\bsizeof\b/, 2)),
    ),
    onCall("unsafe-memory", /^(?:std\.|\.)?printf$/, arity(1), variable(0)),
    onCall("unsafe-memory", /^(?:std\.|\.)?(?:fprintf|syslog)$/, arity(2), variable(1)),
    onCall("weak-random", /^(?:std\.|\.)?(?:s?rand(?:om)?|[dlm]rand48|tmpnam|mktemp)$/),
    onCall(
      "weak-crypto",
      /^(?:(?:MD[45]|SHA1)(?:_Init)?|RC4|DES_\w+|EVP_(?:md[45]|sha1|rc4|des_\w+|\w+_ecb)|SSLv[23]_\w*method)$/,
    ),
    onCall("certificate-check-off", /^SSL_(?:CTX_)?set_verify$|\.set_verify_mode$/, valueMatches(/VERIFY_NONE$/i)),
    onCall(
      "certificate-check-off",
      /^curl_easy_setopt$/,
      valueMatches(/CURLOPT_SSL_VERIFY/, 1),
      either(isSwitchedOff, valueMatches(/^0L$/)),
    ),
  ],
};

export const cppLeads: LeadSet = {
  query: `${cLeads.query}
    (declaration declarator: (init_declarator value: (argument_list) @arguments)) @call
    (binary_expression operator: "+") @text
    (catch_clause body: (_) @value) @handler`,
  rules: [
    ...cLeads.rules,
    onCall("file-path", /\b[io]?fstream \w+$/, either(built(0), flowsFrom(INPUT, 0))),
    ...regexCalls(/\b(?:std|boost)\.regex(?: \w+)?$/),
  ],
};
