import { parse } from "smol-toml";
import { attempt } from "../../base/attempt.ts";
import { memoize } from "../../base/collections.ts";
import { type JsonObject, objectOf } from "../../base/json.ts";
import { stringsOf } from "../shared/manifests.ts";
import type { Project } from "../shared/language.ts";
import { folderOf, foldersUpFrom, joinPath } from "../../base/relative_paths.ts";

export interface CargoPackage {
  folder: string;
  /** The name of its library in code. */
  name?: string;
  /** The file at the root of its library. */
  library?: string;
  /** The roots that its manifest names: those of binaries, tests, examples, benchmarks and the build script. */
  targets: string[];
  /** In that edition, the path of a `use` starts at the root of the crate. */
  is2015: boolean;
  /** The folders of the packages that it depends on by path, with the name that it gives one that it renames. */
  dependencies: { folder: string; alias?: string }[];
}

const DEPENDENCY_TABLES = ["dependencies", "dev-dependencies", "build-dependencies", "dev_dependencies"];
const TARGET_TABLES = ["bin", "test", "example", "bench"];

export class Cargo {
  constructor(private readonly project: Project) {}

  /** The folder of the package that a file is in. Files under no manifest make up one more, ".". */
  folderAround(path: string): string {
    return this.#packageAbove(folderOf(path));
  }

  readonly packageIn = memoize((folder: string): CargoPackage => {
    const manifest = this.#manifestIn(folder);
    const [details, lib] = [objectOf(manifest.package), objectOf(manifest.lib)];
    const library = joinPath(folder, stringsOf(lib.path)[0] ?? "src/lib.rs");
    const tables = TARGET_TABLES.flatMap((table) => manifest[table] ?? []);
    const inherited = objectOf(objectOf(this.#manifestIn(this.#workspaceOf(folder)).workspace).package);
    const edition = objectOf(details.edition).workspace ? inherited.edition : details.edition;
    return {
      folder,
      name: stringsOf(lib.name ?? details.name)[0]?.replaceAll("-", "_"),
      library: this.project.has(library) ? library : undefined,
      targets: stringsOf([...tables.map((table) => objectOf(table).path), details.build])
        .map((path) => joinPath(folder, path)),
      is2015: "package" in manifest && (edition ?? "2015") === "2015",
      dependencies: this.#dependenciesOf(folder),
    };
  });

  #dependenciesOf(folder: string): CargoPackage["dependencies"] {
    const manifest = this.#manifestIn(folder);
    const root = this.#workspaceOf(folder);
    const shared = objectOf(objectOf(this.#manifestIn(root).workspace).dependencies);
    const patches = Object.values(objectOf(this.#manifestIn(root).patch)).map(objectOf);
    const entries = [manifest, ...Object.values(objectOf(manifest.target)).map(objectOf)]
      .flatMap((section) => DEPENDENCY_TABLES.flatMap((table) => Object.entries(objectOf(section[table]))));
    return entries.flatMap(([key, value]) => {
      const isInherited = objectOf(value).workspace === true;
      const entry = objectOf(isInherited ? shared[key] : value);
      const [original] = stringsOf(entry.package);
      const [path] = stringsOf(entry.path);
      const [patched] = stringsOf(patches.map((patch) => objectOf(patch[original ?? key]).path));
      if (!path && !patched) return [];
      const target = path ? joinPath(isInherited ? root : folder, path) : joinPath(root, patched);
      return [{ folder: target, alias: original && key.replaceAll("-", "_") }];
    });
  }

  #workspaceOf(folder: string): string {
    return foldersUpFrom(folder).find((above) => "workspace" in this.#manifestIn(above)) ?? folder;
  }

  readonly #packageAbove = memoize((folder: string) =>
    foldersUpFrom(folder).find((above) => "package" in this.#manifestIn(above)) ?? "."
  );

  readonly #manifestIn = memoize((folder: string): JsonObject => {
    const path = joinPath(folder, "Cargo.toml");
    if (!this.project.has(path)) return {};
    // A manifest that is being edited still marks a package, most likely of a recent edition.
    return attempt(() => parse(this.project.read(path) ?? "")) ?? { package: { edition: "2021" } };
  });
}
