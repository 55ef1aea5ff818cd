import { folderOf, foldersUpFrom, nameOf } from "../../base/relative_paths.ts";

/** A list of files, with the look-ups that resolvers make. Each table is built when it is first needed. */
export class FileTree {
  readonly files: readonly string[];
  readonly #all: Set<string>;
  #byFolder?: Map<string, string[]>;
  #byName?: Map<string, string[]>;
  #folders?: Set<string>;

  /** `unlisted` holds what a walk met and passed over. A folder ends in "/". */
  constructor(files: Iterable<string>, readonly unlisted: ReadonlySet<string>) {
    this.#all = new Set(files);
    this.files = [...this.#all].sort();
  }

  readonly has = (path: string): boolean => this.#all.has(path);

  /** Whether a file that is not listed could be on disk all the same. Asking the disk about a missing file is slow. */
  readonly mayHide = (path: string): boolean =>
    this.unlisted.has(path) ||
    foldersUpFrom(folderOf(path)).some((folder) => this.unlisted.has(`${folder}/`) || this.unlisted.has(folder));

  readonly hasFolder = (folder: string): boolean =>
    (this.#folders ??= new Set([...new Set(this.files.map(folderOf))].flatMap(foldersUpFrom))).has(folder);

  readonly filesIn = (folder: string): readonly string[] =>
    (this.#byFolder ??= Map.groupBy(this.files, folderOf)).get(folder) ?? [];

  readonly named = (name: string): readonly string[] =>
    (this.#byName ??= Map.groupBy(this.files, nameOf)).get(name) ?? [];

  readonly nearest = (folder: string, name: string): string | undefined =>
    foldersUpFrom(folder).map((above) => above === "." ? name : `${above}/${name}`).find(this.has);
}
