import type { Language } from "../shared/language.ts";
import { NO_ROLES } from "../shared/node_roles.ts";
import { type CssImport, extractCss } from "./facts.ts";
import { cssResolver } from "./resolver.ts";

export const css: Language<CssImport[]> = {
  id: "css",
  grammar: { name: "css", wasm: () => import("tree-sitter-css/tree-sitter-css.wasm", { with: { type: "bytes" } }) },
  extensions: [".css", ".pcss"],
  outline: `
    (rule_set (selectors) @name) @definition.rule
    (keyframes_statement (keyframes_name) @name) @definition.keyframes
    (media_statement . (_) @name) @definition.media
    (supports_statement . (_) @name) @definition.supports
    (at_rule (at_keyword) @name (block)) @definition.rule`,
  nodes: {
    ...NO_ROLES,
    names: ["property_name", "plain_value", "keyframes_name"],
    bodies: ["block", "keyframe_block_list"],
    members: { declaration: "constant" },
    memberName: /^--/,
  },
  usesByName: true,
  extract: extractCss,
  resolver: cssResolver,
  leads: async () => (await import("./leads.ts")).cssLeads,
};
