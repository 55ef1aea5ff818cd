import type { Language } from "../shared/language.ts";
import { extractGo, type GoFacts } from "./facts.ts";
import { goResolver } from "./resolver.ts";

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
  nodes: {
    names: ["identifier", "type_identifier", "field_identifier"],
    imports: ["import_declaration", "package_clause"],
    calls: ["composite_literal"],
    arguments: ["argument_list"],
    parameters: ["parameter_list"],
    bodies: ["field_declaration_list", "interface_type"],
    lambdas: ["func_literal"],
    members: { field_declaration: "field" },
    variables: [
      "parameter_declaration",
      "variadic_parameter_declaration",
      "short_var_declaration",
      "var_spec",
      "range_clause",
    ],
    keys: ["keyed_element"],
    self: [],
    reachOf: (name) => /^\p{Lu}/u.test(name) ? undefined : "folder",
  },
  extract: extractGo,
  resolver: goResolver,
  leads: async () => (await import("./leads.ts")).goLeads,
};
