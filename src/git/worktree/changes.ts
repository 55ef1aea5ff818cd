// The work tree against a commit: what `git add -A` and then `git diff --cached -M COMMIT` would list.
import { join } from "node:path";
import { MAX_FILE_BYTES } from "../../base/limits.ts";
import { Refusal } from "../../base/refusal.ts";
import { pacer, type Work } from "../../base/work.ts";
import type { IndexEntry } from "./index_file.ts";
import { checkoutAt, isOn, type Layout, layoutOf } from "../config/layout.ts";
import { quoted } from "../io/errors.ts";
import { type Entry, isRegular, MODE } from "../objects/object_format.ts";
import type { Objects } from "../objects/objects.ts";
import { type Folder, lookUp } from "../objects/trees.ts";
import { Refs } from "../refs/refs.ts";
import { byPath, findRenames, type Version } from "./renames.ts";
import { filesOfSnapshot, type Snapshot } from "./snapshot.ts";
import { readSides } from "./tracked.ts";
import { WorkFiles } from "./work_files.ts";
import { listWorkTree, type Presence } from "./work_tree.ts";

export interface Change {
  path: string;
  status: "added" | "modified" | "deleted" | "renamed";
  from?: string;
}

/** A change with its two sides, which can be read for as long as the repository is open. */
export interface Difference extends Change {
  before?: Version;
  after?: Version;
}

/** Paths start at the top of the repository. */
export interface Comparison {
  differences: Difference[];
  /** The tracked submodules, each with the commit that the base has for it. */
  submodules: { path: string; baseCommit?: string }[];
}

const PROGRESS_STEP = 1000;

/** With no `commit`, everything is added. */
export async function compareWorkTree(
  layout: Layout,
  objects: Objects,
  { prefix, commit }: { prefix: string; commit?: string },
  work: Work,
): Promise<Comparison> {
  const baseTree = commit === undefined ? [] : [{ id: objects.commit(commit).tree, path: "" }];
  const { tracked, base } = await readSides(layout, objects, prefix, baseTree, work);
  work.foresee?.([...tracked.entries.keys()].filter((path) => tracked.entries.get(path)!.id !== base.get(path)?.id));
  const present = await listWorkTree(layout, prefix, tracked, work);
  const files = new WorkFiles(layout, objects, tracked, work);

  for (const entry of tracked.misnamed) {
    const isOnDisk = present.has(entry.path) && isRegular(entry.mode) && !entry.hint;
    if (isOnDisk && !await files.isAsStaged(entry)) throw editedUnderRawName(entry.path);
  }

  const currentVersion = (path: string): Version | undefined => {
    const staged = tracked.entries.get(path);
    const presence = present.get(path);
    if (staged && standsForFile(layout, staged, presence)) {
      return { ...storedVersion(objects, path, staged), isStaged: true };
    }
    if (presence === "repository") return checkoutVersion(layout, path, staged);
    return presence && fileVersion(files, path, base.get(path)?.id);
  };

  const paths = new Set(base.keys());
  for (const side of [tracked.entries, present]) for (const path of side.keys()) paths.add(path);
  const differences = await compareVersions(objects, { base, paths, currentVersion }, work);
  const renames = new Map(differences.map(({ path, from }) => [path, from]));
  const submodules = [...tracked.entries.values()].filter(({ mode }) => mode === MODE.submodule)
    .filter(({ path }) => present.get(path) === "repository")
    .map(({ path }) => ({ path, baseCommit: submoduleCommit(base.get(renames.get(path) ?? path)) }));
  return { differences, submodules };
}

/** The same for what git holds in place of the work tree. Of a submodule, that is only its commit. */
export async function compareSnapshot(
  layout: Layout,
  objects: Objects,
  { prefix, commit, snapshot }: { prefix: string; commit?: string; snapshot: Snapshot },
  work: Work,
): Promise<Comparison> {
  const treeOf = (id: string) => objects.commit(id).tree;
  const trees = commit !== undefined && "commit" in snapshot ? [treeOf(commit), treeOf(snapshot.commit)] : undefined;
  // A folder that two commits share need not be opened.
  const skip = ({ id, path }: Folder) =>
    trees?.every((tree) => (path ? lookUp(objects, tree, path.slice(0, -1))?.entry.id : tree) === id) ?? false;
  const filesOf = (side: Snapshot) => filesOfSnapshot(layout, objects, { snapshot: side, prefix, skip }, work);
  const base = commit === undefined ? new Map<string, Entry>() : await filesOf({ commit });
  const files = await filesOf(snapshot);
  const currentVersion = (path: string) => files.has(path) ? storedVersion(objects, path, files.get(path)!) : undefined;
  const paths = new Set([...base.keys(), ...files.keys()]);
  return { differences: await compareVersions(objects, { base, paths, currentVersion }, work), submodules: [] };
}

