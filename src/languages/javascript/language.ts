import { reachOfPrivate } from "../shared/node_roles.ts";
import { exportsOf } from "./exports.ts";
import { extractScript, type ScriptImport } from "./facts.ts";
import { describeMention } from "./mentions.ts";
import { JAVASCRIPT_OUTLINE, TYPESCRIPT_OUTLINE } from "./outline.ts";
import { scriptResolver } from "./resolver.ts";
import { endOfImports } from "./specifiers.ts";
import type { Language } from "../shared/language.ts";

export const javascript: Language<ScriptImport[]> = {
  id: "javascript",
  grammar: {
    name: "javascript",
    wasm: () => import("tree-sitter-javascript/tree-sitter-javascript.wasm", { with: { type: "bytes" } }),
  },
  family: "javascript",
  extensions: [".js", ".jsx", ".mjs", ".cjs"],
  interpreters: ["node", "nodejs", "zx"],
  outline: JAVASCRIPT_OUTLINE,
  decorators: ["decorator"],
  nodes: {
    names: [
      "identifier",
      "type_identifier",
      "property_identifier",
      "private_property_identifier",
      "shorthand_property_identifier",
      "shorthand_property_identifier_pattern",
    ],
    imports: ["import_statement", "export_clause", "namespace_export"],
    calls: ["new_expression", "call_expression", "jsx_opening_element", "jsx_self_closing_element", "decorator"],
    arguments: ["arguments"],
    parameters: ["formal_parameters"],
    bodies: [],
    lambdas: ["arrow_function", "function_expression", "generator_function"],
    members: {
      property_signature: "field",
      public_field_definition: "field",
      field_definition: "field",
      enum_assignment: "field",
      enum_body: "field",
      pair: "field",
    },
    variables: [
      "variable_declarator",
      "required_parameter",
      "optional_parameter",
      "formal_parameters",
      "assignment_expression",
      "for_in_statement",
    ],
    keys: ["pair", "jsx_attribute"],
    self: ["this", "super"],
    reachOf: (name, modifiers) => name.startsWith("#") ? "file" : reachOfPrivate(name, modifiers),
  },
  extract: extractScript,
  extractsUpTo: endOfImports,
  resolver: scriptResolver,
  leads: async () => (await import("./leads.ts")).javascriptLeads,
  describeMention,
  exportsOf,
};

export const typescript: Language<ScriptImport[]> = {
  ...javascript,
  id: "typescript",
  grammar: {
    name: "typescript",
    wasm: () => import("tree-sitter-typescript/tree-sitter-typescript.wasm", { with: { type: "bytes" } }),
  },
  extensions: [".ts", ".mts", ".cts"],
  interpreters: ["deno", "bun", "tsx", "ts-node"],
  outline: TYPESCRIPT_OUTLINE,
};

export const tsx: Language<ScriptImport[]> = {
  ...typescript,
  id: "tsx",
  grammar: {
    name: "tsx",
    wasm: () => import("tree-sitter-typescript/tree-sitter-tsx.wasm", { with: { type: "bytes" } }),
  },
  extensions: [".tsx"],
  interpreters: [],
};
