import { COMMON_RULES } from "../shared/leads/common.ts";
import { built, builtOrRequested, isOn, value, variable } from "../shared/leads/predicates.ts";
import { call, type LeadSet } from "../shared/leads/rule.ts";

// The regex crate never backtracks, so there is no rule for it.
export const rustLeads: LeadSet = {
  query: `
    [(line_comment) (block_comment)] @comment
    (parameters) @bound
    (call_expression arguments: (_) @arguments) @call
    (macro_invocation (token_tree) @arguments) @call
    (let_declaration pattern: (_) @name value: (_) @value) @assignment
    (assignment_expression left: (_) @name right: (_) @value) @assignment
    (binary_expression operator: "+") @text
    (match_arm
      pattern: (match_pattern (tuple_struct_pattern type: (identifier) @name (#eq? @name "Err")) !condition)
      value: (_) @value) @handler`,
  rules: [
    ...COMMON_RULES,
    call("shell-command", /\bCommand\.new$|\.arg\((?:-c|\/C)\)\.arg$/, variable(0)),
    call("shell-command", /\.arg$/, built(0)),
    call("dynamic-code", /\bLibrary\.new$/, variable(0)),
    call("sql-string", /\b(?:query(?:_as|_row)?|sql_query|execute|prepare)$/, built(0)),
    call("html-string", /\b(?:PreEscaped|set_inner_html)$/, variable(0)),
    call("file-path", /\b(?:File\.(?:open|create)|fs\.\w+|Path\.new|PathBuf\.from)$/, builtOrRequested(0)),
    call("file-path", /(?:path|dir|root|base|Path\.new\(.*\))\.join$/, variable(0)),
    call("redirect", /\bRedirect\.(?:to|temporary|permanent|found)$/, variable(0)),
    call(
      "unsafe-memory",
      /\b(?:transmute|from_raw_parts(?:_mut)?|get_unchecked(?:_mut)?|from_utf8_unchecked|assume_init)(?:\.<.*>)?$/,
    ),
    call("unsafe-memory", /\bmem\.(?:zeroed|uninitialized)$|\bptr\.(?:copy\w*|read|write)$|\.set_len$/),
    call("weak-random", /\b(?:SmallRng\.\w+|seed_from_u64|fastrand\.\w+)$/),
    call("weak-crypto", /\b(?:Md[45]|Sha1|Des|Rc4)\.(?:new|digest)$|\bmd5\.compute$/),
    call("certificate-check-off", /\.danger_accept_invalid_(?:certs|hostnames)$/, isOn),
    call("certificate-check-off", /\.set_verify$/, value(/\bNONE$/)),
  ],
};
