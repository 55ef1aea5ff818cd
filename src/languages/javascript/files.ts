import { extensionOf, joinPath } from "../../base/relative_paths.ts";

const TYPED = [".ts", ".tsx", ".d.ts"];
const UNTYPED = [".js", ".jsx"];
/** What Node or a bundler adds beyond the compiler's own list. */
const BUNDLED = [".json", ".mjs", ".cjs", ".mts", ".cts", ".vue", ".svelte"];
const PLATFORMS = [".native", ".ios", ".android", ".web"];

/** TypeScript's files are imported under the names that they will have once compiled. */
const COMPILED_FROM: Record<string, string[] | undefined> = {
  ".js": [".ts", ".tsx", ".d.ts", ".js", ".jsx"],
  ".jsx": [".tsx", ".ts", ".d.ts"],
  ".mjs": [".mts", ".d.mts"],
  ".cjs": [".cts", ".d.cts"],
};

const DECLARATION = /\.d\.([cm]?)ts$/;

type Has = (path: string) => boolean;

export function isTypeScript(path: string): boolean {
  return /\.(?:[cm]?ts|tsx|vue|svelte|astro)$/.test(path);
}

/** The file that a path names, if need be with an extension added or swapped. `typed`: the importer is TypeScript. */
export function findFile(path: string, typed: boolean, has: Has): string | undefined {
  const extension = extensionOf(path);
  const sources = COMPILED_FROM[extension]?.map((ending) => path.slice(0, -extension.length) + ending) ?? [];
  const named = typed ? [...sources, path] : [path, ...sources];
  const endings = typed ? [...TYPED, ...UNTYPED, ...BUNDLED] : [...UNTYPED, ...TYPED, ...BUNDLED];
  // An executable or a licence without an extension must not hide the module of the same name.
  const found = (extension ? named.find(has) : undefined) ?? withEnding(path, endings, has);
  if (found || extension) return found;
  return has(path) ? path : PLATFORMS.map((platform) => withEnding(path + platform, endings, has)).find(Boolean);
}

function withEnding(path: string, endings: string[], has: Has): string | undefined {
  const ending = endings.find((ending) => has(path + ending));
  return ending && path + ending;
}

export function findIndex(folder: string, typed: boolean, has: Has): string | undefined {
  return findFile(joinPath(folder, "index"), typed, has);
}

/** The compiler stops at a declaration file, but what runs is the JavaScript beside it. */
export function withImplementation(path: string, has: Has): string[] {
  const implementation = path.replace(DECLARATION, ".$1js");
  return implementation !== path && has(implementation) ? [path, implementation] : [path];
}
