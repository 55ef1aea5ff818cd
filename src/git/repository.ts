import { dirname, join, resolve } from "node:path";
import { attempt } from "../base/attempt.ts";
import { decode, REPLACEMENT } from "../base/encoding.ts";
import { MAX_FILE_BYTES } from "../base/limits.ts";
import { Refusal } from "../base/refusal.ts";
import { pacer, type Work } from "../base/work.ts";
import { realPathOf } from "../base/disk.ts";
import { pathWithin } from "../base/paths.ts";
import type { GitEnv } from "./config/location.ts";
import { Attributes, type AttributeValues } from "./config/attributes.ts";
import { type DetailedChange, detailedChange, plainChange } from "./worktree/change_details.ts";
import { type Change, compareSnapshot, compareWorkTree, type Difference } from "./worktree/changes.ts";
import { type IndexEntry, mayHaveFlaggedEntries, readIndex } from "./worktree/index_file.ts";
import { filesOfSnapshot, type Snapshot } from "./worktree/snapshot.ts";
import { looksUntouched } from "./worktree/work_files.ts";
import { beyondShallowClone, missingSubmodule, quoted, tooLarge } from "./io/errors.ts";
import { History } from "./objects/history.ts";
import { checkoutAt, isOn, type Layout, layoutOf } from "./config/layout.ts";
import { type Entry, isRegular, MODE, parseMessage } from "./objects/object_format.ts";
import { Objects } from "./objects/objects.ts";
import { defaultBase, newerCopyOf } from "./refs/base_branches.ts";
import { refuserOfReplaced } from "./replacements.ts";
import { refuseOtherPlaces } from "./config/places.ts";
import { Refs } from "./refs/refs.ts";
import { byPath } from "./worktree/renames.ts";
import { BRANCHES, resolveRevision, resolveTips, type RevisionScope } from "./refs/revision.ts";
import { SideRefs } from "./side_refs.ts";
import { lookUp } from "./objects/trees.ts";
import { gitSpelling } from "./worktree/work_tree.ts";

export type { Change, DetailedChange, Snapshot };

/** What git holds at a path. A link's bytes are its target, and a submodule has none. */
export interface StoredFile extends Entry {
  bytes: Uint8Array;
}

/** What is compared with a commit, and what is told of each difference. With no snapshot, it is the work tree. */
interface Question<T> {
  snapshot?: Snapshot;
  describe(difference: Difference): T | Promise<T>;
  work: Work;
}

/** A git repository as one workspace sees it: read-only, with every path relative to the workspace and inside it. */
export class Repository {
  readonly side: SideRefs;
  readonly #layout: Layout;
  readonly #prefix: string;
  readonly #objects: Objects;
  #index?: Map<string, IndexEntry>;

  private constructor(layout: Layout, prefix: string) {
    this.#layout = layout;
    this.#prefix = prefix;
    let refuseReplaced: (id: string) => void;
    this.#objects = new Objects(
      layout.commonDir,
      layout.hash,
      (id) => (refuseReplaced ??= refuserOfReplaced(layout))(id),
    );
    this.side = new SideRefs(layout, this.#objects);
  }

  /** Undefined: `dir` is in no repository. */
  static open(dir: string, env: GitEnv): Repository | undefined {
    const root = realPathOf(dir) ?? resolve(dir);
    for (let folder = root;; folder = dirname(folder)) {
      const location = checkoutAt(folder);
      if (location || dirname(folder) === folder) refuseOtherPlaces(root, location, env);
      if (location) {
        const layout = layoutOf(location, env);
        return new Repository(layout, folder === root ? "" : `${gitSpelling(layout, pathWithin(folder, root)!)}/`);
      }
      if (dirname(folder) === folder) return undefined;
    }
  }

  /** From the top of the repository to the workspace: "" or "a/b/". */
  get folder(): string {
    return this.#prefix;
  }

