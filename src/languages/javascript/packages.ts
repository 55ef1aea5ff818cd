import { memoize } from "../../base/collections.ts";
import { wholePathMatcher } from "../../base/glob.ts";
import { type JsonObject, objectOf } from "../../base/json.ts";
import type { Project } from "../shared/language.ts";
import { folderOf, foldersUpFrom, joinPath } from "../../base/relative_paths.ts";
import { isWithin } from "../../base/is_within.ts";
import { readJson, stringsOf } from "../shared/manifests.ts";
import { mappedTargets } from "./patterns.ts";

const MANIFEST_NAMES = ["package.json", "deno.json", "deno.jsonc", "jsr.json"];
const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
const ENTRY_FIELDS = ["source", "main", "module", "types", "typings"];

export interface Package {
  folder: string;
  manifest: JsonObject;
}

/** "@scope/name/a/b" is the package "@scope/name" and the subpath "./a/b". */
export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
  return { name, subpath: `.${specifier.slice(name.length)}` };
}

/** The paths that a subpath of a package may mean, best first. Each may lack its extension or be build output. */
export function entriesOf({ folder, manifest }: Package, subpath: string, conditions: readonly string[]): string[] {
  const mapped = manifest.exports ? mappedTargets(manifest.exports, subpath, conditions) : [];
  const fields = conditions.includes("style") ? ["style", ...ENTRY_FIELDS] : ENTRY_FIELDS;
  const plain = subpath === "." ? [...fields.flatMap((field) => stringsOf(manifest[field])), "index"] : [subpath];
  return [...mapped, ...plain].map((entry) => joinPath(folder, entry));
}

/** The packages whose source is in the project: npm, Yarn, pnpm, Lerna and Deno workspaces, and linked folders. */
export class NpmPackages {
  #byName?: Map<unknown, Package[]>;

  constructor(private readonly project: Project) {}

  readonly at = memoize((folder: string): Package | undefined => {
    const paths = MANIFEST_NAMES.map((name) => joinPath(folder, name)).filter(this.project.has);
    if (paths.length === 0) return undefined;
    return { folder, manifest: Object.assign({}, ...paths.reverse().map((path) => readJson(this.project, path))) };
  });

  /** Nearest first. */
  readonly above = memoize((folder: string): Package[] => foldersUpFrom(folder).flatMap((up) => this.at(up) ?? []));

  /** The version that the closest manifest asks of a dependency, and that manifest's folder. */
  declared(name: string, from: string): { range: string; folder: string } | undefined {
    for (const { folder, manifest } of this.above(from)) {
      const [range] = stringsOf(DEPENDENCY_FIELDS.map((field) => objectOf(manifest[field])[name]));
      if (range !== undefined) return { range, folder };
    }
  }

  /** Undefined for a package from a registry. A fixture that happens to bear the name does not count. */
  find(name: string, from: string): Package | "ambiguous" | undefined {
    const own = this.above(from).find(({ manifest }) => manifest.name);
    if (own?.manifest.name === name && own.manifest.exports) return own;
    const { range = "", folder = "." } = this.declared(name, from) ?? {};
    const linked = /^(?:file:|link:|portal:|workspace:(?=\.))(.+)/.exec(range);
    if (linked) return this.at(joinPath(folder, linked[1]));
    if (range.startsWith("npm:")) return undefined;
    const named = this.#named(/^workspace:(.+)@/.exec(range)?.[1] ?? name);
    for (const root of foldersUpFrom(from)) {
      const members = named.filter((candidate) => this.#isMember(candidate.folder, root));
      if (members.length > 0) return members.length === 1 ? members[0] : "ambiguous";
    }
    // The root of the workspace may be above the folder that was opened.
    if (range.startsWith("workspace:")) return named.length > 1 ? "ambiguous" : named[0];
    const isRootless = range !== "" && !this.at(".");
    return isRootless ? named.find((candidate) => folderOf(candidate.folder) === folderOf(folder)) : undefined;
  }

  #named(name: string): Package[] {
    this.#byName ??= Map.groupBy(
      [...new Set(MANIFEST_NAMES.flatMap(this.project.named).map(folderOf))].map((folder) => this.at(folder)!),
      ({ manifest }) => manifest.name,
    );
    return this.#byName.get(name) ?? [];
  }

  #isMember(folder: string, root: string): boolean {
    if (!isWithin(folder, root)) return false;
    const globs = this.#memberGlobs(root);
    const matches = (glob: string) => this.#matcherOf(joinPath(root, glob))(folder);
    return globs.some(matches) && !globs.some((glob) => glob.startsWith("!") && matches(glob.slice(1)));
  }

  readonly #matcherOf = memoize(wholePathMatcher);

  readonly #memberGlobs = memoize((root: string): string[] => {
    const { workspaces, workspace } = this.at(root)?.manifest ?? {};
    const [pnpm, lerna] = ["pnpm-workspace.yaml", "lerna.json"].map((name) => joinPath(root, name));
    return [
      ...[workspaces, objectOf(workspaces).packages, workspace, objectOf(workspace).members].flatMap(stringsOf),
      ...this.project.has(pnpm) ? pnpmGlobs(this.project.read(pnpm) ?? "") : [],
      ...this.project.has(lerna) ? stringsOf(readJson(this.project, lerna).packages) : [],
    ];
  });
}

/** The list under `packages:`, in either of YAML's styles. */
function pnpmGlobs(yaml: string): string[] {
  const section = yaml.replace(/(^|\s)#.*/g, "$1").split(/^(?=\w)/m).find((part) => part.startsWith("packages:")) ?? "";
  return section.slice("packages:".length).split(/[\s,[\]"']+/).filter((word) => word !== "" && word !== "-");
}
