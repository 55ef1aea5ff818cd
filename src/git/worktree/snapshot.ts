// What git holds in place of the work tree: the files of a commit, or of the index.
import { dirname, resolve } from "node:path";
import { realPathOf } from "../../base/disk.ts";
import type { Work } from "../../base/work.ts";
import type { Layout } from "../config/layout.ts";
import { quoted, unusableSetting } from "../io/errors.ts";
import { type Entry, MODE } from "../objects/object_format.ts";
import type { Objects } from "../objects/objects.ts";
import { filesBelow, type Folder } from "../objects/trees.ts";
import { readIndex } from "./index_file.ts";

export type Snapshot = { commit: string } | { staged: true };

/** The files, links and submodules inside `prefix`, by their paths from the top of the repository. */
export async function filesOfSnapshot(
  layout: Layout,
  objects: Objects,
  { snapshot, prefix, skip }: { snapshot: Snapshot; prefix: string; skip?(folder: Folder): boolean },
  work: Work,
): Promise<Map<string, Entry>> {
  if ("commit" in snapshot) {
    return await filesBelow(objects, [{ id: objects.commit(snapshot.commit).tree, path: "" }], {
      ...work,
      prefix,
      skip,
    });
  }
  const { entries } = readIndex(layout.gitDir, layout.hash, indexOfHook(layout));
  const collapsed: Folder[] = entries.filter(({ mode }) => mode === MODE.tree);
  const files = await filesBelow(objects, collapsed, { ...work, prefix });
  for (const entry of entries) {
    // One in a conflict, or added with `git add -N`, has no content that a commit would take.
    if (entry.mode !== MODE.tree && entry.stat && entry.path.startsWith(prefix)) files.set(entry.path, entry);
  }
  return files;
}

/** `git commit -a` and `git commit PATH` stage into a temporary index, which they name to their hooks. */
function indexOfHook({ env, workTree, gitDir }: Layout): string | undefined {
  if (!env.indexFile) return undefined;
  const named = resolve(workTree, env.indexFile);
  if (realPathOf(dirname(named)) === gitDir) return named;
  throw unusableSetting(`GIT_INDEX_FILE names ${quoted(named)}, outside this repository's git directory`, "Unset it");
}
