import { MAX_TRACKED_FILES } from "../../base/limits.ts";
import { Refusal } from "../../base/refusal.ts";
import { pacer, type Work } from "../../base/work.ts";
import { type Entry, MODE } from "./object_format.ts";
import type { Objects } from "./objects.ts";

/** Follows `path` down from a tree as far as there are folders. `rest` is what remains below a file or submodule. */
export function lookUp(objects: Objects, tree: string, path: string): { entry: Entry; rest: string } | undefined {
  const names = path.split("/");
  let entry: Entry | undefined = { mode: MODE.tree, id: tree };
  while (entry?.mode === MODE.tree && names.length > 0) entry = objects.tree(entry.id).get(names.shift()!);
  return entry && { entry, rest: names.join("/") };
}

/** A tree, and its path: "" at the top, else ending in "/". */
export interface Folder {
  id: string;
  path: string;
}

/** The files, links and submodules below `start` that are inside `prefix`, but not in a folder to `skip`. */
export async function filesBelow(
  objects: Objects,
  start: Folder[],
  options: Work & { prefix: string; skip?(folder: Folder): boolean },
): Promise<Map<string, Entry>> {
  const { prefix, skip } = options;
  const pause = pacer(options);
  const files = new Map<string, Entry>();
  const pending = [...start];
  let seen = 0;
  for (let folder; (folder = pending.pop());) {
    if (!(folder.path.startsWith(prefix) || prefix.startsWith(folder.path)) || skip?.(folder)) continue;
    await pause();
    for (const [name, entry] of objects.tree(folder.id)) {
      const path = folder.path + name;
      if (entry.mode === MODE.tree) pending.push({ id: entry.id, path: `${path}/` });
      else if (path.startsWith(prefix)) files.set(path, entry);
      if (++seen > MAX_TRACKED_FILES) throw tooManyFiles();
    }
  }
  return files;
}

function tooManyFiles(): Refusal {
  return new Refusal("TOO_MANY_FILES", {
    problem: `The commit holds over ${MAX_TRACKED_FILES} files and folders here.`,
    next: "Set workingDir to the subfolder that you work in.",
  });
}
