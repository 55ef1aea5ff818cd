import { memoize } from "../../base/collections.ts";
import type { Project } from "../shared/language.ts";
import { folderOf, nameOf } from "../shared/paths.ts";
import { closestTo } from "../shared/symbols/closest.ts";
import { capturesOf, scanFolder } from "../shared/symbols/text_scan.ts";
import type { SymbolScope, TypeTable } from "../shared/symbols/type_table.ts";

const DECLARATION = /\b(?:class|interface|enum|record)\s+(?=([\p{L}\p{N}_$]+))/gu;

/** Finds top-level types. A public one is in the file of its name, so few files have to be parsed. */
export class JavaPackages {
  readonly #project: Project;
  readonly #table: TypeTable;
  readonly #foldersByName: Map<string, string[]>;
  readonly #inFilesNamed: (name: string, compute: () => Map<string, SymbolScope[]>) => Map<string, SymbolScope[]>;

  constructor(project: Project, table: TypeTable) {
    this.#project = project;
    this.#table = table;
    this.#foldersByName = Map.groupBy(new Set(project.sources.map(folderOf)), nameOf);
    this.#inFilesNamed = table.lazy.memo(new Map());
  }

  /** The folders whose path spells the package: one for each source root that has it. */
  readonly foldersOf = memoize((name: string): string[] => {
    const ending = `/${name.replaceAll(".", "/")}`;
    return this.#foldersByName.get(nameOf(ending))?.filter((folder) => `/${folder}`.endsWith(ending)) ?? [];
  });

  /** The nearest declarations. More than one means that it cannot be told which is meant. */
  find(packageName: string, name: string, from: SymbolScope): readonly SymbolScope[] {
    const byPackage = this.#inFilesNamed(
      name,
      () => Map.groupBy(this.#typesIn(this.#project.named(`${name}.java`), name), (type) => type.parent!.fullName),
    );
    const homes = packageName === from.fullName ? [folderOf(from.path), ...this.foldersOf(packageName)] : [];
    const beside = this.#typesIn(homes.flatMap((folder) => this.#declarersIn(folder).get(name) ?? []), name)
      .filter((type) => type.parent!.fullName === packageName);
    return closestTo(from.path, [...new Set([...byPackage.get(packageName) ?? [], ...beside])], ({ path }) => path);
  }

  #typesIn(paths: readonly string[], name: string): SymbolScope[] {
    return paths.flatMap((path) => this.#table.scopesOf(path)[0]?.types.get(name) ?? []);
  }

  /** A type that is not public may be in any file of its package. */
  readonly #declarersIn = memoize((folder: string) => {
    const paths = this.#project.filesIn(folder).filter((path) => path.endsWith(".java"));
    return scanFolder(this.#project, paths, (text) => capturesOf(text, DECLARATION));
  });
}
