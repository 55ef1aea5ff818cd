import type { Link, Project, Resolver } from "../shared/language.ts";
import { nearestTo } from "../shared/nearest.ts";
import { folderOf, foldersUpFrom, joinPath, nameOf } from "../../base/relative_paths.ts";
import { anchoredPath, filesMatching, knownEndOf, loadOf } from "../shared/script_paths.ts";
import type { LoadedScript } from "./facts.ts";

/** Absolute paths, and modules that are not scripts. */
const EXTERNAL = /^(?:[A-Za-z]:|\/|~)|\.(?:dll|cdxml|exe)$/i;

/** Paths and module names are compared without regard to case, as on Windows. */
export class PowerShellResolver implements Resolver<LoadedScript[]> {
  readonly #byPath: Map<string, string>;
  readonly #byName: Map<string, string[]>;

  constructor(private readonly project: Project) {
    this.#byPath = new Map(project.sources.map((path) => [path.toLowerCase(), path]));
    this.#byName = Map.groupBy(project.sources, (path) => nameOf(path).toLowerCase());
  }

  links(importer: string, loaded: LoadedScript[]): Link[] {
    return loaded.filter(({ path }) => !EXTERNAL.test(path)).flatMap(({ path, written, line, isModule }): Link[] => {
      const isName = isModule && /^[\w.-]+$/.test(path) && !/\.ps[dm]?1$|^\.+$/i.test(path);
      const targets = isName ? this.#moduleNamed(path, importer) : this.#filesAt(path, importer);
      return targets?.map((target) => loadOf(target, line)) ?? [{ unresolved: written, line }];
    });
  }

  /** Empty if the module is installed elsewhere; undefined if it is ambiguous. */
  #moduleNamed(name: string, importer: string): string[] | undefined {
    const files = moduleFiles(name.toLowerCase()).map((file) => this.#byName.get(file)).find(Boolean);
    return files ? nearest(files, importer) : [];
  }

  /** Empty if the file is ignored; undefined if it is missing or ambiguous. */
  #filesAt(path: string, importer: string): string[] | undefined {
    const exact = anchoredPath(path, importer);
    const ending = knownEndOf(path);
    const guesses = ending ? foldersUpFrom(folderOf(importer)).map((folder) => joinPath(folder, ending)) : [];
    const places = exact ? [exact] : guesses;
    const found = places.map((place) => this.#matches(place.toLowerCase())).find((files) => files.length > 0);
    if (found || places.some((place) => this.project.exists(place))) return found ?? [];
    if (!ending) return undefined;
    const tail = `/${joinPath(ending).toLowerCase()}`;
    return nearest(this.#byName.get(nameOf(tail))?.filter((file) => file.toLowerCase().endsWith(tail)) ?? [], importer);
  }

  /** A glob, a file, a module's folder, or a module without its extension. */
  #matches(place: string): string[] {
    if (place.includes("*")) {
      const files = filesMatching([...this.#byPath.keys()], place, place.endsWith(".psm1") ? ".psm1" : ".ps1");
      return files.map((file) => this.#byPath.get(file)!);
    }
    const files = [place, ...moduleFiles(joinPath(place, nameOf(place))), ...moduleFiles(place)];
    return files.flatMap((file) => this.#byPath.get(file) ?? []).slice(0, 1);
  }
}

function moduleFiles(stem: string): string[] {
  return [`${stem}.psd1`, `${stem}.psm1`];
}

function nearest(files: string[], importer: string): string[] | undefined {
  const target = nearestTo(importer, files.map((path) => ({ path, base: folderOf(path) })));
  return target ? [target] : undefined;
}
