import { memoize, outwardFrom, remember } from "../../base/collections.ts";
import { closestTo } from "../shared/symbols/closest.ts";
import type { Namespace, RustImport, RustScope, Visibility } from "./facts.ts";
import { type Module, type ModuleTree, rootOf } from "./modules.ts";

/** What a path stands for. */
export interface Target {
  /** The file that defines it. For something of another crate, the file that imports it, if any. */
  path?: string;
  /** What that file calls it. */
  name: string;
  /** Not known for something of another crate. */
  namespace?: Namespace;
  module?: Module;
  /** The path broke off at the module in `path`, which has no such name. */
  isAbsent?: boolean;
  /** Nor can a macro or a glob of another crate have given it one. */
  isMissing?: boolean;
  /** How many segments of the path lead to it, if the rest name its members. */
  length?: number;
}

interface Glob {
  glob: RustImport;
  source: Module;
}

type GlobIndex = Map<string, Glob[]> | undefined;

const MAX_UNINDEXED_GLOBS = 16;
/** A search through more globs than any real crate has is cut off before it overflows the stack. */
const MAX_GLOB_MODULES = 500;

/** Rust's rules for what a path means. Call its methods under `lazy.settle`. */
export class Names {
  /** An import that is being followed stands for nothing, so `use rand::rand` does not lead through itself. */
  readonly #importsIn = memoize((_: Module) => this.modules.lazy.memo<RustImport, Target[]>([]));
  readonly #globIndexes: (module: Module, compute: () => GlobIndex) => GlobIndex;
  readonly #tableOf = memoize(({ items, modules, imports }: RustScope) => ({
    items: Map.groupBy(items, ({ name }) => name),
    modules: Map.groupBy(modules, ({ name }) => name),
    imports: Map.groupBy(imports, ({ name }) => name),
  }));

  constructor(private readonly modules: ModuleTree) {
    this.#globIndexes = modules.lazy.memo<Module, GlobIndex>(undefined);
  }

  ofImport(spec: RustImport, module: Module): Target[] {
    return this.#importsIn(module)(spec, () => {
      if (spec.isExternCrate) {
        return spec.path[0] === "self" ? [asTarget(rootOf(module))] : this.#crate(spec.path[0], module);
      }
      const isRelative = !module.package.is2015 || ["", "self", "super", "crate"].includes(spec.path[0]);
      return this.ofPath(isRelative ? spec.path : ["", ...spec.path], module, spec.name === "*" ? "type" : undefined);
    });
  }

  /** A path that goes on into a type, as `Vec::new` does, stands for that type. */
  ofPath(path: readonly string[], from: Module, namespace?: Namespace): Target[] {
    const segments = path[0] === "" ? path.slice(1) : path;
    const namespaceAt = (i: number) => i < segments.length - 1 ? "type" : namespace;
    let targets = path[0] === ""
      ? this.#absolute(segments[0], from, namespaceAt(0))
      : this.#first(segments[0], from, namespaceAt(0));
    for (let i = 1; i < segments.length; i++) {
      targets = distinct(
        targets.flatMap((target) =>
          target.module
            ? this.#next(target.module, segments[i], from, namespaceAt(i))
            : [{ ...target, length: target.length ?? path.length - segments.length + i }]
        ),
      );
      // Of modules that stand in for each other under `cfg`, some may lack the name.
      if (targets.some(({ isAbsent }) => !isAbsent)) targets = targets.filter(({ isAbsent }) => !isAbsent);
    }
    return targets;
  }

  #absolute(name: string, from: Module, namespace: Namespace | undefined): Target[] {
    const inRoot = from.package.is2015 ? this.#inModule(rootOf(from), name, from, namespace) : [];
    return inRoot.length > 0 ? inRoot : this.#externalCrate(name, from);
  }

  #first(name: string, from: Module, namespace: Namespace | undefined): Target[] {
    const around = outwardFrom(from);
    const own = around.findIndex(({ isBlock }) => !isBlock);
    if (name === "crate") return [asTarget(around.at(-1)!)];
    if (name === "self") return [asTarget(around[own])];
    if (name === "super") return this.#next(around[own], name, from, namespace);
    const scopes = around.slice(0, own + 1);
    // Asking the globs first would be circular: in `use a::*; use b::*`, `b` may come from the crate `a`.
    const crate = namespace === "type" && this.modules.crateNamed(name, from);
    if (crate && !scopes.some((scope) => this.#binds(scope, name))) return [asTarget(crate)];
    for (const scope of scopes) {
      const found = this.#inModule(scope, name, from, namespace);
      if (found.length > 0) return found;
    }
    const macros = namespace === "type" || namespace === "value" ? [] : this.#macro(name, from, false);
    return macros.length > 0 || namespace === "macro" ? macros : this.#externalCrate(name, from);
  }

  #next(module: Module, name: string, from: Module, namespace: Namespace | undefined): Target[] {
    if (name === "super") {
      return outwardFrom(module).slice(1).filter(({ isBlock }) => !isBlock).slice(0, 1).map(asTarget);
    }
    const found = this.#inModule(module, name, from, namespace);
    if (found.length > 0) return found;
    const exported = module.parent || namespace === "type" ? [] : this.#macro(name, module, true);
    if (exported.length > 0) return exported;
    return [{ path: module.path, name, isAbsent: true, isMissing: !this.#mayHaveUnseen(module, new Set()) }];
  }

  /** `extern crate a as b` at the root gives the whole crate that name. */
  #externalCrate(name: string, from: Module): Target[] {
    const root = rootOf(from);
    const renamed = this.#tableIn(root)?.imports.get(name)?.find(({ isExternCrate }) => isExternCrate);
    return renamed ? this.ofImport(renamed, root) : this.#crate(name, from);
  }

  #crate(name: string, from: Module): Target[] {
    const root = this.modules.crateNamed(name, from);
    return [root ? asTarget(root) : { name }];
  }

  /** `macro_rules!` follows the order of the text, not paths. Within one crate, the nearest of that name will do. */
  #macro(name: string, from: Module, mustBeExported: boolean): Target[] {
    const root = rootOf(from);
    const isExported = (module: Module) =>
      this.#tableIn(module)!.items.get(name)!.some((item) => item.namespace === "macro" && item.visibility === "pub");
    const homes = (this.modules.treeOf(from.package).macros.get(name) ?? []).filter((module) =>
      rootOf(module) === root
        ? !mustBeExported || isExported(module)
        : rootOf(module).path === from.package.library && isExported(module)
    );
    return distinct(
      closestTo(from.path, homes, ({ path }) => path).map(({ path }) => ({ path, name, namespace: "macro" })),
    );
  }

  /** What a module declares or imports by name hides what its globs bring in. `seen` ends cycles of globs. */
  #inModule(module: Module, name: string, viewer: Module, namespace?: Namespace, seen = new Set<Module>()): Target[] {
    const table = this.#tableIn(module);
    if (!table || seen.has(module) || seen.size > MAX_GLOB_MODULES) return [];
    seen.add(module);
    const isSeen = ({ visibility }: { visibility?: Visibility }) => isVisible(visibility, module, viewer);
    const named: Target[] = [
      ...(table.items.get(name) ?? []).filter(isSeen).map(({ namespace }) => ({ path: module.path, name, namespace })),
      ...(table.modules.get(name) ?? []).filter(isSeen)
        .flatMap((declaration) => this.modules.declaredBy(declaration, module).map(asTarget)),
      ...(table.imports.get(name) ?? []).filter(isSeen)
        .flatMap((spec) => this.ofImport(spec, module).map((target) => passedOn(target, module, name))),
    ].filter((target) => fits(target, namespace));
    if (named.length > 0) return distinct(named);
    // A glob takes only what its own module can see.
    const narrower = outwardFrom(viewer).includes(module) ? module : viewer;
    return distinct(
      this.#globsFor(module, name).filter(({ glob }) => isSeen(glob))
        .flatMap(({ source }) => this.#inModule(source, name, narrower, namespace, seen)),
    );
  }

  /** The globs of a module that may bring in the name. Generated bindings have thousands, which get an index. */
  #globsFor(module: Module, name: string): Glob[] {
    const specs = this.#tableIn(module)!.imports.get("*") ?? [];
    const all = () =>
      specs.flatMap((glob) =>
        this.ofImport(glob, module).flatMap(({ module }) => module ? [{ glob, source: module }] : [])
      );
    const index = specs.length > MAX_UNINDEXED_GLOBS && this.#globIndexes(module, () => this.#indexOf(all(), module));
    return index ? [...index.get(name) ?? [], ...index.get("*") ?? []] : all();
  }

  /** By each name that a glob's source binds, where "*" stands for globs of its own. */
  #indexOf(globs: Glob[], viewer: Module): Map<string, Glob[]> {
    const index = new Map<string, Glob[]>();
    for (const glob of globs) {
      const { items = [], modules = [], imports = [] } = this.modules.scopeOf(glob.source) ?? {};
      const visible = [...items, ...modules, ...imports].filter(({ visibility }) =>
        isVisible(visibility, glob.source, viewer)
      );
      for (const name of new Set(visible.map(({ name }) => name))) remember(index, name, () => []).push(glob);
    }
    return index;
  }

  /** Whether macros or a glob of another crate may give a module names that are not in the facts. */
  #mayHaveUnseen(module: Module, seen: Set<Module>): boolean {
    if (seen.has(module)) return false;
    seen.add(module);
    const scope = this.modules.scopeOf(module);
    if (!scope || scope.callsMacros || seen.size > MAX_GLOB_MODULES) return true;
    return (this.#tableOf(scope).imports.get("*") ?? []).flatMap((glob) => this.ofImport(glob, module))
      .some((source) => !source.module || this.#mayHaveUnseen(source.module, seen));
  }

  #binds(module: Module, name: string): boolean {
    return Object.values(this.#tableIn(module) ?? {}).some((byName) => byName.has(name));
  }

  #tableIn(module: Module) {
    const scope = this.modules.scopeOf(module);
    return scope && this.#tableOf(scope);
  }
}

function asTarget(module: Module): Target {
  return { path: module.path, name: "", namespace: "type", module };
}

/** Users of a re-export from another crate depend on the file that re-exports it. */
function passedOn(target: Target, module: Module, name: string): Target {
  return target.path && !target.isMissing
    ? { ...target, length: undefined, isAbsent: false }
    : { path: module.path, name };
}

/** A tuple or unit struct is a value too. */
function fits(target: Target, wanted: Namespace | undefined): boolean {
  if (!wanted || !target.namespace || target.namespace === wanted) return true;
  return wanted === "value" && target.namespace === "type" && !target.module;
}

function isVisible(visibility: Visibility | undefined, home: Module, viewer: Module): boolean {
  if (visibility === "pub" || home === viewer) return true;
  let limit = home;
  if (visibility === "crate") limit = rootOf(home);
  if (visibility === "super") limit = home.parent ?? home;
  return outwardFrom(viewer).includes(limit);
}

function distinct(targets: Target[]): Target[] {
  if (targets.length < 2) return targets;
  return [...new Map(targets.map((t) => [t.module ?? `${t.path} ${t.name} ${t.namespace}`, t])).values()];
}
