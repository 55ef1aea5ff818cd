import type { Language } from "../shared/language.ts";
import { NO_ROLES, reachOfPrivate } from "../shared/node_roles.ts";
import { extractPhp, type PhpFacts } from "./facts.ts";
import { phpResolver } from "./resolver.ts";

export const php: Language<PhpFacts> = {
  id: "php",
  grammar: { name: "php", wasm: () => import("tree-sitter-php/tree-sitter-php.wasm", { with: { type: "bytes" } }) },
  extensions: [".php", ".phtml", ".php3", ".php4", ".php5", ".php7", ".php8"],
  interpreters: ["php"],
  outline: `
    (class_declaration name: (_) @name) @definition.class
    (interface_declaration name: (_) @name) @definition.interface
    (trait_declaration name: (_) @name) @definition.trait
    (enum_declaration name: (_) @name) @definition.enum
    (function_definition name: (_) @name) @definition.function
    (method_declaration name: (_) @name) @definition.method
    (const_declaration (const_element . (name) @name)) @definition.constant
    (property_declaration (property_element name: (variable_name (name) @name))) @definition.property`,
  linksByName: true,
  ignoresCase: "in calls",
  nodes: {
    ...NO_ROLES,
    names: ["name"],
    imports: ["namespace_use_declaration"],
    calls: ["attribute"],
    arguments: ["arguments"],
    parameters: ["formal_parameters"],
    lambdas: ["anonymous_function", "arrow_function"],
    members: { enum_case: "field" },
    variables: ["simple_parameter", "variadic_parameter", "property_promotion_parameter", "assignment_expression"],
    self: ["this", "self", "static", "parent"],
    reachOf: reachOfPrivate,
  },
  extract: extractPhp,
  resolver: phpResolver,
  leads: async () => (await import("./leads.ts")).phpLeads,
};
