import { basename, join, sep } from "node:path";
import { attempt } from "../base/attempt.ts";
import { globMatcher } from "../base/glob.ts";
import { MAX_FILE_BYTES, MAX_FILE_LINES, MAX_WALK_ENTRIES } from "../base/limits.ts";
import { readRange } from "../base/read_range.ts";
import { Refusal } from "../base/refusal.ts";
import type { SkipReason } from "../base/skip.ts";
import { oneLine } from "../base/text.ts";
import type { Work } from "../base/work.ts";
import { realPathOf, statOf } from "../base/disk.ts";
import { pathWithin } from "../base/paths.ts";
import { attributesOnDisk } from "../git/config/attributes.ts";
import { DeclaredEncodings, ENCODING_ATTRIBUTE } from "./declared_encodings.ts";
import { isSecretFile, skipReasonOfName } from "./file_names.ts";
import type { GitEnv } from "../git/config/location.ts";
import { IgnoreRules } from "../git/config/ignore_rules.ts";
import { isGenerated } from "./machine_written.ts";
import { confine, workspaceRoot } from "./paths.ts";
import { parseSettings, SETTINGS_FILE } from "./settings.ts";
import { decodeSource, type Source } from "./source.ts";
import { TextScanner } from "./text_scan.ts";
import { type Listing, Walk } from "./walk.ts";
import type { WordIndex } from "./word_index.ts";

export interface FileStat {
  kind: "file" | "directory" | "other";
  size: number;
  mtimeMs: number;
  /** Changes when the text may have: size, both change times, inode and any declared encoding. */
  stamp: string;
}

/** The path of a subfolder ends in "/". */
interface FolderEntry {
  path: string;
  skipped?: SkipReason;
}

/** Where a path really leads: inside, to nowhere or outside by a link, or to nothing. */
type Place = { real: string; relative: string } | "link" | undefined;

/** How much of a file that is too large is read, to tell source from binary. */
const SAMPLE_BYTES = 64 * 1024;

/** A project's folder. Deno's permission check does not follow links, so every access checks the real path. */
export class Workspace {
  /** Used for sizes and times only. Content is always read by a path that has just been checked. */
  private readonly folders = new Map<string, Place>();
  private declared?: DeclaredEncodings;

  private constructor(
    /** A real path. */
    readonly root: string,
    /** The data directory as "relative/path/", if it lies inside. */
    private readonly dataPrefix: string | undefined,
    private readonly gitEnv: GitEnv,
    private readonly scanner: TextScanner,
  ) {}

  /** With no `roots`, any folder may be opened. The data directory is never walked or served. */
  static open(
    workingDir: string,
    options: { roots: readonly string[]; dataDir?: string; gitEnv?: GitEnv; scanner?: TextScanner },
  ): Workspace {
    const root = workspaceRoot(workingDir, options.roots, options.gitEnv?.home);
    const dataDir = options.dataDir && (realPathOf(options.dataDir) ?? options.dataDir);
    if (dataDir && pathWithin(dataDir, root) !== undefined) {
      throw new Refusal("BAD_WORKING_DIR", {
        problem: `${oneLine(root)} belongs to the data directory of Elenchus, which is never reviewed.`,
        next: "Set workingDir to the project's folder, or start the server with another --data-dir.",
      });
    }
    const data = dataDir && pathWithin(root, dataDir);
    return new Workspace(
      root,
      data ? `${data}/` : undefined,
      options.gitEnv ?? {},
      options.scanner ?? new TextScanner(),
    );
  }

  /** The canonical relative form of a path as models send it, "." for the root. It need not exist. */
  relative(path: string): string {
    return confine(this.root, path);
  }

