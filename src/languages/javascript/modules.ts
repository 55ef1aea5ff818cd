import { wholePathMatcher } from "../../base/glob.ts";
import type { Project } from "../shared/language.ts";
import { folderOf, joinPath } from "../../base/relative_paths.ts";
import { isWithin } from "../../base/is_within.ts";
import { sourceCandidates, within } from "./build_output.ts";
import { findFile, findIndex, isTypeScript, withImplementation } from "./files.ts";
import { importMapper } from "./import_map.ts";
import { stringsOf } from "../shared/manifests.ts";
import { entriesOf, NpmPackages, type Package, splitSpecifier } from "./packages.ts";
import { mappedTargets, matchPattern } from "./patterns.ts";
import { TsConfigs } from "./tsconfig.ts";
import { remember } from "../../base/collections.ts";

const RELATIVE = /^\.\.?(?:\/|$)/;
const NAMES_A_FOLDER = /(?:^|\/)\.{0,2}$/;
const URL_SCHEME = /^(?:[a-z][a-z0-9+.-]*:|\/\/)/i;
/** No package can have such a name, so it is a bundler's alias. These are the folders that it stands for by custom. */
const CUSTOMARY_ALIASES: Record<string, string[]> = {
  "@/": ["src", "app", "."],
  "~/": ["src", "app", "."],
  "~~/": ["."],
  "$lib/": ["src/lib"],
};

/** Files of the project, of which an external module has none; or "unresolved". */
export type Resolution = string[] | "unresolved";

/** How the importer loads the module. It picks a condition of a package's `exports`. */
export type Loader = "import" | "require" | "style";

interface Request {
  specifier: string;
  importer: string;
  folder: string;
  typed: boolean;
  loader: Loader;
}

/** Finds the file behind a specifier as TypeScript, Node, Deno and the common bundlers would. */
export class ModuleFinder {
  readonly #packages: NpmPackages;
  readonly #configs: TsConfigs;
  readonly #mapImport: ReturnType<typeof importMapper>;
  readonly #places = new Map<string, string | undefined>();
  readonly #sources = new Map<string, string[]>();