interface Sides {
  base: ReadonlyMap<string, Entry>;
  /** Those of both sides. */
  paths: ReadonlySet<string>;
  currentVersion(path: string): Version | undefined;
}

async function compareVersions(
  objects: Objects,
  { base, paths, currentVersion }: Sides,
  work: Work,
): Promise<Difference[]> {
  const pause = pacer(work);
  const baseVersion = (path: string) => storedVersion(objects, path, base.get(path)!);
  const [added, deleted]: Version[][] = [[], []];
  const differences: Difference[] = [];
  let done = 0;
  for (const path of paths) {
    await pause();
    if (++done % PROGRESS_STEP === 0) work.progress?.(done, paths.size, "Comparing files with git");
    const before = base.get(path);
    const after = currentVersion(path);
    if (before && !after) deleted.push(baseVersion(path));
    else if (after && !before) added.push(after);
    else if (after && before && (after.mode !== before.mode || await after.id() !== before.id)) {
      differences.push({ path, status: "modified", before: baseVersion(path), after });
    }
  }

  const renames = await findRenames(deleted.sort(byPath), added.sort(byPath), work);
  const moved = new Set(renames.values());
  for (const before of deleted) {
    if (!moved.has(before.path)) differences.push({ path: before.path, status: "deleted", before });
  }
  for (const after of added) {
    const { path } = after;
    const from = renames.get(path);
    if (from === undefined) differences.push({ path, status: "added", after });
    else differences.push({ path, status: "renamed", from, before: baseVersion(from), after });
  }
  return differences;
}

/** Whether the index is taken at its word, whatever is on the disk. */
function standsForFile(layout: Layout, { hint, rawPath }: IndexEntry, presence?: Presence): boolean {
  if (hint !== "skip-worktree") return hint !== undefined || (rawPath !== undefined && presence !== undefined);
  // A file that a sparse checkout left out counts again once it is back.
  return !presence || !isOn(layout, "core.sparseCheckout");
}

function editedUnderRawName(path: string): Refusal {
  return new Refusal("GIT_UNREADABLE", {
    problem: `${
      quoted(path)
    } is not as it is staged, and a file whose name is not UTF-8 can be reviewed only from git.`,
    next: "Run `git add -u`, or give the file a UTF-8 name, then repeat the call.",
  });
}

function storedVersion(objects: Objects, path: string, { mode, id }: Entry): Version {
  const content = () => {
    try {
      return objects.blob(id, MAX_FILE_BYTES);
    } catch (error) {
      if (error instanceof Refusal && error.code === "TOO_LARGE") return undefined;
      throw error;
    }
  };
  return { path, mode, id: () => Promise.resolve(id), content };
}

/** Of a file that its folder lists. One that cannot then be found, as by a name that is not UTF-8, is still there. */
function fileVersion(files: WorkFiles, path: string, baseId?: string): Version {
  const file = files.stat(path);
  if (!file) return { path, mode: MODE.file, id: () => Promise.resolve(undefined), content: () => undefined };
  const id = async () => files.knownId(file) ?? await files.hash(file, baseId);
  return { path, mode: file.mode, id, content: () => files.content(file) };
}

/** A nested repository stands for its HEAD, and a submodule that is not checked out for the staged commit. */
function checkoutVersion(layout: Layout, path: string, staged?: Entry): Version {
  const location = checkoutAt(join(layout.workTree, path));
  const id = () => Promise.resolve(location ? new Refs(layoutOf(location, layout.env)).follow("HEAD").id : staged?.id);
  return { path, mode: MODE.submodule, id, content: () => undefined };
}

function submoduleCommit(entry?: Entry): string | undefined {
  return entry?.mode === MODE.submodule ? entry.id : undefined;
}