  /** Undefined if missing. A link that leads nowhere, or out of the workspace, is "other". */
  stat(path: string): FileStat | undefined {
    const info: (Deno.FileInfo & { ctime?: Date | null }) | "link" | undefined = this.infoOf(path);
    if (info === "link") return { kind: "other", size: 0, mtimeMs: 0, stamp: "link" };
    if (!info) return undefined;
    const mtimeMs = info.mtime?.getTime() ?? 0;
    const kind = info.isFile ? "file" : info.isDirectory ? "directory" : "other";
    const stamp = `${info.size}:${mtimeMs}:${info.ctime?.getTime()}:${info.ino}`;
    const encoding = this.encodings.onDisk(path);
    return { kind, size: info.size, mtimeMs, stamp: encoding ? `${stamp}:${encoding}` : stamp };
  }

  /** They describe the bytes beside them, so they come from the disk, even where other settings come from a base. */
  get encodings(): DeclaredEncodings {
    if (this.declared) return this.declared;
    const attributesOf = attributesOnDisk(this.root, this.gitEnv, [ENCODING_ATTRIBUTE]);
    this.declared = new DeclaredEncodings(attributesOf);
    const settings = this.read(SETTINGS_FILE);
    if (!settings || "skipped" in settings) return this.declared;
    // A mistake in the settings is refused where a review takes its terms from them.
    this.declared = attempt(() => new DeclaredEncodings(attributesOf, parseSettings(settings.text).encodings)) ??
      this.declared;
    return this.declared;
  }

  /** Undefined if missing. Ignored, minified and generated files can be read; `skipReasonOf` tells them apart. */
  read(path: string): Source | { skipped: SkipReason } | undefined {
    const found = this.locate(path);
    if (!found) return this.isBarred(path) ? { skipped: "unreadable" } : undefined;
    if (found === "link") return { skipped: "link" };
    if (this.isSecret(path) || this.isSecret(found.relative)) return { skipped: "secret-file" };
    try {
      return readSource(path, found.real, this.encodings.onDisk(path));
    } catch (error) {
      return error instanceof Deno.errors.NotFound ? undefined : { skipped: "unreadable" };
    }
  }

  /** The files of a target, sorted, and what was left out by ignore rules, name or type. */
  async walk(
    target: string,
    options: Work & { exclude?: readonly string[]; maxFiles?: number } = {},
  ): Promise<Listing> {
    const path = this.relative(target);
    const kind = this.stat(path)?.kind;
    if (kind === undefined) return { files: [], skipped: [] };
    const named = kind === "directory" ? `${path}/` : path;
    if (this.isSecret(named)) return { files: [], skipped: [{ path: named, reason: "secret-file" }] };
    if (kind === "file") return { files: [path], skipped: [] };
    if (kind === "other") {
      return { files: [], skipped: [{ path, reason: this.locate(path) === "link" ? "link" : "special" }] };
    }
    const excludes = this.excluder(options.exclude ?? []);
    const maxFiles = options.maxFiles ?? MAX_WALK_ENTRIES;
    const scope = { ...options, root: this.root, maxFiles, excludes, gitEnv: this.gitEnv };
    const listing = await new Walk(scope, path).run(IgnoreRules.at(this.root, this.gitEnv).descend(path));
    // A rule such as `dist/*` leaves the folder itself alone, yet whoever names it means what is in it.
    const allIgnored = listing.files.length === 0 && listing.skipped.some(({ reason }) => reason === "ignored");
    return allIgnored && path !== "." ? new Walk(scope, path).run(undefined) : listing;
  }

  /** All that is directly in a folder, ignored or not, sorted. Undefined for one that is secret or cannot be read. */
  list(path: string): FolderEntry[] | undefined {
    const found = this.locate(path);
    if (typeof found !== "object" || this.isSecret(`${path}/`) || this.isSecret(`${found.relative}/`)) return undefined;
    const entries = attempt(() => [...Deno.readDirSync(found.real)])?.filter(({ name }) => name !== ".git");
    return entries?.map(({ name, isDirectory, isSymlink }): FolderEntry => {
      const inner = (path === "." ? name : `${path}/${name}`) + (isDirectory ? "/" : "");
      if (this.isSecret(inner)) return { path: inner, skipped: "secret-file" };
      return isSymlink ? { path: inner, skipped: "link" } : { path: inner };
    }).sort((a, b) => a.path < b.path ? -1 : 1);
  }

