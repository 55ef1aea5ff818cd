import { exportsOf } from "./exports.ts";
import { extractScript, type ScriptImport } from "./facts.ts";
import { describeMention } from "./mentions.ts";
import { JAVASCRIPT_OUTLINE, TYPESCRIPT_OUTLINE } from "./outline.ts";
import { scriptResolver } from "./resolver.ts";
import { endOfImports } from "./specifiers.ts";
import type { Language } from "../shared/language.ts";
import { SCRIPT_NODES } from "./nodes.ts";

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
  nodes: SCRIPT_NODES,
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
