import { join } from "node:path";
import { MAX_DEPTH, MAX_WALK_ENTRIES } from "../base/limits.ts";
import { Refusal } from "../base/refusal.ts";
import type { Skipped, SkipReason } from "../base/skip.ts";
import { listSome, oneLine } from "../base/text.ts";
import { pacer, type Work } from "../base/work.ts";
import { attempt, statOf } from "./disk.ts";
import { isDependencyFolder, skipReasonOfName } from "./file_names.ts";
import type { IgnoreRules } from "./ignore_rules.ts";

export interface Listing {
  files: string[];
  skipped: Skipped[];
}

export interface WalkScope extends Work {
  root: string;
  maxFiles: number;
  /** Given a relative path, which for a folder ends in "/". */
  excludes(path: string): boolean;
}

const ENTRIES_PER_PAUSE = 256;

/** One walk of a folder. It reads no file's content and follows no link. */
export class Walk {
  private readonly listing: Listing = { files: [], skipped: [] };
  private readonly pause: () => Promise<void>;
  private readonly start: string;
  private visited = 0;

  constructor(private readonly scope: WalkScope, private readonly target: string) {
    this.pause = pacer(scope);
    this.start = target === "." ? "" : `${target}/`;
  }

  /** `rules` are those in force in the target; with none, nothing is ignored. */
  async run(rules: IgnoreRules | undefined): Promise<Listing> {
    const entries = this.entriesOf(this.start);
    if (entries) await this.visit(this.start, entries, rules);
    this.listing.files.sort();
    this.listing.skipped.sort((a, b) => a.path < b.path ? -1 : 1);
    return this.listing;
  }

  private async visit(folder: string, entries: Deno.DirEntry[], rules: IgnoreRules | undefined): Promise<void> {
    for (const [index, entry] of entries.entries()) {
      if (index % ENTRIES_PER_PAUSE === 0) await this.pause();
      if (entry.name === ".git") continue;
      const path = folder + entry.name + (entry.isDirectory ? "/" : "");
      const reason = this.reasonToSkip(path, entry, rules);
      if (reason) this.listing.skipped.push({ path, reason });
      else if (entry.isDirectory) await this.enter(path, entry.name, rules);
      else if (this.listing.files.push(path) > this.scope.maxFiles) throw this.tooMany(this.scope.maxFiles, "files");
    }
  }

  private async enter(folder: string, name: string, outerRules: IgnoreRules | undefined): Promise<void> {
    const entries = this.entriesOf(folder);
    if (!entries) return;
    if (isVirtualEnvironment(entries)) this.listing.skipped.push({ path: folder, reason: "dependency" });
    else await this.visit(folder, entries, outerRules?.enter(name, entries));
  }

  private reasonToSkip(path: string, entry: Deno.DirEntry, rules: IgnoreRules | undefined): SkipReason | undefined {
    if (entry.isDirectory && isDependencyFolder(entry.name)) return "dependency";
    if (rules?.ignores(entry.name, entry.isDirectory)) return "ignored";
    if (this.scope.excludes(path)) return "excluded";
    if (entry.isSymlink) return "link";
    // A name that is not valid UTF-8 comes back damaged, and cannot be opened.
    if (entry.name.includes("\ufffd") && !statOf(join(this.scope.root, path))) return "unreadable";
    if (entry.isDirectory) return path.split("/").length - 1 > MAX_DEPTH ? "too-deep" : undefined;
    return entry.isFile ? skipReasonOfName(path) : "special";
  }

  /** Undefined for a folder that cannot be listed, which is noted as skipped. */
  private entriesOf(folder: string): Deno.DirEntry[] | undefined {
    const entries = attempt(() => [...Deno.readDirSync(join(this.scope.root, folder))]);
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

/** A Python environment can have any name, and a folder called `venv` or `env` can be source. */
function isVirtualEnvironment(entries: readonly Deno.DirEntry[]): boolean {
  return entries.some((entry) => entry.name === "pyvenv.cfg") &&
    entries.some((entry) => entry.isDirectory && /^(?:bin|lib|scripts)$/i.test(entry.name));
}
