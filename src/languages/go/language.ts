import type { Language } from "../shared/language.ts";
import { extractGo, type GoFacts } from "./facts.ts";
import { goResolver } from "./resolver.ts";
import { GO_NODES } from "./nodes.ts";

export const go: Language<GoFacts> = {
  id: "go",
  grammar: { name: "go", wasm: () => import("tree-sitter-go/tree-sitter-go.wasm", { with: { type: "bytes" } }) },
  extensions: [".go"],
  outline: `
    (function_declaration name: (_) @name) @definition.function
    (method_declaration name: (_) @name) @definition.method
    (method_elem name: (_) @name) @definition.method
    (type_spec name: (_) @name type: (struct_type)) @definition.struct
    (type_spec name: (_) @name type: (interface_type)) @definition.interface
    (type_spec name: (_) @name type: [
      (type_identifier) (qualified_type) (generic_type) (pointer_type) (function_type) (map_type) (slice_type)
      (array_type) (channel_type) (parenthesized_type)]) @definition.type
    (type_alias name: (_) @name) @definition.type
    (source_file (const_declaration (const_spec (identifier) @name) @definition.constant))
    (source_file (var_declaration (var_spec (identifier) @name) @definition.variable))
    (source_file (var_declaration (var_spec_list (var_spec (identifier) @name) @definition.variable)))`,
  linksByName: true,
  nodes: GO_NODES,
  extract: extractGo,
  resolver: goResolver,
  leads: async () => (await import("./leads.ts")).goLeads,
};