  constructor(private readonly project: Project, packages = new NpmPackages(project)) {
    this.#packages = packages;
    this.#mapImport = importMapper(project);
    this.#configs = new TsConfigs(project, (specifier, folder) => {
      const { name, subpath } = splitSpecifier(specifier);
      const found = this.#packages.find(name, folder);
      return typeof found === "object"
        ? [...entriesOf(found, subpath, ["default"]), joinPath(found.folder, subpath)]
        : [];
    });
  }

  resolve(written: string, importer: string, loader: Loader): Resolution {
    // Bundlers take `loader!./file?query`.
    const specifier = written.slice(written.lastIndexOf("!") + 1).replace(/(?<!^)[?#].*/, "");
    const request = { specifier, importer, folder: folderOf(importer), typed: isTypeScript(importer), loader };
    const found = RELATIVE.test(specifier) ? this.#relative(request) : this.#bare(request);
    return found === "unresolved" ? found : found.flatMap((path) => withImplementation(path, this.project.has));
  }

  /** The files that the patterns of one `import.meta.glob` match. */
  glob(patterns: readonly string[], importer: string): string[] {
    const matchersOf = (written: string[]) =>
      written.flatMap((pattern) => this.#placesOfPattern(pattern, importer)).map(wholePathMatcher);
    const included = matchersOf(patterns.filter((pattern) => !pattern.startsWith("!")));
    const excluded = matchersOf(
      patterns.filter((pattern) => pattern.startsWith("!")).map((pattern) => pattern.slice(1)),
    );
    return this.project.files.filter((path) =>
      included.some((matches) => matches(path)) && !excluded.some((matches) => matches(path))
    );
  }

  #placesOfPattern(written: string, importer: string): string[] {
    // `*.(js|ts)` is another spelling of `*.{js,ts}`.
    const pattern = written.replace(
      /@?\((\w+(?:\|\w+)+)\)/g,
      (_, choices: string) => `{${choices.replaceAll("|", ",")}}`,
    );
    if (pattern.startsWith("**")) return [pattern];
    if (RELATIVE.test(pattern)) return [joinPath(folderOf(importer), pattern)];
    const root = this.#rootAbove(folderOf(importer));
    if (pattern.startsWith("/")) return [joinPath(root, pattern)];
    const configured = this.#configs.governing(importer).flatMap(({ paths, pathTo }) => {
      const match = matchPattern(paths, pattern);
      return stringsOf(match?.value).map((target) => pathTo(match!.fill(target)));
    });
    return configured.length > 0 ? configured : customaryPlaces(pattern, root) ?? [];
  }

  #rootAbove(folder: string): string {
    return this.#packages.above(folder)[0]?.folder ?? ".";
  }

  #relative(request: Request): Resolution {
    const path = joinPath(request.folder, request.specifier);
    const found = NAMES_A_FOLDER.test(request.specifier) ? this.#inFolder(path, request) : this.#at(path, request);
    if (found) return [found];
    const rootDirs = this.#configs.governing(request.importer).flatMap((config) => config.rootDirs);
    const home = rootDirs.find((root) => isWithin(path, root));
    const merged = home === undefined ? [] : rootDirs.map((root) => joinPath(root, within(home, path)));
    return this.#first([path, ...merged], request);
  }

  #bare(request: Request): Resolution {
    const { specifier, importer } = request;
    const mapped = this.#mapImport(specifier, importer);
    if (mapped) return mapped === "external" ? [] : this.#first([mapped.path], request);
    if (URL_SCHEME.test(specifier)) return [];
    const configured = this.#byTsConfig(request);
    if (Array.isArray(configured)) return configured;
    const found = specifier.startsWith("#")
      ? this.#subpathImport(request)
      : this.#inPackage(request) ?? this.#byCustom(request);
    const isDependency = this.#packages.declared(splitSpecifier(specifier).name, request.folder) !== undefined;
    return found ?? (configured && !isDependency ? configured : []);
  }

  /** "unresolved" when an alias covers the specifier and leads nowhere. */
  #byTsConfig(request: Request): Resolution | undefined {
    let isAlias = false;
    for (const { paths, pathTo, baseUrl } of this.#configs.governing(request.importer)) {
      const match = matchPattern(paths, request.specifier);
      const targets = stringsOf(match?.value).map((target) => pathTo(match!.fill(target)));
      if (match && match.key !== "*") {
        const found = this.#first(targets, request);
        if (found !== "unresolved") return found;
        isAlias = true;
      }
      // These apply to every specifier, so only a file that is really there makes one a part of the project.
      if (baseUrl !== undefined) targets.push(joinPath(baseUrl, request.specifier));
      const found = targets.map((target) => this.#at(target, request)).find(Boolean);
      if (found) return [found];
    }
    return isAlias ? "unresolved" : undefined;
  }

  #subpathImport(request: Request): Resolution {
    const owner = this.#packages.above(request.folder).find(({ manifest }) => manifest.imports);
    const targets = mappedTargets(owner?.manifest.imports, request.specifier, this.#conditions(request));
    if (targets.length === 0) return "unresolved";
    if (!RELATIVE.test(targets[0])) return this.#inPackage({ ...request, specifier: targets[0] }) ?? [];
    return this.#sourceOfFirst(targets.map((target) => joinPath(owner!.folder, target)), owner!, request);
  }

  #inPackage(request: Request): Resolution | undefined {
    const { name, subpath } = splitSpecifier(request.specifier);
    const found = this.#packages.find(name, request.folder);
    if (found === "ambiguous") return "unresolved";
    return found && this.#sourceOfFirst(entriesOf(found, subpath, this.#conditions(request)), found, request);
  }

  #byCustom(request: Request): Resolution | undefined {
    const { specifier, folder } = request;
    const root = this.#rootAbove(folder);
    if (specifier.startsWith("/")) {
      return [
        this.#at(joinPath(root, specifier), request) ?? this.#at(joinPath(root, "public", specifier), request) ?? [],
      ].flat();
    }
    const places = customaryPlaces(specifier, root);
    return places && this.#first(places, request);
  }

  #conditions({ importer, loader }: Request): string[] {
    const custom = this.#configs.governing(importer).flatMap((config) => config.customConditions);
    return [...custom, loader, "node", "default"];
  }

  /** For a package's entry, its source comes before its build output, even where that is checked in. */
  #sourceOfFirst(entries: string[], owner: Package, request: Request): Resolution {
    for (const entry of entries) {
      const found = this.#sourceOf(entry, owner, request) ?? this.#at(entry, request);
      if (found) return [found];
    }
    const inSource = entries.map((entry) => joinPath(owner.folder, "src", within(owner.folder, entry)));
    return this.#first([...inSource, ...entries], request);
  }

  /** The first of these paths that is a module of the project, or is built from one. */
  #first(paths: string[], request: Request): Resolution {
    for (const path of paths) {
      const found = this.#at(path, request);
      if (found) return [found];
    }
    const inside = paths.filter((path) => !/^\.\.(?:\/|$)|(?:^|\/)node_modules\//.test(path));
    for (const path of inside) {
      const [owner] = this.#packages.above(folderOf(path));
      const found = owner && this.#sourceOf(path, owner, request);
      if (found) return [found];
    }
    const { exists } = this.project;
    const isIgnored = (path: string) => findFile(path, request.typed, exists) ?? findIndex(path, request.typed, exists);
    return inside.length < paths.length || inside.some(isIgnored) ? [] : "unresolved";
  }

  #sourceOf(path: string, owner: Package, request: Request): string | undefined {
    const isPresent = this.#at(path, request) !== undefined;
    const sources = remember(this.#sources, `${isPresent} ${request.loader} ${owner.folder}\n${path}`, () => {
      const candidates = sourceCandidates(path, owner, this.#configs.around(owner.folder), isPresent);
      return candidates.flatMap((candidate) => this.#at(candidate, { ...request, typed: true }) ?? []);
    });
    return sources.find((source) => source !== request.importer);
  }

  /** Most files try the same few places, each under a dozen names. */
  #at(path: string, request: Request): string | undefined {
    return remember(this.#places, `${request.typed} ${request.loader} ${path}`, () => this.#lookAt(path, request));
  }

  #lookAt(path: string, request: Request): string | undefined {
    const { has, hasFolder } = this.project;
    if (!hasFolder(folderOf(path))) return undefined;
    if (request.loader === "style") return [path, `${path}.css`, `${path}/index.css`].find(has);
    return (path === "." ? undefined : findFile(path, request.typed, has)) ?? this.#inFolder(path, request);
  }

  #inFolder(folder: string, { typed, loader }: Request): string | undefined {
    const { has, hasFolder } = this.project;
    if (!hasFolder(folder)) return undefined;
    const manifest = this.#packages.at(folder)?.manifest ?? {};
    const entries = entriesOf({ folder, manifest: { ...manifest, exports: undefined } }, ".", [loader]);
    return entries.map((entry) => findFile(entry, typed, has) ?? findIndex(entry, typed, has)).find(Boolean);
  }
}

function customaryPlaces(specifier: string, root: string): string[] | undefined {
  const alias = Object.keys(CUSTOMARY_ALIASES).find((each) => `${specifier}/`.startsWith(each));
  return alias === undefined
    ? undefined
    : CUSTOMARY_ALIASES[alias].map((home) => joinPath(root, home, specifier.slice(alias.length)));
}
