import { memoize } from "../../base/collections.ts";
import type { Project } from "../shared/language.ts";
import { folderOf, foldersUpFrom, joinPath } from "../../base/relative_paths.ts";
import { closestTo } from "../shared/symbols/closest.ts";

/** Where an import path leads. */
export interface PackageLocation {
  folder: string;
  /** No manifest vouches for it: the folder only matches the end of the import path. */
  guessed?: boolean;
}

/** The standard library's module, whose name is not part of its import paths. */
const STANDARD_LIBRARY = "std";
/** A host and one name under it, as in "go.uber.org/zap". */
const MIN_REPOSITORY_SEGMENTS = 2;
const MAX_IMPORT_CHARS = 500;

/** Returns a function that finds the folder of an import, or nothing for a package outside the workspace. */
export function packageLocator(project: Project): (from: string, importPath: string) => PackageLocation | undefined {
  const directivesOf = memoize((manifest: string) => parseDirectives(project.read(manifest) ?? ""));
  const nameOfModule = (manifest: string) => directivesOf(manifest).find(([verb]) => verb === "module")?.[1];
  const allModules = Map.groupBy(project.named("go.mod"), nameOfModule);
  const manifestsAbove = memoize((folder: string) => ({
    module: project.nearest(folder, "go.mod"),
    work: project.nearest(folder, "go.work"),
  }));

  /** The modules that a manifest places. A replacement that is not a folder takes its module out of the workspace. */
  const placedBy = memoize((manifest: string) => {
    const folders = new Map<string | undefined, string>();
    for (const [verb, ...words] of directivesOf(manifest)) {
      const folder = (word = "") => /^\.\.?(\/|$)/.test(word) ? joinPath(folderOf(manifest), word) : "..";
      if (verb === "module") folders.set(words[0], folderOf(manifest));
      if (verb === "replace") folders.set(words[0], folder(words[words.indexOf("=>") + 1]));
      if (verb === "use") {
        const used = joinPath(folderOf(manifest), words[0] ?? "");
        folders.set(nameOfModule(joinPath(used, "go.mod")), used);
      }
    }
    return folders;
  });

  /** Without a go.work to say otherwise, the modules of one repository are taken to use each other's source. */
  function folderOfModule(from: string, name: string): string | undefined {
    const { module, work } = manifestsAbove(from);
    const placed = (work && placedBy(work).get(name)) ?? (module && placedBy(module).get(name));
    if (placed || work) return placed;
    const nearest = closestTo(`${from}/`, allModules.get(name) ?? [], (manifest) => manifest);
    return nearest.length === 1 ? folderOf(nearest[0]) : undefined;
  }

  function inModule(from: string, importPath: string): string | undefined {
    for (const name of foldersUpFrom(importPath)) {
      const folder = folderOfModule(from, name);
      if (folder) return joinPath(folder, importPath.slice(name.length));
    }
  }

  const hasPackage = memoize((folder: string) => project.filesIn(folder).some((path) => path.endsWith(".go")));
  const vendorFolders = memoize((from: string) =>
    foldersUpFrom(from).map((above) => joinPath(above, "vendor")).filter(project.hasFolder)
  );

  /** GOPATH mode, or a checkout from before modules. */
  function withoutManifest(from: string, importPath: string): PackageLocation | undefined {
    const below = foldersUpFrom(from).flatMap((above) => [joinPath(above, "src"), above])
      .filter((root) => hasHost(importPath) || root === "src" || root.endsWith("/src"));
    const folder = below.map((root) => joinPath(root, importPath)).find(hasPackage);
    if (folder) return { folder };
    if (!hasHost(importPath)) return undefined;
    const segments = importPath.split("/");
    for (let dropped = MIN_REPOSITORY_SEGMENTS; dropped <= segments.length; dropped++) {
      const ending = joinPath(...segments.slice(dropped));
      if (hasPackage(ending)) return { folder: ending, guessed: true };
    }
  }

  return (from, importPath) => {
    if (importPath.length > MAX_IMPORT_CHARS) return undefined;
    if (importPath.startsWith(".")) return { folder: joinPath(from, importPath) };
    const placed = inModule(from, importPath);
    if (placed && hasPackage(placed)) return { folder: placed };
    const standard = hasHost(importPath) ? undefined : folderOfModule(from, STANDARD_LIBRARY);
    const roots = standard ? [standard, ...vendorFolders(from)] : vendorFolders(from);
    const folder = roots.map((root) => joinPath(root, importPath)).find(hasPackage);
    if (folder) return { folder };
    if (placed) return placed.startsWith("..") || isRequired(from, importPath, placed) ? undefined : { folder: placed };
    return manifestsAbove(from).module ? undefined : withoutManifest(from, importPath);
  };

  /** Whether a folder that is not here belongs to a downloaded module, as "example.com/app/v2" does to another. */
  function isRequired(from: string, importPath: string, missing: string): boolean {
    const { module } = manifestsAbove(from);
    const names = foldersUpFrom(importPath);
    return module !== undefined && !project.hasFolder(missing) &&
      directivesOf(module).some(([verb, name]) =>
        verb === "require" && names.includes(name) && !folderOfModule(from, name)
      );
  }
}

function hasHost(importPath: string): boolean {
  return importPath.split("/", 1)[0].includes(".");
}

/** The lines of a go.mod or go.work as words. A line inside `verb ( … )` starts with that verb. */
function parseDirectives(text: string): string[][] {
  const directives: string[][] = [];
  let block: string[] = [];
  for (const line of text.split("\n")) {
    const words = (line.split("//", 1)[0].match(/"[^"]*"|[()]|[^\s()]+/g) ?? []).map((word) =>
      word.replace(/["`]/g, "").replaceAll("\\", "/")
    );
    if (words.at(-1) === "(") block = [words[0]];
    else if (words[0] === ")") block = [];
    else if (words.length > 0) directives.push([...block, ...words]);
  }
  return directives;
}
