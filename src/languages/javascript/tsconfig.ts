import { memoize } from "../../base/collections.ts";
import { wholePathMatcher } from "../../base/glob.ts";
import { type JsonObject, objectOf } from "../../base/json.ts";
import type { Project } from "../shared/language.ts";
import { folderOf, foldersUpFrom, joinPath } from "../../base/relative_paths.ts";
import { isWithin } from "../../base/is_within.ts";
import { readJson, stringsOf } from "../shared/manifests.ts";

const CONFIG_NAMES = ["tsconfig.json", "jsconfig.json", "tsconfig.app.json", "tsconfig.base.json"];
/** In a setting, the folder of the configuration in use, not of the one that it extends. */
const CONFIG_DIR = "${configDir}";
/** Configurations read for one `extends`. It also ends a cycle. */
const MAX_CHAIN = 32;

/** The settings that bear on resolution. Every path is relative to the workspace. */
export interface TsConfig {
  baseUrl?: string;
  paths: JsonObject;
  /** Turns a target of `paths` into a path. */
  pathTo(target: string): string;
  rootDir?: string;
  rootDirs: string[];
  outDirs: string[];
  customConditions: string[];
  includes(path: string): boolean;
  references: string[];
}

interface Layer {
  folder: string;
  /** Top-level keys and `compilerOptions` together. */
  settings: JsonObject;
}

export class TsConfigs {
  readonly #json = memoize((path: string) => readJson(this.project, path));
  readonly #load = memoize((path: string) => configOf(this.#layersOf(path), this.#json(path)));

  /** `inPackage` gives the paths that `extends: "a-package/base.json"` may mean. */
  constructor(
    private readonly project: Project,
    private readonly inPackage: (specifier: string, folder: string) => string[],
  ) {}

  /** The nearest configuration, then those that it refers to. */
  readonly around = memoize((folder: string): TsConfig[] => {
    const candidates = foldersUpFrom(folder).flatMap((above) => CONFIG_NAMES.map((name) => joinPath(above, name)));
    const nearest = candidates.find(this.project.has);
    if (!nearest) return [];
    const config = this.#load(nearest);
    return [config, ...config.references.filter(this.project.has).map(this.#load)];
  });

  /** The configurations that may govern a file. A "solution" config owns no file, and leaves each to a reference. */
  governing(path: string): TsConfig[] {
    const [nearest, ...references] = this.around(folderOf(path));
    if (!nearest) return [];
    return nearest.includes(path) ? [nearest] : [...references.filter((config) => config.includes(path)), nearest];
  }

  /** The file itself, then all that it extends, strongest first. */
  #layersOf(path: string): Layer[] {
    const layers: Layer[] = [];
    const pending = [path];
    while (pending.length > 0 && layers.length < MAX_CHAIN) {
      const next = pending.pop()!;
      const json = this.#json(next);
      const folder = folderOf(next);
      layers.push({ folder, settings: { ...json, ...objectOf(json.compilerOptions) } });
      pending.push(
        ...stringsOf(json.extends).slice(0, MAX_CHAIN).flatMap((base) => this.#findBase(base, folder) ?? []),
      );
    }
    return layers;
  }

  #findBase(specifier: string, folder: string): string | undefined {
    const bases = specifier.startsWith(".") ? [joinPath(folder, specifier)] : [
      ...this.inPackage(specifier, folder),
      ...foldersUpFrom(folder).map((above) => joinPath(above, "node_modules", specifier)),
    ];
    return bases.flatMap((base) => [base, `${base}.json`, joinPath(base, "tsconfig.json")]).find(this.project.exists);
  }
}

function configOf(layers: Layer[], own: JsonObject): TsConfig {
  const home = layers[0].folder;
  const layerWith = (key: string) => layers.find(({ settings }) => key in settings);
  const place = (folder: string, written: string) =>
    written.startsWith(CONFIG_DIR) ? joinPath(home, written.slice(CONFIG_DIR.length)) : joinPath(folder, written);
  const pathsOf = (key: string) => {
    const layer = layerWith(key);
    return stringsOf(layer?.settings[key]).map((written) => place(layer!.folder, written));
  };
  const baseUrl = pathsOf("baseUrl").at(0);
  const included = layerWith("include") || layerWith("files") ? [...pathsOf("include"), ...pathsOf("files")] : [home];
  const globs = included.filter((place) => place.includes("*")).map(wholePathMatcher);
  const references = Array.isArray(own.references) ? own.references : [];
  return {
    baseUrl,
    paths: objectOf(layerWith("paths")?.settings.paths),
    pathTo: (target) => place(baseUrl ?? layerWith("paths")!.folder, target),
    rootDir: pathsOf("rootDir").at(0),
    rootDirs: pathsOf("rootDirs"),
    outDirs: [...pathsOf("outDir"), ...pathsOf("declarationDir")],
    customConditions: stringsOf(layerWith("customConditions")?.settings.customConditions),
    includes: (path) => included.some((place) => isWithin(path, place)) || globs.some((matches) => matches(path)),
    references: references.flatMap((reference) => stringsOf(objectOf(reference).path))
      .map((written) => joinPath(home, written, written.endsWith(".json") ? "" : "tsconfig.json")),
  };
}
