import { memoize, outwardFrom, remember } from "../../base/collections.ts";
import type { Project } from "../shared/language.ts";
import { folderOf, joinPath, nameOf } from "../../base/relative_paths.ts";
import { LazyFacts } from "../shared/symbols/lazy_facts.ts";
import { Cargo, type CargoPackage } from "./cargo.ts";
import type { ModuleDeclaration, RustScope } from "./facts.ts";

/** A module or a block, at its place in a crate. */
export interface Module {
  path: string;
  /** Of its scope in the file's facts. */
  index: number;
  /** The module or block around it. A crate's root has none. */
  parent?: Module;
  isBlock?: boolean;
  /** Where the files of its `mod` declarations are. */
  folder: string;
  package: CargoPackage;
}

/** All modules and blocks of a package's crates. */
interface Tree {
  byFile: Map<string, Module[]>;
  /** The modules that define a macro, by its name. */
  macros: Map<string, Module[]>;
}

/** Where Cargo finds the roots of crates without being told. */
const USUAL_ROOT = /^(?:src\/main|build|(?:src\/bin|tests|examples|benches)\/[^/]+(?:\/main)?)\.rs$/;
const OWNS_FOLDER = /(?:^|\/)(?:lib|main|mod)\.rs$/;
/** Modules and blocks nested deeper than any real program's are left out, so that each look-up stays cheap. */
const MAX_MODULE_DEPTH = 64;

export function rootOf(module: Module): Module {
  return outwardFrom(module).at(-1)!;
}

/** The module trees of a project. Call its methods under `lazy.settle`. */
export class ModuleTree {
  readonly lazy: LazyFacts<RustScope[]>;
  readonly cargo: Cargo;
  readonly #filesByPackage: Map<string, string[]>;
  readonly #roots = new Map<string, Module>();
  readonly #children = new Map<Module, Map<string, Module>>();
  readonly #trees: (cargoPackage: CargoPackage, compute: () => Tree) => Tree;

  constructor(private readonly project: Project<RustScope[]>) {
    this.lazy = new LazyFacts(project);
    this.cargo = new Cargo(project);
    this.#filesByPackage = Map.groupBy(project.sources, (path) => this.cargo.folderAround(path));
    this.#trees = this.lazy.memo<CargoPackage, Tree>({ byFile: new Map(), macros: new Map() });
  }

  scopeOf({ path, index }: Module): RustScope | undefined {
    return this.lazy.of(path)?.[index];
  }

  /** The modules and blocks in a file. If several crates have the file, as the first of them has it. */
  inFile(path: string): Module[] {
    return this.treeOf(this.cargo.packageIn(this.cargo.folderAround(path))).byFile.get(path) ?? [];
  }

  /** The library that code in `module` knows by this name, if it is in the project. */
  crateNamed(name: string, module: Module): Module | undefined {
    const cargoPackage = this.#cratesOf(module.package).get(name);
    const root = cargoPackage?.library ? this.#rootAt(cargoPackage.library, cargoPackage) : undefined;
    return root === rootOf(module) ? undefined : root;
  }

