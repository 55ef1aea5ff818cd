import { dirname, join, resolve } from "node:path";
import { MAX_FILE_BYTES } from "../base/limits.ts";
import { Refusal } from "../base/refusal.ts";
import type { Work } from "../base/work.ts";
import { realPathOf } from "../base/disk.ts";
import { pathWithin } from "../base/paths.ts";
import type { GitEnv } from "./config/location.ts";
import { type Change, compareWorkTree } from "./worktree/changes.ts";
import { beyondShallowClone, quoted, tooLarge } from "./io/errors.ts";
import { History } from "./objects/history.ts";
import { checkoutAt, type Layout, layoutOf } from "./config/layout.ts";
import { MODE } from "./objects/object_format.ts";
import { Objects } from "./objects/objects.ts";
import { Refs } from "./refs/refs.ts";
import { byPath } from "./worktree/renames.ts";
import { BRANCHES, resolveRevision, type RevisionScope } from "./refs/revision.ts";
import { lookUp } from "./objects/trees.ts";
import { gitSpelling } from "./worktree/work_tree.ts";

export type { Change };

const USUAL_BASES = ["main", "master", "trunk", "develop"];

/** A git repository as one workspace sees it: read-only, with every path relative to the workspace and inside it. */
export class Repository {
  readonly #layout: Layout;
  /** From the top of the repository to the workspace: "" or "a/b/". */
  readonly #prefix: string;
  readonly #objects: Objects;

  private constructor(layout: Layout, prefix: string) {
    this.#layout = layout;
    this.#prefix = prefix;
    this.#objects = new Objects(layout.commonDir, layout.hash);
  }

  /** Undefined: `dir` is in no repository. */
  static open(dir: string, env: GitEnv): Repository | undefined {
    const root = realPathOf(dir) ?? resolve(dir);
    for (let folder = root;; folder = dirname(folder)) {
      const location = checkoutAt(folder);
      if (location) {
        const layout = layoutOf(location, env);
        return new Repository(layout, folder === root ? "" : `${gitSpelling(layout, pathWithin(folder, root)!)}/`);
      }
      if (dirname(folder) === folder) return undefined;
    }
  }

  /** There is no commit on a new branch, and no branch when HEAD is detached. */
  head(): { commit?: string; branch?: string } {
    const { name, id } = new Refs(this.#layout).follow("HEAD");
    return { ...(id && { commit: id }), ...(name.startsWith(BRANCHES) && { branch: name.slice(BRANCHES.length) }) };
  }

  /** The id of the commit that `ref` names. */
  resolve(ref: string): string {
    return resolveRevision(this.#scope(), ref.trim());
  }

  /** The best common ancestor of `ref` and HEAD. */
  async mergeBase(ref: string, work?: Work): Promise<string> {
    const scope = this.#scope();
    const base = await scope.history.mergeBase(
      resolveRevision(scope, ref.trim()),
      resolveRevision(scope, "HEAD"),
      work,
    );
    if (base) return base;
    if (scope.history.isShallow) throw beyondShallowClone(`the commit where HEAD and ${quoted(ref)} meet`);
    throw new Refusal("GIT_NO_MERGE_BASE", {
      problem: `HEAD and ${quoted(ref)} share no history.`,
      next: "Give the branch that this one was made from, or review without a git ref.",
    });
  }

  /** The branch that work is most likely merged into. */
  defaultBase(): string | undefined {
    const refs = new Refs(this.#layout);
    const usual = USUAL_BASES.flatMap((name) => [`refs/remotes/origin/${name}`, BRANCHES + name]);
    for (const candidate of ["refs/remotes/origin/HEAD", ...usual]) {
      const { name, id } = refs.follow(candidate);
      if (!id) continue;
      const short = name.replace(/^refs\/(heads|remotes)\//, "");
      // A tag of the same name would win over the short form.
      return refs.find(short)?.name === name ? short : name;
    }
    return undefined;
  }

  /** The work tree against `commit`, sorted by path. A submodule that is checked out is listed by its changed files. */
  changesSince(commit: string, work: Work = {}): Promise<Change[]> {
    return this.#changesSince(commit, work);
  }

  /** The bytes that git stores for a file. Undefined: the commit has no file there. */
  readFile(commit: string, path: string): Uint8Array | undefined {
    const found = lookUp(this.#objects, this.#objects.commit(commit).tree, this.#prefix + path);
    if (!found || found.entry.mode === MODE.tree) return undefined;
    const { entry, rest } = found;
    if (entry.mode !== MODE.submodule) return rest ? undefined : this.#blob(entry.id, path);
    if (rest === "" || rest.length >= path.length) return undefined;

    const folder = path.slice(0, -rest.length - 1);
    const submodule = this.#submodule(folder, entry.id);
    if (!submodule) throw missingSubmodule(folder, "is not checked out", "git submodule update --init --recursive");
    try {
      return submodule.readFile(entry.id, rest);
    } finally {
      submodule.close();
    }
  }

  close(): void {
    this.#objects.close();
  }

  async #changesSince(commit: string | undefined, work: Work): Promise<Change[]> {
    const prefix = this.#prefix;
    const comparison = await compareWorkTree(this.#layout, this.#objects, { prefix, commit }, work);
    let changes = comparison.changes.map((change) => withPaths(change, (path) => path.slice(prefix.length)));
    for (const { path, baseCommit } of comparison.submodules) {
      const folder = path.slice(prefix.length);
      const inner = await this.#changesInSubmodule(folder, baseCommit, work);
      if (inner.length === 0) continue;
      // Its files say more than its new commit id does, but a move or a file that it replaced must still show.
      const isImplied = (change: Change) =>
        change.path === folder && change.status === (baseCommit ? "modified" : "added");
      changes = [...changes.filter((change) => !isImplied(change)), ...inner];
    }
    return changes.sort(byPath);
  }

  async #changesInSubmodule(folder: string, commit: string | undefined, work: Work): Promise<Change[]> {
    const submodule = this.#submodule(folder, commit);
    if (!submodule) return [];
    try {
      const changes = await submodule.#changesSince(commit, work);
      return changes.map((change) => withPaths(change, (path) => `${folder}/${path}`));
    } finally {
      submodule.close();
    }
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

  #blob(id: string, path: string): Uint8Array {
    try {
      // A copy, since the original may be in the cache.
      return this.#objects.blob(id, MAX_FILE_BYTES).slice();
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== "TOO_LARGE") throw error;
      throw tooLarge(`The committed version of ${quoted(path)}`, MAX_FILE_BYTES);
    }
  }

  #scope(): RevisionScope {
    const layout = this.#layout;
    const objects = this.#objects;
    return { layout, objects, refs: new Refs(layout), history: new History(objects, layout.commonDir) };
  }
}

function withPaths(change: Change, convert: (path: string) => string): Change {
  return { ...change, path: convert(change.path), ...(change.from && { from: convert(change.from) }) };
}

function missingSubmodule(folder: string, fault: string, command: string): Refusal {
  return new Refusal("GIT_OBJECT_MISSING", {
    problem: `The submodule ${quoted(folder)} ${fault}, so its files at the base cannot be read.`,
    next: `Run \`${command}\`, then repeat the call.`,
  });
}
