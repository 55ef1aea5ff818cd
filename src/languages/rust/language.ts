import type { Language } from "../shared/language.ts";
import { extractRust, type RustScope } from "./facts.ts";
import { RustResolver } from "./resolver.ts";

export const rust: Language<RustScope[]> = {
  id: "rust",
  grammar: { name: "rust", wasm: () => import("tree-sitter-rust/tree-sitter-rust.wasm", { with: { type: "bytes" } }) },
  extensions: [".rs"],
  outline: `
    (impl_item body: (declaration_list (function_item name: (_) @name) @definition.method))
    (trait_item body: (declaration_list [
      (function_item name: (_) @name) (function_signature_item name: (_) @name)] @definition.method))
    (function_item name: (_) @name) @definition.function
    (function_signature_item name: (_) @name) @definition.function
    (struct_item name: (_) @name) @definition.struct
    (union_item name: (_) @name) @definition.struct
    (enum_item name: (_) @name) @definition.enum
    (trait_item name: (_) @name) @definition.trait
    (impl_item type: [
      (type_identifier) @name (primitive_type) @name (scoped_type_identifier name: (_) @name)
      (generic_type type: (_) @name) (reference_type) @name (tuple_type) @name (array_type) @name
      (dynamic_type) @name (pointer_type) @name]) @definition.impl
    (type_item name: (_) @name) @definition.type
    (const_item name: (_) @name) @definition.constant
    (static_item name: (_) @name) @definition.variable
    (mod_item name: (_) @name body: (_)) @definition.module
    (macro_definition name: (_) @name) @definition.macro`,
  decorators: ["attribute_item"],
  linksByName: true,
  inlineTests: /#\[(?:\w+::)?(?:rs)?test\b/,
  nodes: {
    names: ["identifier", "type_identifier", "field_identifier", "shorthand_field_identifier"],
    imports: ["use_declaration", "extern_crate_declaration"],
    calls: ["macro_invocation", "struct_expression"],
    arguments: ["arguments"],
    parameters: ["parameters"],
    bodies: ["macro_rule"],
    lambdas: ["closure_expression"],
    members: { field_declaration: "field", enum_variant: "field" },
    variables: ["let_declaration", "parameter", "for_expression", "let_condition"],
    keys: ["field_initializer", "shorthand_field_initializer"],
    self: ["self", "Self"],
    outerModules: ["super", "crate"],
  },
  extract: extractRust,
  resolver: (project) => new RustResolver(project),
  leads: async () => (await import("./leads.ts")).rustLeads,
};
