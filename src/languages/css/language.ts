import type { Language } from "../shared/language.ts";
import { type CssImport, extractCss } from "./facts.ts";
import { cssResolver } from "./resolver.ts";
import { CSS_NODES } from "./nodes.ts";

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
  nodes: CSS_NODES,
  usesByName: true,
  extract: extractCss,
  resolver: cssResolver,
  leads: async () => (await import("./leads.ts")).cssLeads,
};
