import { remember } from "../../base/collections.ts";
import type { FileFilter, Link, Project, Resolver } from "../shared/language.ts";
import { extensionOf, folderOf, nameOf } from "../../base/relative_paths.ts";
import { capturesOf } from "../shared/symbols/text_scan.ts";
import { AutoImports } from "./auto_imports.ts";
import type { ScriptImport } from "./facts.ts";
import { isTypeScript } from "./files.ts";
import { ModuleFinder, type Resolution } from "./modules.ts";
import { NpmPackages } from "./packages.ts";
import { possibleImportsIn } from "./specifiers.ts";

type Request = Pick<ScriptImport, "specifier" | "form" | "morePatterns">;

/** In a component, this is an import too. */
const SOURCE_ATTRIBUTE = /<(?:script|style)\s[^<>]{0,200}?\bsrc=["'](\.[^"']{1,1000})/g;

export function scriptResolver(project: Project<ScriptImport[]>): Resolver<ScriptImport[]> {
  const packages = new NpmPackages(project);
  const modules = new ModuleFinder(project, packages);
  const autoImports = new AutoImports(project, packages);
  const resolved = new Map<string, Resolution>();
  const scanned = new Map<string, string[]>();

  function resolve({ specifier, form, morePatterns = [] }: Request, path: string): Resolution {
    if (form === "glob") return modules.glob([specifier, ...morePatterns], path);
    const compute = () => modules.resolve(specifier, path, form === "require" ? form : "import");
    // Neighbours share relative imports. What a bare one means can depend on the file, through tsconfig's `include`.
    const isShared = specifier.startsWith(".");
    const found = isShared
      ? remember(resolved, `${folderOf(path)}/${extensionOf(path)}\n${specifier}`, compute)
      : compute();
    // A URL may name a file that only a build makes.
    if (found === "unresolved") return form === "url" || form === "jsdoc" ? [] : found;
    // A URL of a folder does not mean its index.
    return form === "url" ? found.filter((target) => bareNameOf(target) === bareNameOf(specifier)) : found;
  }

  function links(path: string, imports: ScriptImport[]): Link[] {
    const written = imports.flatMap((request): Link[] => {
      const { specifier, line, bindings, form } = request;
      const found = form === "jsdoc" && isTypeScript(path) ? [] : resolve(request, path);
      if (found === "unresolved") return [{ unresolved: specifier, line }];
      return found.map((target) => ({ target, line, bindings }));
    });
    return [...written, ...autoImports.linksOf(path, () => project.read(path) ?? "")];
  }

  function possibleTargets(path: string, text: string): string[] {
    const requests = [
      ...possibleImportsIn(text),
      ...capturesOf(text, SOURCE_ATTRIBUTE).map((specifier) => ({ specifier })),
    ];
    const written = requests.map((request) => resolve(request, path)).filter((found) => found !== "unresolved").flat();
    return [...written, ...autoImports.linksOf(path, () => text).map(({ target }) => target)];
  }

  function mayDependOn(targets: readonly string[]): FileFilter {
    const sought = new Set(targets);
    return (path, text) => remember(scanned, path, () => possibleTargets(path, text())).some((to) => sought.has(to));
  }

  return { links, mayDependOn };
}

function bareNameOf(path: string): string {
  return nameOf(path).split(/[.?#]/)[0];
}
