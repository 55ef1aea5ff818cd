import type { Language } from "../shared/language.ts";
import { extractPhp, type PhpFacts } from "./facts.ts";
import { phpResolver } from "./resolver.ts";
import { PHP_NODES } from "./nodes.ts";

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
  nodes: PHP_NODES,
  extract: extractPhp,
  resolver: phpResolver,
  leads: async () => (await import("./leads.ts")).phpLeads,
};