  /** Which of the files that a walk lists hold a word. Only files that changed since the last scan are read. */
  async words(work: Work = {}): Promise<WordIndex> {
    return await this.scanner.words(this, await this.walk(".", work), work);
  }

  /** Calls `visit` with the unmasked text of each of these files, which a walk has just listed. */
  eachText(paths: readonly string[], work: Work, visit: (path: string, text: string) => void): Promise<void> {
    return this.scanner.eachText(this, paths, work, visit);
  }

  private excluder(patterns: readonly string[]): (path: string) => boolean {
    if (patterns.length === 0) return (path) => path === this.dataPrefix;
    const matches = globMatcher(patterns);
    // A folder goes as a whole only if nothing in it can be taken back.
    const prunes = !patterns.some((pattern) => pattern.trim().startsWith("!"));
    return (path) =>
      path === this.dataPrefix || (path.endsWith("/") ? prunes && matches(path.slice(0, -1)) : matches(path));
  }

  /** One system call for a plain file in a folder seen before, since an index asks this of every file. */
  private infoOf(path: string): Deno.FileInfo | "link" | undefined {
    const slash = path.lastIndexOf("/");
    const folder = path.slice(0, slash + 1);
    if (!this.folders.has(folder)) this.folders.set(folder, this.locate(folder));
    const parent = this.folders.get(folder);
    if (typeof parent === "object" && !path.includes("\\")) {
      const info = attempt(() => Deno.lstatSync(parent.real + sep + path.slice(slash + 1)));
      if (info?.isFile) return info;
    }
    const found = this.locate(path);
    return typeof found === "object" ? statOf(found.real) : found;
  }

  private locate(path: string): Place {
    const absolute = join(this.root, path);
    const real = realPathOf(absolute);
    if (real === undefined) return attempt(() => Deno.lstatSync(absolute))?.isSymlink ? "link" : undefined;
    const relative = pathWithin(this.root, real);
    return relative === undefined ? "link" : { real, relative };
  }

  /** A file in a folder that cannot be searched is not missing: it is source that nobody has read. */
  private isBarred(path: string): boolean {
    try {
      Deno.lstatSync(join(this.root, path));
      return false;
    } catch (error) {
      return error instanceof Deno.errors.PermissionDenied;
    }
  }

  /** The root's own name counts, so that opening `.git` or `.ssh` as the workspace gains nothing. */
  private isSecret(path: string): boolean {
    if (this.dataPrefix !== undefined && path.startsWith(this.dataPrefix)) return true;
    return isSecretFile(`${basename(this.root)}/${path}`);
  }
}

function readSource(path: string, real: string, encoding?: string): Source | { skipped: SkipReason } {
  const info = Deno.statSync(real);
  if (!info.isFile) return { skipped: "special" };
  const fits = info.size <= MAX_FILE_BYTES;
  const source = decodeSource(path, fits ? Deno.readFileSync(real) : readHead(real), encoding);
  if (!source) return { skipped: "binary" };
  if (fits && !hasTooManyLines(source.text)) return source;
  return { skipped: skipReasonOfName(path) ?? (isGenerated(path, source.text) ? "generated" : "too-large") };
}

function hasTooManyLines(text: string): boolean {
  return text.length > MAX_FILE_LINES && text.split("\n", MAX_FILE_LINES + 2).length > MAX_FILE_LINES + 1;
}

function readHead(real: string): Uint8Array {
  const file = Deno.openSync(real);
  try {
    return readRange(file, 0, SAMPLE_BYTES);
  } finally {
    file.close();
  }
}
