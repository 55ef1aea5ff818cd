import type { Language } from "./language.ts";
import { folderOf, joinPath } from "./paths.ts";
import { lineOf } from "./syntax.ts";

export const javascript: Language<{ specifier: string; line: number }[]> = {
  id: "javascript",
  extensions: [".js", ".jsx", ".mjs", ".cjs"],
  outline: `
    (function_declaration name: (_) @name) @definition.function
    (class_declaration name: (_) @name) @definition.class
    (method_definition name: (_) @name) @definition.method`,
  query: `(import_statement source: (string) @import) (export_statement source: (string) @import)`,
  extract: (matches) =>
    matches.map((match) => ({ specifier: match.import!.text.slice(1, -1), line: lineOf(match.import!) })),
  resolver: (project) => ({
    links: (path, imports) =>
      imports.filter(({ specifier }) => specifier.startsWith(".")).map(({ specifier, line }) => {
        const base = joinPath(folderOf(path), specifier);
        const target = ["", ".ts", ".tsx", ".js"].map((ending) => base + ending).find((file) => project.has(file));
        return target ? { target, line } : { unresolved: specifier, line };
      }),
  }),
};
export const typescript = { ...javascript, id: "typescript", extensions: [".ts", ".mts", ".cts"] };
export const tsx = { ...javascript, id: "tsx", extensions: [".tsx"] };
