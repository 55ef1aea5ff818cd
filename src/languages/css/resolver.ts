import { ModuleFinder } from "../javascript/modules.ts";
import type { Link, Project, Resolver } from "../shared/language.ts";
import { type CssImport, possibleCssImportsIn } from "./facts.ts";

export function cssResolver(project: Project): Resolver<CssImport[]> {
  const modules = new ModuleFinder(project);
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
        possibleCssImportsIn(text()).some(({ specifier }) =>
          [resolve(specifier, path)].flat().some((to) => sought.has(to))
        );
    },
  };
}
