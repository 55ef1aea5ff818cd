import { remember } from "../../base/collections.ts";
import type { Link, Project, Resolver } from "../shared/language.ts";
import { extensionOf, folderOf } from "../shared/paths.ts";
import { isTypeScript } from "./files.ts";
import type { ScriptImport } from "./facts.ts";
import { type Loader, ModuleFinder, type Resolution } from "./modules.ts";
import { possibleImportsIn } from "./specifiers.ts";

export function scriptResolver(project: Project<ScriptImport[]>): Resolver<ScriptImport[]> {
  const modules = new ModuleFinder(project);
  const resolved = new Map<string, Resolution>();
  const resolve = (specifier: string, path: string, loader: Loader) => {
    // Neighbours share relative imports. What a bare one means can depend on the file, through tsconfig's `include`.
    const place = specifier.startsWith(".") ? `${folderOf(path)}/${extensionOf(path)}` : undefined;
    const compute = () => modules.resolve(specifier, path, loader);
    return place ? remember(resolved, `${place}\n${specifier}`, compute) : compute();
  };
  const scanned = new Map<string, string[]>();
  const possibleTargets = (path: string, text: string) =>
    possibleImportsIn(text).flatMap(({ specifier, keyword }) => {
      const found = resolve(specifier, path, keyword.startsWith("require") ? "require" : "import");
      return found === "unresolved" ? [] : found;
    });
  return {
    links: (path, imports) =>
      imports.flatMap(({ specifier, line, bindings, form }): Link[] => {
        if (form === "jsdoc" && isTypeScript(path)) return [];
        const found = resolve(specifier, path, form === "require" ? form : "import");
        if (found === "unresolved") return form === "jsdoc" ? [] : [{ unresolved: specifier, line }];
        return found.map((target) => ({ target, line, bindings }));
      }),
    mayDependOn(targets) {
      const sought = new Set(targets);
      return (path, text) => remember(scanned, path, () => possibleTargets(path, text())).some((to) => sought.has(to));
    },
  };
}
