import { memoize, outwardFrom } from "../../base/collections.ts";
import type { Project } from "../shared/language.ts";
import { folderOf, nameOf } from "../../base/relative_paths.ts";
import { closestTo } from "../shared/symbols/closest.ts";
import { isWildcard } from "../shared/symbols/scopes.ts";
import { capturesOf, type Declarers, scanFolder } from "../shared/symbols/text_scan.ts";
import type { NameTrail, SymbolScope, TypeTable } from "../shared/symbols/type_table.ts";
import { declarerKey, defaultFacadeOf, isKotlin, scanKotlin } from "./kotlin_declarers.ts";
import { builtWith, isActual } from "./platforms.ts";

const DECLARATION = /\b(?:class|interface|enum|record)\s+(?=([\p{L}\p{N}_$]+))/gu;

/** Finds top-level declarations. A public Java type is in the file of its name, so few files have to be parsed. */
export class JvmPackages {
  readonly #foldersByName: Map<string, string[]>;
  readonly #inFilesNamed: (name: string, compute: () => Map<string, SymbolScope[]>) => Map<string, SymbolScope[]>;
  #scanning?: Promise<Declarers>;
  #kotlinDeclarers: Declarers = new Map();

  constructor(private readonly project: Project, private readonly table: TypeTable) {
    this.#foldersByName = Map.groupBy(new Set(project.sources.filter((path) => !isKotlin(path)).map(folderOf)), nameOf);
    this.#inFilesNamed = table.lazy.memo(new Map());
  }

  /** A file's imports by the name that each brings in, or "*". */
  readonly importsOf = memoize(({ facts }: SymbolScope) =>
    Map.groupBy(facts.imports, (spec) => isWildcard(spec) ? "*" : spec.alias ?? spec.name.split(".").pop()!)
  );

  /** Must have ended before anything is looked up. */
  async scan(): Promise<void> {
    this.#scanning ??= scanKotlin(this.project);
    this.#kotlinDeclarers = await this.#scanning;
  }

  has(packageName: string): boolean {
    return this.#foldersOf(packageName).length > 0 || this.#kotlinDeclarers.has(declarerKey(packageName));
  }

  /** The folders whose path spells the package: one for each source root that has it. */
  readonly #foldersOf = memoize((name: string): string[] => {
    const ending = `/${name.replaceAll(".", "/")}`;
    return this.#foldersByName.get(nameOf(ending))?.filter((folder) => `/${folder}`.endsWith(ending)) ?? [];
  });

  /** The nearest declarations. More than one means that it cannot be told which is meant. */
  find(packageName: string, name: string, from: SymbolScope): readonly SymbolScope[] {
    const inKotlin = this.#kotlinFiles(packageName, name, from).filter((file) => file.types.has(name));
    if (inKotlin.some((file) => isActual(file, name))) {
      return builtWith(from.path, name, inKotlin)[0].types.get(name)!.slice(0, 1);
    }
    const types = [...this.#javaTypes(packageName, name, from), ...inKotlin.map((file) => file.types.get(name)![0])];
    const candidates = types.length > 0 || isKotlin(from.path)
      ? types
      : this.#facadeFiles(packageName, name).slice(0, 1);
    return closestTo(from.path, candidates, ({ path }) => path);
  }

  /** The Kotlin files with a top-level function or property of this spelling. Overloads may lie in several. */
  declaring(packageName: string, spelling: string, from: SymbolScope): SymbolScope[] {
    const files = this.#kotlinFiles(packageName, spelling, from).filter((file) => file.values.has(spelling));
    return builtWith(from.path, spelling, files);
  }

  /** The files with the `expect` of a name that this file has as `actual`. */
  expecting(file: SymbolScope, spelling: string): SymbolScope[] {
    return this.#kotlinFiles(file.fullName, spelling, file)
      .filter((other) => (other.values.has(spelling) || other.types.has(spelling)) && !isActual(other, spelling));
  }

  /** `find` gives one declaration of a multiplatform type. Code that uses it also depends on these others. */
  withCounterparts(trail: NameTrail, from: SymbolScope): NameTrail {
    const counterparts = trail.scopes.flatMap((scope) => {
      if (!scope.parent || !isKotlin(scope.path)) return [];
      const [outermost, file] = outwardFrom(scope).slice(-2);
      const { name } = outermost.facts;
      const files = this.#kotlinFiles(file.fullName, name, from).filter((other) => other.types.has(name));
      return files.some((other) => isActual(other, name)) ? builtWith(from.path, name, files) : [];
    });
    return { ...trail, scopes: [...trail.scopes, ...counterparts] };
  }

  /** The Kotlin files that Java sees as one class with this one. */
  sharingFacade(file: SymbolScope): SymbolScope[] {
    return this.#facadeFiles(file.fullName, facadeOf(file));
  }

  #facadeFiles(packageName: string, name: string): SymbolScope[] {
    return this.#scanned(packageName, name).filter((file) => facadeOf(file) === name);
  }

  /** Those that may declare the name, and do not keep it from `from`. */
  #kotlinFiles(packageName: string, spelling: string, from: SymbolScope): SymbolScope[] {
    return this.#scanned(packageName, spelling.replace(/[.()]/g, ""))
      .filter((file) => file.path === from.path || !file.facts.privates?.includes(spelling));
  }

  #scanned(packageName: string, word: string): SymbolScope[] {
    const paths = this.#kotlinDeclarers.get(declarerKey(packageName, word)) ?? [];
    return paths.flatMap((path) => this.table.scopesOf(path).slice(0, 1));
  }

  #javaTypes(packageName: string, name: string, from: SymbolScope): SymbolScope[] {
    const byPackage = this.#inFilesNamed(
      name,
      () => Map.groupBy(this.#typesIn(this.project.named(`${name}.java`), name), (type) => type.parent!.fullName),
    );
    const homes = packageName === from.fullName ? [folderOf(from.path), ...this.#foldersOf(packageName)] : [];
    const beside = this.#typesIn(homes.flatMap((folder) => this.#declarersIn(folder).get(name) ?? []), name)
      .filter((type) => type.parent!.fullName === packageName);
    return [...new Set([...byPackage.get(packageName) ?? [], ...beside])];
  }

  #typesIn(paths: readonly string[], name: string): SymbolScope[] {
    return paths.flatMap((path) => this.table.scopesOf(path)[0]?.types.get(name) ?? []);
  }

  /** A type that is not public may be in any file of its package. */
  readonly #declarersIn = memoize((folder: string) => {
    const paths = this.project.filesIn(folder).filter((path) => path.endsWith(".java"));
    return scanFolder(this.project, paths, (text) => capturesOf(text, DECLARATION));
  });
}

function facadeOf({ path, facts }: SymbolScope): string {
  return facts.facade ?? defaultFacadeOf(path);
}
