import { built, builtOrRequested, isSwitchedOn, valueMatches, variable } from "../shared/leads/predicates.ts";
import { type LeadSet, onCall } from "../shared/leads/rule.ts";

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
    onCall("shell-command", /\bCommand\.new$|\.arg\((?:-c|\/C)\)\.arg$/, variable(0)),
    onCall("shell-command", /\.arg$/, built(0)),
    onCall("dynamic-code", /\bLibrary\.new$/, variable(0)),
    onCall("sql-string", /\b(?:query(?:_as|_row)?|sql_query|execute|prepare)$/, built(0)),
    onCall("html-string", /\b(?:PreEscaped|set_inner_html)$/, variable(0)),
    onCall("file-path", /\b(?:File\.(?:open|create)|fs\.\w+|Path\.new|PathBuf\.from)$/, builtOrRequested(0)),
    onCall("file-path", /(?:path|dir|root|base|Path\.new\(.*\))\.join$/, variable(0)),
    onCall("redirect", /\bRedirect\.(?:to|temporary|permanent|found)$/, variable(0)),
    onCall(
      "unsafe-memory",
      /\b(?:transmute|from_raw_parts(?:_mut)?|get_unchecked(?:_mut)?|from_utf8_unchecked|assume_init)(?:\.<.*>)?$/,
    ),
    onCall("unsafe-memory", /\bmem\.(?:zeroed|uninitialized)$|\bptr\.(?:copy\w*|read|write)$|\.set_len$/),
    onCall("weak-random", /\b(?:SmallRng\.\w+|seed_from_u64|fastrand\.\w+)$/),
    onCall("weak-crypto", /\b(?:Md[45]|Sha1|Des|Rc4)\.(?:new|digest)$|\bmd5\.compute$/),
    onCall("certificate-check-off", /\.danger_accept_invalid_(?:certs|hostnames)$/, isSwitchedOn),
    onCall("certificate-check-off", /\.set_verify$/, valueMatches(/\bNONE$/)),
  ],
};
