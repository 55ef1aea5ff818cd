import type { Language } from "./language.ts";
import { folderOf, joinPath } from "./paths.ts";
import { lineOf } from "./syntax.ts";

export const css: Language<{ specifier: string; line: number }[]> = {
  id: "css",
  extensions: [".css"],
  outline: `(rule_set (selectors) @name) @definition.rule`,
  query: `(import_statement (string_value) @import)`,
  extract: (matches) =>
    matches.map((match) => ({ specifier: match.import!.text.slice(1, -1), line: lineOf(match.import!) })),
  resolver: (project) => ({
    links: (path, imports) =>
      imports.map(({ specifier, line }) => {
        const target = joinPath(folderOf(path), specifier);
        return project.has(target) ? { target, line } : { unresolved: specifier, line };
      }),
  }),
};
