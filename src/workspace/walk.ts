import { join, resolve, sep } from "node:path";
import { attempt } from "../base/attempt.ts";
import { remember } from "../base/collections.ts";
import { MAX_DEPTH, MAX_WALK_ENTRIES } from "../base/limits.ts";
import { Refusal } from "../base/refusal.ts";
import type { Skipped, SkipReason } from "../base/skip.ts";
import { listSome, oneLine } from "../base/text.ts";
import { pacer, type Work } from "../base/work.ts";
import { statOf } from "../base/disk.ts";
import { pathWithin } from "../base/paths.ts";
import { isDependencyFolder, likelyReasonOfName } from "./file_names.ts";
import type { GitEnv, GitLocation } from "../git/config/location.ts";
import type { IgnoreRules } from "../git/config/ignore_rules.ts";
import type { Witnesses } from "./witnesses.ts";

export interface Listing {
  files: string[];
  skipped: Skipped[];
}

export interface WalkScope extends Work {
  root: string;
  maxFiles: number;
  /** Given a relative path, which for a folder ends in "/". */
  excludes(path: string): boolean;
  gitEnv: GitEnv;
  /** Told of all that the walk reads. */
  witnesses?: Witnesses;
}

/** The rules in a folder. One that is ignored is entered only for what git tracks in it. */
interface Rules {
  ignore: IgnoreRules;
  onlyTracked: boolean;
}

const ENTRIES_PER_PAUSE = 64;

/** One walk of a folder. It reads no file's content and follows no link. */
export class Walk {
  private readonly listing: Listing = { files: [], skipped: [] };
  private readonly pause: () => Promise<void>;
  private readonly start: string;
  /** By work tree. Read only when something there is ignored. */
  private readonly tracked = new Map<string, Promise<Set<string>>>();
  private visited = 0;

  constructor(private readonly scope: WalkScope, private readonly target: string) {
    this.pause = pacer(scope);
    this.start = target === "." ? "" : `${target}/`;
  }

  /** `ignore` holds the rules in force in the target; with none, nothing is ignored. */
  async run(ignore: IgnoreRules | undefined): Promise<Listing> {
    const entries = this.entriesOf(this.start);
    if (entries) await this.visit(this.start, entries, ignore && { ignore, onlyTracked: false });
    this.listing.files.sort();
    this.listing.skipped.sort((a, b) => a.path < b.path ? -1 : 1);
    return this.listing;
  }

  private async visit(folder: string, entries: Deno.DirEntry[], rules: Rules | undefined): Promise<void> {
    for (const [index, entry] of entries.entries()) {
      if (index % ENTRIES_PER_PAUSE === 0) await this.pause();
      if (entry.name === ".git") continue;
      const path = folder + entry.name + (entry.isDirectory ? "/" : "");
      if (entry.isDirectory && isDependencyFolder(entry.name)) {
        this.listing.skipped.push({ path, reason: "dependency" });
        continue;
      }
      const ignored = rules !== undefined && (rules.onlyTracked || rules.ignore.ignores(entry.name, entry.isDirectory));
      const hidden = ignored && !await this.isTracked(path, rules.ignore.repository);
      const reason = hidden ? "ignored" : this.reasonToSkip(path, entry);
      if (reason) this.listing.skipped.push({ path, reason });
      else if (entry.isDirectory) await this.enter(path, entry.name, rules && { ...rules, onlyTracked: ignored });
      else if (this.listing.files.push(path) > this.scope.maxFiles) throw this.tooMany(this.scope.maxFiles, "files");
    }
  }

  private async enter(folder: string, name: string, outer: Rules | undefined): Promise<void> {
    const entries = this.entriesOf(folder);
    if (!entries) return;
    if (isVirtualEnvironment(entries)) return void this.listing.skipped.push({ path: folder, reason: "dependency" });
    if (!outer) return await this.visit(folder, entries, undefined);
    const ignore = outer.ignore.enter(name, entries);
    // A submodule has rules and an index of its own.
    const onlyTracked = outer.onlyTracked && ignore.repository === outer.ignore.repository;
    await this.visit(folder, entries, { ignore, onlyTracked });
  }

  /** As in git, no ignore rule applies to what is tracked. Otherwise committed source could hide from a review. */
  private async isTracked(path: string, repository: GitLocation | undefined): Promise<boolean> {
    if (!repository) return false;
    const read = async () => {
      // Loaded on demand: a walk that meets nothing ignored has no use for git's index.
      const { trackedPaths } = await import("../git/worktree/tracked_paths.ts");
      this.scope.witnesses?.note(join(repository.gitDir, "index"));
      return withFolders(trackedPaths(repository, this.scope.gitEnv));
    };
    const tracked = await remember(this.tracked, repository.workTree, read);
    const fromTop = pathWithin(repository.workTree, resolve(this.scope.root, path)) ?? "";
    return tracked.has(fromTop) || tracked.has(fromTop.normalize());
  }

  private reasonToSkip(path: string, entry: Deno.DirEntry): SkipReason | undefined {
    if (this.scope.excludes(path)) return "excluded";
    if (entry.isSymlink) return "link";
    // A name that is not valid UTF-8 comes back damaged, and cannot be opened.
    if (entry.name.includes("\ufffd") && !statOf(join(this.scope.root, path))) return "unreadable";
    if (entry.isDirectory) {
      return path.length > MAX_DEPTH && path.split("/").length - 1 > MAX_DEPTH ? "too-deep" : undefined;
    }
    return entry.isFile ? likelyReasonOfName(path) : "special";
  }

  /** Undefined for a folder that cannot be listed, which is noted as skipped. */
  private entriesOf(folder: string): Deno.DirEntry[] | undefined {
    const dir = this.scope.root + sep + folder;
    this.scope.witnesses?.note(dir);
    const entries = attempt(() => [...Deno.readDirSync(dir)]);
    if (!entries) this.listing.skipped.push({ path: folder || "./", reason: "unreadable" });
    this.visited += entries?.length ?? 0;
    if (this.visited > MAX_WALK_ENTRIES) throw this.tooMany(MAX_WALK_ENTRIES, "files and folders");
    return entries;
  }

  private tooMany(limit: number, what: string): Refusal {
    const parts = new Set<string>();
    for (const file of this.listing.files) {
      const slash = file.indexOf("/", this.start.length);
      if (slash > 0) parts.add(oneLine(file.slice(0, slash)));
    }
    const examples = parts.size > 0 ? ` (such as ${listSome([...parts].sort(), 5)})` : "";
    return new Refusal("TOO_MANY_FILES", {
      problem: `${oneLine(join(this.scope.root, this.target))} holds more than ${limit} ${what}.`,
      next: `Choose one project or a part of it${examples}, or list folders under "exclude" in .elenchus.json.`,
    });
  }
}

function withFolders(paths: readonly string[]): Set<string> {
  const all = new Set<string>();
  for (let path of paths) {
    for (; path !== "" && !all.has(path); path = path.slice(0, Math.max(0, path.lastIndexOf("/")))) all.add(path);
  }
  return all;
}

/** A Python environment can have any name, and a folder called `venv` or `env` can be source. */
function isVirtualEnvironment(entries: readonly Deno.DirEntry[]): boolean {
  return entries.some((entry) => entry.name === "pyvenv.cfg") &&
    entries.some((entry) => entry.isDirectory && /^(?:bin|lib|scripts)$/i.test(entry.name));
}