  /** One for each file that the declaration may stand for. */
  declaredBy({ name, paths = [""], body }: ModuleDeclaration, parent: Module): Module[] {
    const around = outwardFrom(parent);
    if (around.length > MAX_MODULE_DEPTH) return [];
    const isTopLevel = around.find(({ isBlock }) => !isBlock)!.index === 0;
    const explicit = (path: string) => joinPath(isTopLevel ? folderOf(parent.path) : parent.folder, path);
    const usual = joinPath(parent.folder, name);
    if (body) return [this.#childOf(parent, parent.path, body, paths[0] ? explicit(paths[0]) : usual)];
    return paths.flatMap((written) => {
      const path = (written ? [explicit(written)] : [`${usual}.rs`, `${usual}/mod.rs`]).find(this.project.has);
      if (!path || around.some((outer) => outer.path === path)) return [];
      return [this.#childOf(parent, path, 0, written ? folderOf(path) : usual)];
    });
  }

  /** A module that is declared once for each configuration is still one module. */
  #childOf(parent: Module, path: string, index: number, folder: string): Module {
    const children = remember(this.#children, parent, () => new Map());
    return remember(children, `${index} ${path}`, () => ({ path, index, parent, folder, package: parent.package }));
  }

  treeOf(cargoPackage: CargoPackage): Tree {
    return this.#trees(cargoPackage, () => {
      const tree: Tree = { byFile: new Map(), macros: new Map() };
      const { folder, library, targets } = cargoPackage;
      const files = this.#filesByPackage.get(folder) ?? [];
      // Whatever file is asked about may be anywhere in the tree, so all are needed, and are best parsed together.
      if (!this.lazy.hasAll(files)) return tree;
      const usual = files.filter((path) => USUAL_ROOT.test(folder === "." ? path : path.slice(folder.length + 1)));
      const byFolder = new Map<string, Module>();
      for (const path of [library ?? [], targets, usual].flat()) {
        this.#grow(tree, this.#rootAt(path, cargoPackage), byFolder);
      }
      for (const path of [...files].sort((a, b) => rankOf(a) - rankOf(b))) {
        if (!tree.byFile.has(path)) this.#grow(tree, this.#adopt(path, cargoPackage, byFolder), byFolder);
      }
      return tree;
    });
  }

  #grow(tree: Tree, start: Module, byFolder: Map<string, Module>): void {
    const pending = [start];
    for (const module of pending) {
      if (module.index === 0 && tree.byFile.has(module.path)) continue;
      remember(tree.byFile, module.path, () => []).push(module);
      if (!byFolder.has(module.folder)) byFolder.set(module.folder, module);
      const { items = [], modules = [] } = this.scopeOf(module) ?? {};
      for (const { name, namespace } of items) {
        if (namespace === "macro") remember(tree.macros, name, () => []).push(module);
      }
      for (const declaration of modules) pending.push(...this.declaredBy(declaration, module));
      for (const block of this.#blocksIn(module)) pending.push(block);
    }
  }

  #blocksIn(parent: Module): Module[] {
    const facts = this.lazy.of(parent.path);
    const indexes = facts && outwardFrom(parent).length <= MAX_MODULE_DEPTH &&
      this.#blocksOf(facts).get(parent.index);
    return (indexes || []).map((index) => ({ ...parent, index, parent, isBlock: true }));
  }

  readonly #blocksOf = memoize((facts: RustScope[]) => Map.groupBy(facts.keys(), (index) => facts[index].outer));

  /** A file that no visible `mod` declares, perhaps because a macro does, is placed where its path suggests. */
  #adopt(path: string, cargoPackage: CargoPackage, byFolder: Map<string, Module>): Module {
    const folder = OWNS_FOLDER.test(path) ? folderOf(path) : path.slice(0, -".rs".length);
    const parent = ["lib.rs", "main.rs"].includes(nameOf(path)) ? undefined : byFolder.get(folderOf(folder));
    return parent ? { path, index: 0, parent, folder, package: cargoPackage } : this.#rootAt(path, cargoPackage);
  }

  #rootAt(path: string, cargoPackage: CargoPackage): Module {
    return remember(this.#roots, path, () => ({ path, index: 0, folder: folderOf(path), package: cargoPackage }));
  }

  readonly #cratesOf = memoize((own: CargoPackage) =>
    new Map([
      [own.name, own],
      ...own.dependencies.filter(({ folder }) => !folder.startsWith("..")).map(({ folder, alias }) => {
        const dependency = this.cargo.packageIn(folder);
        return [alias ?? dependency.name, dependency] as const;
      }),
    ])
  );
}

/** A file comes before those that it could declare. */
function rankOf(path: string): number {
  return 2 * path.split("/").length - (OWNS_FOLDER.test(path) ? 1 : 0);
}
