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

/** Vue and Svelte files, of which only the script blocks are read. */
export const component: Language<ScriptImport[]> = {
  ...tsx,
  id: "component",
  grammar: typescript.grammar,
  extensions: [".vue", ".svelte"],
  prepare: keepScripts,
  extractsUpTo: undefined,
};

function keepScripts(text: string): string {
  // An attribute may hold ">", as in `generic="T extends Box<U>"`.
  const tags = /(^[ \t]*<script(?:\s(?:"[^"\n]*"|[^>"]){0,500})?>|<\/script>)/m;
  let inScript = false;
  return text.split(tags).map((part, index) => {
    const isTag = index % 2 === 1;
    if (isTag) inScript = part !== "</script>";
    return inScript && !isTag ? part : part.replace(/.+/g, " ");
  }).join("");
}
