import { accessorNamesOf } from "../jvm/accessors.ts";
import { jvmResolver } from "../jvm/resolver.ts";
import type { Language } from "../shared/language.ts";
import { NO_ROLES, reachOfPrivate } from "../shared/node_roles.ts";
import type { ScopeFacts } from "../shared/symbols/scopes.ts";
import { extractJava } from "./facts.ts";

export const java: Language<ScopeFacts[]> = {
  id: "java",
  grammar: { name: "java", wasm: () => import("tree-sitter-java/tree-sitter-java.wasm", { with: { type: "bytes" } }) },
  family: "jvm",
  extensions: [".java"],
  outline: `
    (class_declaration name: (_) @name) @definition.class
    (interface_declaration name: (_) @name) @definition.interface
    (annotation_type_declaration name: (_) @name) @definition.interface
    (enum_declaration name: (_) @name) @definition.enum
    (record_declaration name: (_) @name) @definition.record
    (method_declaration name: (_) @name) @definition.method
    (annotation_type_element_declaration name: (_) @name) @definition.method
    (constructor_declaration name: (_) @name) @definition.constructor
    (compact_constructor_declaration name: (_) @name) @definition.constructor
    (field_declaration declarator: (variable_declarator name: (_) @name)) @definition.field
    (constant_declaration declarator: (variable_declarator name: (_) @name)) @definition.field`,
  linksByName: true,
  spellingsOf: accessorNamesOf,
  nodes: {
    ...NO_ROLES,
    names: ["identifier", "type_identifier"],
    imports: ["import_declaration", "package_declaration"],
    arguments: ["argument_list"],
    parameters: ["formal_parameters"],
    lambdas: ["lambda_expression"],
    members: { enum_constant: "field", formal_parameter: "field" },
    variables: [
      "local_variable_declaration",
      "formal_parameter",
      "spread_parameter",
      "catch_formal_parameter",
      "enhanced_for_statement",
      "resource",
    ],
    keys: ["element_value_pair"],
    self: ["this", "super"],
    hasImplicitSelf: true,
    reachOf: reachOfPrivate,
  },
  extract: extractJava,
  resolver: jvmResolver,
  leads: async () => (await import("./leads.ts")).javaLeads,
};
