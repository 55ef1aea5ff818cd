import { type Import, importsOf } from "./facts.ts";
import { describeMention } from "./mentions.ts";
import { JAVASCRIPT_OUTLINE, TYPESCRIPT_OUTLINE } from "./outline.ts";
import { scriptResolver } from "./resolver.ts";
import { endOfImports } from "./specifiers.ts";
import type { Language } from "../shared/language.ts";

export const javascript: Language<Import[]> = {
  id: "javascript",
  family: "javascript",
  extensions: [".js", ".jsx", ".mjs", ".cjs"],
  interpreters: ["node", "nodejs", "zx"],
  outline: JAVASCRIPT_OUTLINE,
  decorators: ["decorator"],
  extract: (_matches, syntax) => importsOf(syntax),
  extractsUpTo: endOfImports,
  resolver: scriptResolver,
  describeMention,
};

export const typescript: Language<Import[]> = {
  ...javascript,
  id: "typescript",
  extensions: [".ts", ".mts", ".cts"],
  interpreters: ["deno", "bun", "tsx", "ts-node"],
  outline: TYPESCRIPT_OUTLINE,
};

export const tsx: Language<Import[]> = { ...typescript, id: "tsx", extensions: [".tsx"], interpreters: [] };

/** Vue and Svelte files, of which only the script blocks are read. */
export const component: Language<Import[]> = {
  ...tsx,
  id: "component",
  grammar: "typescript",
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
