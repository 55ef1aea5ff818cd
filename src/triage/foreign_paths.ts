// Finds the workspace's files behind the paths that a tool wrote, perhaps on another machine.
import { posix } from "node:path";

export interface LocalFiles {
  /** The workspace's absolute path. */
  root: string;
  /** The folder of the findings file, in which a tool of a subproject may have run. */
  findingsFolder: string;
  has(path: string): boolean;
}

export function isAbsolutePath(path: string): boolean {
  return /^([\\/]|[a-z]:[\\/])/i.test(path);
}

function partsOf(path: string): string[] {
  return posix.normalize(path.replaceAll("\\", "/")).split("/").filter((part) => part !== "" && part !== ".");
}

/** By the path as written. One that names no file of the workspace has no entry. */
export function localPaths(written: Iterable<string>, files: LocalFiles): Map<string, string> {
  const paths = [...new Set(written)];
  const roots = likelyRoots(paths.filter(isAbsolutePath), files);
  const local = new Map<string, string>();
  for (const path of paths) {
    const candidates = isAbsolutePath(path)
      ? belowRoot(partsOf(path), roots)
      : meaningsOfRelative(partsOf(path), files);
    const found = candidates.find(files.has);
    if (found !== undefined) local.set(path, found);
  }
  return local;
}

/**
 * For the paths that `local` lacks, the files whose paths end so, in any case. A tool that ran in a subfolder, or
 * that names only the file, leaves the rest out.
 */
export function filesEndingIn(
  written: readonly string[],
  local: ReadonlyMap<string, string>,
  files: readonly string[],
): Map<string, string[]> {
  const byName = Map.groupBy(files, (file) => folded(posix.basename(file)));
  const hasFolder = (path: string) => partsOf(path).length > 1;
  // If the tool gives whole paths, one that is missing names a file that is gone, and not its namesake.
  const givesWholePaths = [...local.keys()].some(hasFolder);
  const found = new Map<string, string[]>();
  for (const path of written) {
    const parts = partsOf(folded(path)).filter((part) => part !== "..");
    const ending = `/${parts.join("/")}`;
    const namesakes = byName.get(parts.at(-1) ?? "") ?? [];
    const same = namesakes.filter((file) => `/${folded(file)}` === ending);
    if (same.length > 0 || (givesWholePaths && hasFolder(path))) found.set(path, same);
    else found.set(path, namesakes.filter((file) => folded(file).endsWith(ending)));
  }
  return found;
}

function folded(path: string): string {
  return path.normalize().toLowerCase();
}

/**
 * How many of the paths suggest each folder as the project's root: the one below which the most of a path is a file here.
 * Going by all the paths keeps a deleted lib/index.js from passing for the index.js at the top.
 */
function likelyRoots(paths: readonly string[], files: LocalFiles): Map<string, number> {
  const votes = new Map([[partsOf(files.root).join("/"), Infinity]]);
  for (const parts of paths.map(partsOf)) {
    const depth = parts.findIndex((_, at) => files.has(parts.slice(at).join("/")));
    if (depth < 0) continue;
    const root = parts.slice(0, depth).join("/");
    votes.set(root, (votes.get(root) ?? 0) + 1);
  }
  return votes;
}

function belowRoot(parts: readonly string[], roots: ReadonlyMap<string, number>): string[] {
  let best = { depth: 0, votes: 0 };
  for (let depth = 0; depth < parts.length; depth++) {
    const votes = roots.get(parts.slice(0, depth).join("/")) ?? 0;
    if (votes > best.votes) best = { depth, votes };
  }
  return best.votes > 0 ? [parts.slice(best.depth).join("/")] : [];
}

/** From the workspace, from beside the findings file, or from a folder above the workspace. */
function meaningsOfRelative(parts: readonly string[], { root, findingsFolder }: LocalFiles): string[] {
  const meanings = [parts.join("/"), posix.join(findingsFolder, ...parts)];
  const rootParts = partsOf(root);
  for (let depth = 1; depth < parts.length; depth++) {
    const isAbove = parts.slice(0, depth).join("/") === rootParts.slice(-depth).join("/");
    if (isAbove) meanings.push(parts.slice(depth).join("/"));
  }
  return meanings;
}
