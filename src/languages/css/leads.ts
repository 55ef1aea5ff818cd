import { says } from "../shared/leads/predicates.ts";
import { call, type LeadSet } from "../shared/leads/rule.ts";

export const cssLeads: LeadSet = {
  query: `
    [(comment) (js_comment)] @comment
    (call_expression (function_name) @name) @call
    (declaration (property_name) @name) @call`,
  rules: [
    call("dynamic-code", /^(?:expression|behavior|-moz-binding)$/i),
    call("dynamic-code", /^url$/i, says(/^url\(\s*["']?(?:java|vb)script:/i)),
  ],
};
