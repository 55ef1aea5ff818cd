import type { Language } from "../shared/language.ts";
import { reachOfPrivate } from "../shared/node_roles.ts";
import type { ScopeFacts } from "../shared/symbols/scopes.ts";
import { flattenConditionals } from "../shared/conditionals.ts";
import { extractCSharp } from "./facts.ts";
import { csharpResolver } from "./resolver.ts";

export const csharp: Language<ScopeFacts[]> = {
  id: "csharp",
  grammar: {
    name: "csharp",
    wasm: () => import("tree-sitter-c-sharp/tree-sitter-c_sharp.wasm", { with: { type: "bytes" } }),
  },
  extensions: [".cs", ".csx"],
  prepare: flattenConditionals,
  outline: `
    (class_declaration name: (identifier) @name) @definition.class
    (struct_declaration name: (identifier) @name) @definition.struct
    (interface_declaration name: (identifier) @name) @definition.interface
    (enum_declaration name: (identifier) @name) @definition.enum
    (record_declaration name: (identifier) @name) @definition.record
    (delegate_declaration name: (identifier) @name) @definition.type
    (method_declaration name: (identifier) @name) @definition.method
    (constructor_declaration name: (identifier) @name) @definition.constructor
    (destructor_declaration name: (identifier) @name) @definition.method
    (operator_declaration "operator" @name) @definition.method
    (conversion_operator_declaration "operator" @name) @definition.method
    (indexer_declaration "this" @name) @definition.property
    (property_declaration name: (identifier) @name) @definition.property
    (event_declaration name: (identifier) @name) @definition.property
    (local_function_statement name: (identifier) @name) @definition.function
    (field_declaration (variable_declaration (variable_declarator name: (identifier) @name))) @definition.field
    (event_field_declaration (variable_declaration (variable_declarator name: (identifier) @name))) @definition.field`,
  linksByName: true,
  spellingsOf: ({ name }) => /.Attribute$/.test(name) ? [name.replace(/Attribute$/, "")] : [],
  nodes: {
    names: ["identifier"],
    imports: ["using_directive"],
    calls: ["attribute"],
    arguments: ["argument_list", "attribute_argument_list"],
    parameters: ["parameter_list"],
    bodies: ["accessor_list"],
    lambdas: ["lambda_expression", "anonymous_method_expression"],
    members: { enum_member_declaration: "field", parameter: "field" },
    variables: [
      "variable_declaration",
      "parameter",
      "foreach_statement",
      "declaration_pattern",
      "declaration_expression",
    ],
    keys: [],
    self: ["this", "base"],
    hasImplicitSelf: true,
    // A partial class shares its private members among files.
    reachOf: (name, modifiers) => reachOfPrivate(name, modifiers) && "folder",
  },
  extract: extractCSharp,
  resolver: csharpResolver,
  leads: async () => (await import("./leads.ts")).csharpLeads,
};
