import { join } from "node:path";
import type { Work } from "../../base/work.ts";
import { statOf } from "../../base/disk.ts";
import { type IndexEntry, readIndex } from "./index_file.ts";
import type { Layout } from "../config/layout.ts";
import { MODE } from "../objects/object_format.ts";
import type { Objects } from "../objects/objects.ts";
import { filesBelow, type Folder } from "../objects/trees.ts";
import { stagedTrees } from "./staged_trees.ts";

/** The index, as far as it concerns the workspace. Paths start at the top of the repository. */
export interface Tracked {
  entries: Map<string, IndexEntry>;
  /** The .gitattributes files outside the workspace. */
  attributeFiles: Map<string, IndexEntry>;
  /** Those whose names are not UTF-8. */
  misnamed: IndexEntry[];
  writtenAtMs: number;
}

/** The two sides of a comparison: the index, and the files of `baseTree`, both inside `prefix`. */
export async function readSides(
  layout: Layout,
  objects: Objects,
  prefix: string,
  baseTree: Folder[],
  work: Work,
): Promise<{ tracked: Tracked; base: Awaited<ReturnType<typeof filesBelow>> }> {
  const { entries, writtenAtMs } = readIndex(layout.gitDir, layout.hash);
  const tracked: Tracked = { entries: new Map(), attributeFiles: new Map(), misnamed: [], writtenAtMs };
  const collapsed = new Map<string, string>();
  for (const entry of entries) {
    if (entry.rawPath && entry.path.startsWith(prefix)) tracked.misnamed.push(entry);
    if (entry.mode === MODE.tree) collapsed.set(entry.path, entry.id);
    else if (entry.path.startsWith(prefix)) tracked.entries.set(entry.path, entry);
    else if (entry.path.endsWith(".gitattributes")) tracked.attributeFiles.set(entry.path, entry);
  }

  // A folder that a sparse index holds as one entry need not be opened, if the base has the very same one.
  const isLeftOut = ({ id, path }: Folder) =>
    collapsed.get(path) === id && !statOf(join(layout.workTree, path)) && collapsed.delete(path);
  // Nor need one that the index holds as the base has it: its entries stand for the base's.
  const staged = stagedTrees(tracked.entries.values(), layout.hash);
  const asStaged = new Set<string>();
  const skip = (folder: Folder) => {
    if (!folder.path.startsWith(prefix)) return false;
    if (staged.get(folder.path) !== folder.id) return isLeftOut(folder);
    asStaged.add(folder.path);
    return true;
  };
  const base = await filesBelow(objects, baseTree, { ...work, prefix, skip });
  for (const [path, entry] of tracked.entries) if (isInAny(path, asStaged)) base.set(path, entry);
  const differing = Array.from(collapsed, ([path, id]) => ({ id, path }));
  for (const [path, entry] of await filesBelow(objects, differing, { ...work, prefix })) {
    tracked.entries.set(path, { ...entry, path, hint: "skip-worktree" });
  }
  return { tracked, base };
}

function isInAny(path: string, folders: ReadonlySet<string>): boolean {
  for (let end = path.indexOf("/"); end >= 0; end = path.indexOf("/", end + 1)) {
    if (folders.has(path.slice(0, end + 1))) return true;
  }
  return folders.has("");
}
