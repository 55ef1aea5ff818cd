import { memoize } from "../../base/collections.ts";
import { type Link, type Project, type Resolver, WHOLE } from "../shared/language.ts";
import { folderOf, joinPath } from "../../base/relative_paths.ts";
import { unpackUses } from "../shared/symbols/first_uses.ts";
import { withoutRepeats } from "../shared/symbols/links.ts";
import type { ModuleDeclaration, RustImport, RustScope } from "./facts.ts";
import { type Module, ModuleTree } from "./modules.ts";
import { Names } from "./names.ts";

export class RustResolver implements Resolver<RustScope[]> {
  readonly #modules: ModuleTree;
  readonly #names: Names;

  constructor(private readonly project: Project<RustScope[]>) {
    this.#modules = new ModuleTree(project);
    this.#names = new Names(this.#modules);
  }

  links(path: string): Promise<Link[]> {
    return this.#modules.lazy.settle(() => {
      const modules = this.#modules.inFile(path);
      const uses = withoutRepeats(modules.flatMap((module) => this.#usesIn(module)));
      return [...modules.flatMap((module) => this.#declarationsIn(module)), ...uses];
    });
  }

  /** Re-exports rename things, so the text of a file proves nothing. The graph of packages does. */
  mayDependOn(targets: readonly string[]) {
    const { cargo } = this.#modules;
    const sources = targets.filter((target) => target.endsWith(".rs"));
    const homes = new Set(sources.map((target) => cargo.folderAround(target)));
    const reachesHome = memoize((folder: string) => {
      const reached = new Set([folder]);
      for (const each of reached) cargo.packageIn(each).dependencies.forEach(({ folder }) => reached.add(folder));
      return [...reached].some((each) => homes.has(each));
    });
    return (path: string, text: () => string) =>
      reachesHome(cargo.folderAround(path)) || (homes.size > 0 && /\bpath\s*=\s*r?"|\binclude!/.test(text()));
  }

  #usesIn(module: Module): Link[] {
    const uses = unpackUses(this.#modules.scopeOf(module)?.uses ?? "");
    return uses.flatMap(([use, line]) => this.#useLinks(use, line, module));
  }

  #declarationsIn(module: Module): Link[] {
    const scope = this.#modules.scopeOf(module);
    if (!scope) return [];
    return [
      ...scope.modules.flatMap((declaration) => this.#moduleLinks(declaration, module)),
      ...scope.imports.flatMap((spec) => this.#importLinks(spec, module)),
      ...unpackUses(scope.includes).flatMap(([written, line]) => {
        const target = joinPath(folderOf(module.path), written);
        return this.project.has(target) ? [{ target, line }] : [];
      }),
    ];
  }

  #moduleLinks(declaration: ModuleDeclaration, parent: Module): Link[] {
    const { name, line, paths } = declaration;
    const modules = this.#modules.declaredBy(declaration, parent);
    if (modules.length === 0) return [{ unresolved: paths?.find(Boolean) ?? name, line }];
    return modules.map(({ path }) => ({ target: path, line, bindings: [{ name: WHOLE, local: name }] }));
  }

  #importLinks(spec: RustImport, module: Module): Link[] {
    const { line, name: local } = spec;
    return this.#names.ofImport(spec, module).flatMap(({ path, name, module, isMissing }): Link[] => {
      if (!path) return [];
      const bindings = local === "*" ? [] : [{ name: module ? WHOLE : name, local }];
      return [{ target: path, line, bindings }, ...isMissing ? [{ unresolved: spec.path.join("::"), line }] : []];
    });
  }

  #useLinks(use: string, line: number, module: Module): Link[] {
    const path = use.replace("!", "").split("::");
    const targets = this.#names.ofPath(path, module, use.endsWith("!") ? "macro" : "value");
    return targets.flatMap(({ path: target, name, module, length = path.length }) =>
      target && !module ? [{ target, line, bindings: [{ name, local: path.slice(0, length).join("::") }] }] : []
    );
  }
}
