import { maskSecrets } from "../../secrets/mask.ts";
import { Modules } from "../javascript/modules.ts";
import type { Language, Link, Project, Resolver } from "../shared/language.ts";
import { lineOf, type Syntax } from "../shared/syntax.ts";

interface Import {
  specifier: string;
  line: number;
}

/** Found as text and confirmed by the tree, because the grammar stumbles on `layer()` and `supports()`. */
const IMPORT = /@import\s*(?:url\(\s*)?(?:"([^"\n]{1,1000})"|'([^'\n]{1,1000})'|([^\s"'();]{1,1000}))/gi;
const REMOTE = /^(?:[a-z][a-z0-9+.-]*:|\/\/)/i;

export const css: Language<Import[]> = {
  id: "css",
  extensions: [".css", ".pcss"],
  outline: `
    (rule_set (selectors) @name) @definition.rule
    (keyframes_statement (keyframes_name) @name) @definition.keyframes
    (media_statement . (_) @name) @definition.media
    (supports_statement . (_) @name) @definition.supports
    (at_rule (at_keyword) @name (block)) @definition.rule`,
  extract: (_matches, syntax) => importsOf(syntax),
  resolver: styleResolver,
};

function candidatesIn(text: string): { specifier: string; start: number }[] {
  return [...text.matchAll(IMPORT)]
    .map((match) => ({ specifier: match[1] ?? match[2] ?? match[3], start: match.index }))
    .filter(({ specifier }) => !REMOTE.test(specifier));
}

function importsOf({ text, root }: Syntax): Import[] {
  return candidatesIn(text).flatMap(({ specifier, start }) => {
    const token = root.descendantForIndex(start, start + 1);
    if (!token || /comment|string/.test(token.type)) return [];
    return [{ specifier: specifier.includes("?") ? maskSecrets(specifier) : specifier, line: lineOf(token) }];
  });
}

function styleResolver(project: Project): Resolver<Import[]> {
  const modules = new Modules(project);
  /** In CSS a bare name is first of all a file beside the importer, and only then a package. */
  const resolve = (specifier: string, path: string) => {
    const beside = modules.resolve(/^[./]/.test(specifier) ? specifier : `./${specifier}`, path, "style");
    if (beside !== "unresolved" || specifier.startsWith(".")) return beside;
    const elsewhere = modules.resolve(specifier.replace(/^~(?!\/)/, ""), path, "style");
    // "normalize.css" may be a package, but not where there are none.
    return elsewhere.length === 0 && project.named("package.json").length === 0 ? beside : elsewhere;
  };
  return {
    links: (path, imports) =>
      imports.flatMap(({ specifier, line }): Link[] => {
        const found = resolve(specifier, path);
        return found === "unresolved" ? [{ unresolved: specifier, line }] : found.map((target) => ({ target, line }));
      }),
    mayDependOn(targets) {
      const sought = new Set(targets);
      return (path, text) =>
        candidatesIn(text()).some(({ specifier }) => [resolve(specifier, path)].flat().some((to) => sought.has(to)));
    },
  };
}
