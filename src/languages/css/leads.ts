import { siteMatches } from "../shared/leads/predicates.ts";
import { type LeadSet, onCall } from "../shared/leads/rule.ts";

export const cssLeads: LeadSet = {
  query: `
    [(comment) (js_comment)] @comment
    (call_expression (function_name) @name) @call
    (declaration (property_name) @name) @call`,
  rules: [
    onCall("dynamic-code", /^(?:expression|behavior|-moz-binding)$/i),
    onCall("dynamic-code", /^url$/i, siteMatches(/^url\(\s*["']?(?:java|vb)script:/i)),
  ],
};
