import {
  builtOrRequested,
  either,
  fromRequest,
  isSwitchedOn,
  not,
  siteMatches,
  valueMatches,
  variable,
} from "../shared/leads/predicates.ts";
import { type LeadSet, onCall, onSetting } from "../shared/leads/rule.ts";

// Go's regular expressions never backtrack, so there is no rule for them.
export const goLeads: LeadSet = {
  query: `
    (comment) @comment
    (parameter_list) @bound
    (range_clause left: (_) @bound)
    (call_expression arguments: (_) @arguments) @call
    (short_var_declaration left: (_) @name right: (_) @value) @assignment
    (assignment_statement left: (_) @name right: (_) @value) @assignment
    (var_spec name: (_) @name value: (_) @value) @assignment
    (const_spec name: (_) @name value: (_) @value) @assignment
    (keyed_element key: (_) @name value: (_) @value) @option
    (binary_expression operator: "+") @text
    (if_statement
      condition: (binary_expression left: (identifier) @name operator: "!=" right: (nil))
      consequence: (_) @value) @handler`,
  rules: [
    onCall("shell-command", /\b(?:exec\.Command|syscall\.Exec|os\.StartProcess)$/, variable()),
    onCall("shell-command", /\bexec\.CommandContext$/, either(variable(1), variable(2), variable(3))),
    onCall("dynamic-code", /\bplugin\.Open$|\btemplate\.New\(.*\)\.Parse$/, variable(0)),
    onCall("sql-string", /\.(?:Query(?:Row)?|Exec|Prepare|Raw|Where)$/, builtOrRequested(0)),
    onCall("sql-string", /\.(?:Query(?:Row)?|Exec|Prepare)Context$/, builtOrRequested(1)),
    onCall("html-string", /\btemplate\.(?:HTML|HTMLAttr|JS|URL)$/, variable(0)),
    onCall("html-string", /\b(?:fmt\.Fprint\w*|io\.WriteString|w\.Write)$/, fromRequest()),
    onCall(
      "file-path",
      /\b(?:os|ioutil)\.(?:Open(?:File)?|Create|(?:Read|Write)File|Remove(?:All)?)$|\bhttp\.ServeFile$/,
      builtOrRequested(),
    ),
    onCall("file-path", /\b(?:file)?path\.Join$/, either(variable(1), variable(2))),
    onCall("redirect", /\bhttp\.Redirect$/, variable(2)),
    onCall("computed-key", /\.FieldByName\(\w+\)\.Set\w*$/),
    onCall("unsafe-deserialization", /\bgob\.NewDecoder$/),
    onCall("unsafe-memory", /\bunsafe\.(?:Pointer|Slice|String|Add)$/),
    onCall(
      "weak-random",
      /\brand\.(?:Int(?:31|32|63|64)[nN]?|Int[nN]|Uint(?:32|64)|Float(?:32|64)|Seed|NewSource)$|^rand\.Int$/,
      not(siteMatches(/rand\.Reader/)),
    ),
    onCall("weak-crypto", /\b(?:md[45]|sha1|des|rc4)\.(?:New\w*|Sum)$/),
    onSetting("weak-crypto", /\bMinVersion$/, valueMatches(/Version(?:SSL30|TLS1[01])$/)),
    onSetting("certificate-check-off", /\bInsecureSkipVerify$/, isSwitchedOn),
    onCall("certificate-check-off", /\bInsecureIgnoreHostKey$/),
    onSetting("swallowed-error", /^_$/, valueMatches(/^err$|\)$/), not(siteMatches(/^_ +\w/))),
  ],
};