  /** There is no commit on a new branch, and no branch when HEAD is detached. */
  head(): { commit?: string; branch?: string } {
    const { name, id } = new Refs(this.#layout).follow("HEAD");
    return { ...(id && { commit: id }), ...(name.startsWith(BRANCHES) && { branch: name.slice(BRANCHES.length) }) };
  }

  formerTips(): string[] {
    return new Refs(this.#layout).formerTips();
  }

  get isShallow(): boolean {
    return this.#scope().history.isShallow;
  }

  /** The URLs of the remotes that a clone or a fork is usually made from. */
  get remoteUrls(): string[] {
    return ["origin", "upstream"].flatMap((name) => this.#layout.config.get(`remote.${name}.url`) ?? []);
  }

  hasCommit(id: string): boolean {
    return attempt(() => this.#objects.commit(id)) !== undefined;
  }

  /** An ancestor of `start`, by default HEAD, that stands for the history. */
  anchorOf(start = this.head().commit): string | undefined {
    if (!start || start === this.#objects.emptyCommit) return undefined;
    // Clones must agree on it, whatever one of them replaces.
    const objects = new Objects(this.#layout.commonDir, this.#layout.hash);
    try {
      return new History(objects, this.#layout.commonDir).anchorOf(start);
    } finally {
      objects.close();
    }
  }

  /** The commits that `tip` has and `base` lacks, oldest first. */
  commitsSince(base: string, work?: Work, tip = "HEAD"): Promise<string[]> {
    const scope = this.#scope();
    return scope.history.since(base, resolveRevision(scope, tip), work);
  }

  /** The id of the commit that `ref` names. */
  resolve(ref: string): string {
    return resolveRevision(this.#scope(), ref.trim());
  }

  /** The best common ancestor of `ref` and `tip`: by default HEAD, with any commit that is being merged into it. */
  async mergeBase(ref: string, work?: Work, tip?: string): Promise<string> {
    const scope = this.#scope();
    const commit = resolveRevision(scope, ref.trim());
    const tips = resolveTips(scope, tip);
    if (tips[0] === this.#objects.emptyCommit) return tips[0];
    const base = await scope.history.mergeBase(commit, tips, work);
    if (base) return base;
    const both = `${tip ?? "HEAD"} and ${quoted(ref)}`;
    if (scope.history.isShallow) throw beyondShallowClone(`the commit where ${both} meet`);
    throw new Refusal("GIT_NO_MERGE_BASE", {
      problem: `${both} share no history.`,
      next: "Give the branch that this one was made from, or review without a git ref.",
    });
  }

  /** The branch that work is most likely merged into. */
  defaultBase(): string | undefined {
    return defaultBase(this.#scope());
  }

  /** The tag or local branch that git takes `ref` for, if a remote's branch of that name is at another commit. */
  shadowOfRemote(ref: string): string | undefined {
    const { refs } = this.#scope();
    const [taken, remote] = [refs.find(ref), refs.find(`refs/remotes/${ref}`)];
    if (!taken || !remote || !ref.includes("/")) return undefined;
    return this.resolve(taken.name) === remote.id ? undefined : taken.name;
  }

  /** A remote's copy of the branch `ref` that meets `tip` later than at `mergeBase`, if there is one. */
  newerCopyOf(ref: string, mergeBase: string, work?: Work, tip?: string): Promise<string | undefined> {
    return newerCopyOf(this.#scope(), { ref: ref.trim(), tip, mergeBase }, work);
  }

  /** The messages of the commits that HEAD has and `base` lacks, oldest first. Merges are left out. */
  async messagesSince(base: string, work?: Work): Promise<string[]> {
    const commits = await this.commitsSince(base, work);
    return commits.filter((id) => this.#objects.commit(id).parents.length <= 1)
      .map((id) => parseMessage(this.#objects.read(id).content));
  }

  /** The work tree against `commit`, sorted by path. A submodule that is checked out lists its changed files too. */
  changesSince(commit: string, work: Work = {}): Promise<Change[]> {
    return this.#compare(commit, { describe: plainChange, work });
  }

  /** The same, with modes and line ends, for the work tree or for a snapshot. */
  detailedChangesSince(commit: string, snapshot: Snapshot | undefined, work: Work): Promise<DetailedChange[]> {
    return this.#compare(commit, { snapshot, describe: detailedChange, work });
  }

  /** Git's id for what each of these paths holds, of whatever kind, in the work tree or in a snapshot. */
  async idsOf(paths: readonly string[], snapshot: Snapshot | undefined, work: Work): Promise<Map<string, string>> {
    const wanted = new Set(paths);
    const describe = async ({ path, after }: Difference) => ({
      path,
      id: wanted.has(path) ? await after?.id() : undefined,
    });
    const found = await this.#compare(undefined, { snapshot, describe, work });
    return new Map(found.flatMap(({ path, id }) => id ? [[path, id]] : []));
  }

  async filesOf(snapshot: Snapshot, work: Work): Promise<Map<string, Entry>> {
    const prefix = this.#prefix;
    const files = await filesOfSnapshot(this.#layout, this.#objects, { snapshot, prefix }, work);
    return prefix ? new Map([...files].map(([path, entry]) => [path.slice(prefix.length), entry])) : files;
  }

  /** Undefined: the commit has nothing there, or a folder. */
  fileAt(commit: string, path: string, maxBytes = MAX_FILE_BYTES): StoredFile | undefined {
    const found = lookUp(this.#objects, this.#objects.commit(commit).tree, this.#prefix + path);
    if (!found || found.entry.mode === MODE.tree) return undefined;
    const { entry, rest } = found;
    if (rest === "") return this.fileOf(path, entry, maxBytes);
    if (entry.mode !== MODE.submodule || rest.length >= path.length) return undefined;

    const folder = path.slice(0, -rest.length - 1);
    const submodule = this.#submodule(folder, entry.id);
    if (!submodule) throw missingSubmodule(folder, "is not checked out", "git submodule update --init --recursive");
    try {
      return submodule.fileAt(entry.id, rest, maxBytes);
    } finally {
      submodule.close();
    }
  }

  /** The bytes of a regular file of this repository itself: not a link, nor anything in a submodule. */
  ownFileAt(commit: string, path: string): Uint8Array | undefined {
    const found = lookUp(this.#objects, this.#objects.commit(commit).tree, this.#prefix + path);
    return found?.rest === "" && isRegular(found.entry.mode)
      ? this.fileOf(path, found.entry, MAX_FILE_BYTES).bytes
      : undefined;
  }

  fileOf(path: string, { mode, id }: Entry, maxBytes: number): StoredFile {
    if (mode === MODE.submodule) return { mode, id, bytes: new Uint8Array() };
    try {
      // A copy, since the original may be in the cache.
      return { mode, id, bytes: this.#objects.blob(id, maxBytes).slice() };
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== "TOO_LARGE") throw error;
      throw tooLarge(`The committed version of ${quoted(path)}`, maxBytes);
    }
  }

  /** These attributes of each path, by the .gitattributes files of a commit. */
  attributesAt(commit: string, names: readonly string[]): (path: string) => AttributeValues {
    const { tree } = this.#objects.commit(commit);
    const attributes = new Attributes(this.#layout, names, (path) => {
      const found = lookUp(this.#objects, tree, path);
      // A partial clone may lack the file, which then gives nothing.
      const blob = found?.rest === "" && isRegular(found.entry.mode) ? this.#objects.find(found.entry.id) : undefined;
      return blob && decode(blob.content).text;
    });
    return (path) => attributes.of(this.#prefix + path);
  }

  /** The index's entry. One in a folder that a sparse index has collapsed is found too. */
  stagedEntry(path: string): IndexEntry | undefined {
    const { gitDir, hash } = this.#layout;
    const index = this.#index ??= new Map(readIndex(gitDir, hash).entries.map((entry) => [entry.path, entry]));
    const fromTop = this.#prefix + path;
    if (index.has(fromTop)) return index.get(fromTop);
    for (let end = fromTop.lastIndexOf("/"); end > 0; end = fromTop.lastIndexOf("/", end - 1)) {
      const folder = index.get(fromTop.slice(0, end + 1));
      const found = folder && lookUp(this.#objects, folder.id, fromTop.slice(end + 1));
      if (found?.rest === "" && found.entry.mode !== MODE.tree) {
        return { ...found.entry, path: fromTop, hint: "skip-worktree" };
      }
    }
    return undefined;
  }

  /** Whether a file that cannot be found on disk is not deleted, because the index stands for it. */
  isLeftOut(path: string): boolean {
    if (path.includes(REPLACEMENT)) return this.stagedEntry(path) !== undefined;
    // Reading a large index for each missing file would be slow, and most cannot hold such an entry.
    const mayBe = isOn(this.#layout, "core.sparseCheckout") || mayHaveFlaggedEntries(this.#layout.gitDir);
    return mayBe && this.stagedEntry(path)?.hint === "skip-worktree";
  }

  /** Whether the file on disk is, by git's own last look at it, a checkout of this entry. */
  isCheckedOut(path: string, { id, mode }: Entry): boolean {
    const staged = this.stagedEntry(path);
    const info = attempt(() => Deno.lstatSync(join(this.#layout.workTree, this.#prefix + path)));
    return staged?.id === id && info !== undefined && looksUntouched({ path, mode, info }, staged);
  }

  /** The commit that a submodule or nested repository is at: its HEAD, or the staged one if it is not checked out. */
  submoduleCommit(folder: string): string | undefined {
    const checkedOut = this.#submodule(folder);
    if (checkedOut) return checkedOut.head().commit;
    const staged = this.stagedEntry(folder);
    return staged?.mode === MODE.submodule ? staged.id : undefined;
  }

  close(): void {
    this.#objects.close();
  }

  /** `folder` leads from the workspace to this repository, if it is a submodule. */
  async #compare<T extends { path: string }>(
    commit: string | undefined,
    question: Question<T>,
    folder = "",
  ): Promise<T[]> {
    const { snapshot, describe, work } = question;
    const prefix = this.#prefix;
    const fromWorkspace = (path: string) => folder + path.slice(prefix.length);
    const foresee = work.foresee && ((paths: readonly string[]) => work.foresee!(paths.map(fromWorkspace)));
    const { differences, submodules } = snapshot
      ? await compareSnapshot(this.#layout, this.#objects, { prefix, commit, snapshot }, work)
      : await compareWorkTree(this.#layout, this.#objects, { prefix, commit }, { ...work, foresee });
    const pause = pacer(work);
    let answers: T[] = [];
    for (const difference of differences) {
      await pause();
      answers.push(await describe(withPaths(difference, fromWorkspace)));
    }
    for (const { path, baseCommit } of submodules) {
      const inner = path.slice(prefix.length);
      const submodule = this.#submodule(inner, baseCommit);
      if (!submodule) continue;
      try {
        answers = answers.concat(await submodule.#compare(baseCommit, question, `${folder}${inner}/`));
      } finally {
        submodule.close();
      }
    }
    return answers.sort(byPath);
  }

  /** Undefined: it is not checked out. */
  #submodule(folder: string, neededCommit?: string): Repository | undefined {
    const dir = join(this.#layout.workTree, this.#prefix + folder);
    // A link in its place could lead to any repository on the disk.
    const location = realPathOf(dir)?.normalize() === dir.normalize() ? checkoutAt(dir) : undefined;
    if (!location) return undefined;
    const submodule = new Repository(layoutOf(location, this.#layout.env), "");
    if (neededCommit === undefined || submodule.#objects.find(neededCommit)) return submodule;
    submodule.close();
    throw missingSubmodule(
      folder,
      `lacks commit ${neededCommit}`,
      `git -C ${quoted(folder)} fetch origin ${neededCommit}`,
    );
  }

  #scope(): RevisionScope {
    const layout = this.#layout;
    const objects = this.#objects;
    return { layout, objects, refs: new Refs(layout), history: new History(objects, layout.commonDir) };
  }
}

function withPaths(change: Difference, convert: (path: string) => string): Difference {
  return { ...change, path: convert(change.path), ...(change.from && { from: convert(change.from) }) };
}
