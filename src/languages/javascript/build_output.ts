import { folderOf, joinPath } from "../../base/relative_paths.ts";
import { isWithin } from "../../base/is_within.ts";
import { entriesOf, type Package } from "./packages.ts";
import type { TsConfig } from "./tsconfig.ts";

const BUILD_FOLDER = /^\.?(?:dist|build|lib|out|output|esm?|cjs|mjs|commonjs|umd|types?|typings|dts)(?:[-_.]\w+|\d+)?$/;
const SOURCE_FOLDERS = ["src", "source", "lib", "."];
/** `index.esm.js` and `index.d.mts` are both built from `index`. */
const BUILT_ENDING = /(?:\.(?:esm?|cjs|umd|min))?(?:\.d)?\.[cm]?[jt]sx?$/;

/** A path that is inside `folder`, relative to it. */
export function within(folder: string, path: string): string {
  return folder === "." ? path : path.slice(folder.length + 1);
}

/**
 * The paths that a file of a package may be built from, best first: by `outDir` and `rootDir`, then by the usual names
 * of such folders. None if it does not look like build output. `isPresent`: the file itself is checked in.
 */
export function sourceCandidates(path: string, owner: Package, configs: TsConfig[], isPresent: boolean): string[] {
  const homes = SOURCE_FOLDERS.map((name) => joinPath(owner.folder, name));
  const configured = configs.flatMap(({ outDirs, rootDir }) =>
    outDirs.filter((out) => isWithin(path, out) && !isWithin(owner.folder, out))
      .flatMap((out) => (rootDir === undefined ? homes : [rootDir]).map((home) => joinPath(home, within(out, path))))
  );
  // `lib` is as often the source itself, and then nothing but `src` can stand behind it.
  const maybeSource = isPresent && isWithin(path, joinPath(owner.folder, "lib"));
  const likelyHomes = maybeSource ? homes.slice(0, 1) : homes;
  const customary = namesInSource(path, owner, maybeSource).flatMap((name) =>
    likelyHomes.map((home) => joinPath(home, name))
  );
  return [...configured, ...customary].flatMap((candidate) => [
    candidate.replace(/\.d\.([cm]?)ts$/, ".$1js"),
    candidate.replace(BUILT_ENDING, ""),
  ]);
}

/** The path without its build folders: `dist/esm/a.js` may be `esm/a.js` or `a.js` in the source. */
function namesInSource(path: string, owner: Package, maybeSource: boolean): string[] {
  const names: string[] = [];
  const segments = within(owner.folder, path).split("/");
  while (BUILD_FOLDER.test(segments[0] ?? "")) {
    segments.shift();
    names.push(joinPath(...segments));
  }
  if (names.length === 0) return names;
  // Whatever the folder of the main entry is called, as in `build/modern`, it mirrors the top of the source.
  const mains = entriesOf(owner, ".", ["import", "require", "default"]);
  const top = mains.map(folderOf).find((folder) => folder !== owner.folder && isWithin(path, folder));
  if (top !== undefined) names.push(within(top, path));
  // A bundle is named after its package, and not after the file that it starts from.
  return mains.includes(path) && !maybeSource ? [...names, "index", "main"] : names;
}
