import { MAX_WALK_ENTRIES } from "../base/limits.ts";
import { isWithin } from "../base/is_within.ts";
import { Refusal } from "../base/refusal.ts";
import type { Skipped } from "../base/skip.ts";
import { oneLine } from "../base/text.ts";
import type { Work } from "../base/work.ts";
import { attributesOnDisk } from "../git/config/attributes.ts";
import { type Entry, isRegular, MODE } from "../git/objects/object_format.ts";
import type { Repository, Snapshot } from "../git/repository.ts";
import { isInDependencyFolder, likelyReasonOfName } from "./file_names.ts";
import type { Read } from "./read_content.ts";
import type { Listing } from "./walk.ts";
import { type FileStat, type WalkOptions, Workspace } from "./workspace.ts";

/** With one of these, a checkout writes other text than git stores. */
const REWRITING_ATTRIBUTES = ["filter", "ident"];

/** A project as a commit or the index holds it. It reads through `git`, which must stay open. */
export class SnapshotWorkspace extends Workspace {
  private readonly attributesOf = attributesOnDisk(this.root, this.setup.gitEnv, REWRITING_ATTRIBUTES);
  private readonly submodules: string[];

  private constructor(
    private readonly disk: Workspace,
    private readonly git: Repository,
    override readonly snapshot: Snapshot,
    private readonly files: Map<string, Entry>,
  ) {
    super(disk.setup);
    this.submodules = [...files].filter(([, { mode }]) => mode === MODE.submodule).map(([path]) => path);
  }

  static async of(disk: Workspace, git: Repository, snapshot: Snapshot, work: Work): Promise<Workspace> {
    return new SnapshotWorkspace(disk, git, snapshot, await git.filesOf(snapshot, work));
  }

  override followingLinks(): Workspace {
    return this;
  }

  override stat(path: string): FileStat | undefined {
    const entry = this.files.get(path);
    if (entry) return { kind: isRegular(entry.mode) ? "file" : "other", size: 0, mtimeMs: 0, stamp: entry.id };
    if (this.isInSubmodule(path)) return this.disk.stat(path);
    for (const known of this.files.keys()) {
      if (isWithin(known, path)) return { kind: "directory", size: 0, mtimeMs: 0, stamp: "" };
    }
    return undefined;
  }

  override read(path: string): Read | undefined {
    const entry = this.files.get(path);
    if (!entry) return this.isInSubmodule(path) ? this.disk.read(path) : undefined;
    const isRewritten = REWRITING_ATTRIBUTES.some((name) => this.attributesOf(path).get(name));
    if (isRewritten && this.git.isCheckedOut(path, entry)) return this.disk.read(path);
    return this.readFromGit(path, (maxBytes) => this.git.fileOf(path, entry, maxBytes));
  }

  override walk(target: string, { exclude = [], maxFiles = MAX_WALK_ENTRIES }: WalkOptions = {}): Promise<Listing> {
    const excludes = this.excluder(exclude);
    const listing: Listing = { files: [], skipped: [] };
    for (const path of [...this.files.keys()].filter((path) => isWithin(path, target)).sort()) {
      const reason = excludes(path) ? "excluded" : this.reasonToSkip(path);
      if (reason) listing.skipped.push({ path, reason });
      else if (listing.files.push(path) > maxFiles) throw tooManyFiles(target, maxFiles);
    }
    return Promise.resolve(listing);
  }

  private reasonToSkip(path: string): Skipped["reason"] | undefined {
    const { mode } = this.files.get(path)!;
    if (!isRegular(mode)) return mode === MODE.link ? "link" : "special";
    return isInDependencyFolder(path) ? "dependency" : likelyReasonOfName(path);
  }

  /** A snapshot holds only a submodule's commit. Its files are those that are checked out. */
  private isInSubmodule(path: string): boolean {
    return this.submodules.some((folder) => isWithin(path, folder));
  }
}

function tooManyFiles(target: string, maxFiles: number): Refusal {
  return new Refusal("TOO_MANY_FILES", {
    problem: `Git holds more than ${maxFiles} files under ${oneLine(target)}.`,
    next: 'Choose a part of the project, or list folders under "exclude" in .elenchus.json.',
  });
}
