import { basename, join, posix } from "node:path";
import { attempt } from "../base/attempt.ts";
import { remember } from "../base/collections.ts";
import { globMatcher } from "../base/glob.ts";
import { MAX_WALK_ENTRIES } from "../base/limits.ts";
import { Refusal } from "../base/refusal.ts";
import type { SkipReason } from "../base/skip.ts";
import { oneLine } from "../base/text.ts";
import type { Work } from "../base/work.ts";
import { realPathOf } from "../base/disk.ts";
import { pathWithin, withSlashes } from "../base/paths.ts";
import { attributesOnDisk } from "../git/config/attributes.ts";
import { DeclaredEncodings, ENCODING_ATTRIBUTE } from "./declared_encodings.ts";
import { isInGitFolder, isNamedLikeKey, isSecretFile } from "./file_names.ts";
import type { GitEnv } from "../git/config/location.ts";
import { IgnoreRules } from "../git/config/ignore_rules.ts";
import { Repository, type Snapshot, type StoredFile } from "../git/repository.ts";
import { KnownSecrets } from "../secrets/known.ts";
import { confine, workspaceRoot } from "./paths.ts";
import { type Place, Places } from "./places.ts";
import { parseSettings, SETTINGS_FILE } from "./settings.ts";
import { contentOnDisk, isSource, type Read, readContent } from "./read_content.ts";
import { readStored } from "./read_stored.ts";
import { knowing, linkSource, submoduleSource } from "./source.ts";
import { TextScanner } from "./text_scan.ts";
import { type Listing, Walk } from "./walk.ts";
import { isSettled, stampOf, type Witnesses } from "./witnesses.ts";
import type { WordIndex } from "./word_index.ts";

export interface FileStat {
  kind: "file" | "directory" | "other";
  size: number;
  mtimeMs: number;
  /** Changes when the text may have: size, both change times, inode and any declared encoding. */
  stamp: string;
  /** No edit can leave the stamp as it is. */
  isSettled?: boolean;
}

/** The path of a subfolder ends in "/". */
interface FolderEntry {
  path: string;
  skipped?: SkipReason;
}

export type WalkOptions = Work & { exclude?: readonly string[]; maxFiles?: number; witnesses?: Witnesses };

interface Setup {
  /** A real path. */
  root: string;
  /** The data directory as "relative/path/", if it lies inside. */
  dataPrefix?: string;
  gitEnv: GitEnv;
  scanner: TextScanner;
  /** Masked in every file that is read. */
  knownSecrets: KnownSecrets;
  followsLinks?: boolean;
}

/** A project's folder. Deno's permission check does not follow links, so every access checks the real path. */
export class Workspace {
  /** A real path. */
  readonly root: string;
  /** Set if the files are not those on the disk. */
  readonly snapshot?: Snapshot;
  private readonly places: Places;
  private declared?: DeclaredEncodings;
  private opened?: { git?: Repository };

  protected constructor(readonly setup: Setup) {
    this.root = setup.root;
    this.places = new Places(setup.root);
  }

  /** With no `roots`, any folder may be opened. The data directory is never walked or served. */
  static open(
    workingDir: string,
    options: {
      roots: readonly string[];
      dataDir?: string;
      gitEnv?: GitEnv;
      scanner?: TextScanner;
      secretsByRoot?: Map<string, KnownSecrets>;
    },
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
    const { gitEnv = {}, scanner = new TextScanner() } = options;
    const knownSecrets = remember(options.secretsByRoot ?? new Map(), root, () => new KnownSecrets());
    return new Workspace({ root, dataPrefix: data ? `${data}/` : undefined, gitEnv, scanner, knownSecrets });
  }

  /** The same files as a program sees them, for which a link that stays inside is the file that it leads to. */
  followingLinks(): Workspace {
    return new Workspace({ ...this.setup, followsLinks: true });
  }

  /** The canonical relative form of a path as models send it, "." for the root. It need not exist. */
  relative(path: string): string {
    return confine(this.root, path);
  }

  /** Undefined if missing. A link that leads nowhere, or out of the workspace, is "other". */
  stat(path: string): FileStat | undefined {
    const info = this.places.infoOf(path);
    if (info === "link") return { kind: "other", size: 0, mtimeMs: 0, stamp: "link" };
    if (!info) return undefined;
    const mtimeMs = info.mtime?.getTime() ?? 0;
    const kind = info.isFile ? "file" : info.isDirectory ? "directory" : "other";
    const encoding = this.encodings.onDisk(path);
    const stamp = encoding ? `${stampOf(info)}:${encoding}` : stampOf(info);
    return { kind, size: info.size, mtimeMs, stamp, isSettled: isSettled(info) };
  }

  /** They describe the bytes beside them, so they come from the disk, even where other settings come from a base. */
  get encodings(): DeclaredEncodings {
    if (this.declared) return this.declared;
    const attributesOf = attributesOnDisk(this.root, this.setup.gitEnv, [ENCODING_ATTRIBUTE]);
    // The settings file itself is read with none of its own.
    this.declared = new DeclaredEncodings(attributesOf);
    const settings = this.snapshot
      ? this.read(SETTINGS_FILE)
      : this.readOnDisk(SETTINGS_FILE, this.places.locate(SETTINGS_FILE));
    if (!isSource(settings)) return this.declared;
    // A mistake in the settings is refused where a review takes its terms from them.
    const declared = attempt(() => new DeclaredEncodings(attributesOf, parseSettings(settings.text).encodings));
    return this.declared = declared ?? this.declared;
  }

  /**
   * What a path holds as git sees it: a link or a submodule is one line that says so, and a file that a sparse checkout
   * left out comes from the index. Undefined if nothing or a folder is there. Ignored, minified and generated files can
   * be read; `skipReasonOf` tells them apart.
   */
  read(path: string): Read | undefined {
    const found = this.places.locate(path);
    const isDirect = typeof found === "object" && found.relative === path;
    if (found && !isDirect && !this.setup.followsLinks && !this.isWithheld(path)) {
      const link = this.places.firstLinkIn(path);
      if (link !== undefined) return link === path ? this.readLink(path) : undefined;
    }
    if (found) return this.readOnDisk(path, found);
    if (this.places.mayExist(path)) return { skipped: "unreadable" };
    return this.askGit((git) => git.isLeftOut(path)) ? this.readStaged(path) : undefined;
  }

  /** What a commit holds at a path. */
  readAt(git: Repository, commit: string, path: string): Read | undefined {
    return this.readFromGit(path, (maxBytes) => git.fileAt(commit, path, maxBytes));
  }

  readStaged(path: string): Read | undefined {
    return this.askGit((git) => {
      const entry = git.stagedEntry(path);
      return entry && this.readFromGit(path, (maxBytes) => git.fileOf(path, entry, maxBytes));
    });
  }

  /** The files of a target, sorted, and what was left out by ignore rules, name or type. */
  async walk(
    target: string,
    options: WalkOptions = {},
  ): Promise<Listing> {
    const path = this.relative(target);
    const kind = this.stat(path)?.kind;
    if (kind === undefined) return { files: [], skipped: [] };
    const named = kind === "directory" ? `${path}/` : path;
    if (this.isSecret(named)) {
      return { files: [], skipped: [{ path: named, reason: "secret-file" }] };
    }
    if (kind === "file") return { files: [path], skipped: [] };
    if (kind === "other") {
      return { files: [], skipped: [{ path, reason: this.places.locate(path) === "link" ? "link" : "special" }] };
    }
    const excludes = this.excluder(options.exclude ?? []);
    const maxFiles = options.maxFiles ?? MAX_WALK_ENTRIES;
    const scope = { ...options, root: this.root, maxFiles, excludes, gitEnv: this.setup.gitEnv };
    const rules = IgnoreRules.at(this.root, this.setup.gitEnv, (file) => options.witnesses?.note(file)).descend(path);
    const listing = await new Walk(scope, path).run(rules);
    // A rule such as `dist/*` leaves the folder itself alone, yet whoever names it means what is in it.
    const allIgnored = listing.files.length === 0 && listing.skipped.some(({ reason }) => reason === "ignored");
    return allIgnored && path !== "." ? new Walk(scope, path).run(undefined) : listing;
  }

  /** All that is directly in a folder, ignored or not, sorted. Undefined for one that is secret or cannot be read. */
  list(path: string): FolderEntry[] | undefined {
    const found = this.places.locate(path);
    if (typeof found !== "object" || this.isSecret(`${path}/`) || this.isSecret(`${found.relative}/`)) return undefined;
    const entries = attempt(() => [...Deno.readDirSync(found.real)])?.filter(({ name }) => name !== ".git");
    return entries?.map(({ name, isDirectory, isSymlink }): FolderEntry => {
      const inner = (path === "." ? name : `${path}/${name}`) + (isDirectory ? "/" : "");
      if (this.isSecret(inner)) return { path: inner, skipped: "secret-file" };
      return isSymlink ? { path: inner, skipped: "link" } : { path: inner };
    }).sort((a, b) => a.path < b.path ? -1 : 1);
  }

  /** The walk of the whole workspace, or the last one if nothing that it read has changed. Not for a review's scope. */
  listingToScan(work: Work): Promise<Listing> {
    if (this.snapshot) return this.walk(".", work);
    return this.setup.scanner.listing(this.root, (witnesses) => this.walk(".", { ...work, witnesses }));
  }

  /** Which of these files, which a walk has just listed, hold a word. Only files that changed since the last scan are read. */
  words(paths: readonly string[], work: Work = {}): Promise<WordIndex> {
    return this.setup.scanner.words(this, paths, work);
  }

  /** Calls `visit` with the unmasked text of each of these files, which a walk has just listed. */
  eachText(paths: readonly string[], work: Work, visit: (path: string, text?: string) => void): Promise<void> {
    return this.setup.scanner.eachText(this, paths, work, visit);
  }

  protected readFromGit(path: string, load: (maxBytes: number) => StoredFile | undefined): Read | undefined {
    return this.isOffLimits(path) ? { skipped: "secret-file" } : this.masking(readStored(path, load, this.encodings));
  }

  /** The secret values in a file, even in one that is never served, to mask them where they recur. */
  secretsIn(path: string): readonly string[] {
    const found = this.places.locate(path);
    const isPrivate = typeof found === "object" && isSecretFile(path) && !this.isOffLimits(found.relative);
    const read = isPrivate ? this.readPlace(path, found) : this.read(path);
    return isSource(read) ? read.secrets : [];
  }

  /** A file of data that may be larger than any source, and is never served. Undefined if missing. */
  bytes(path: string, maxBytes: number): Uint8Array | { skipped: SkipReason } | undefined {
    const found = this.places.locate(path);
    if (typeof found !== "object") return found && { skipped: "link" };
    if (this.isSecret(path) || this.isSecret(found.relative)) return { skipped: "secret-file" };
    const info = this.stat(path);
    if (info?.kind !== "file") return info && { skipped: "special" };
    if (info.size > maxBytes) return { skipped: "too-large" };
    return attempt(() => Deno.readFileSync(found.real)) ?? { skipped: "unreadable" };
  }

  private readOnDisk(path: string, found: Place): Read | undefined {
    if (typeof found !== "object") return found && { skipped: "link" };
    const leadsToSecret = found.relative !== path && this.isSecret(found.relative);
    if (leadsToSecret || this.isWithheld(path)) return { skipped: "secret-file" };
    const read = this.readPlace(path, found);
    const isKey = isNamedLikeKey(found.relative) && isSource(read) && read.isSecretFile;
    return isKey && !this.isInProject(found.relative) ? { skipped: "secret-file" } : read;
  }

  private readPlace(path: string, found: Extract<Place, object>): Read | undefined {
    try {
      const { isFile, isDirectory, size } = Deno.statSync(found.real);
      if (isDirectory) return this.readSubmodule(path, found.real);
      if (!isFile) return { skipped: "special" };
      // A link may lead to what is named like a key.
      const name = isNamedLikeKey(found.relative) ? found.relative : path;
      return this.masking(readContent(name, contentOnDisk(found.real, size), this.encodings.onDisk(path)));
    } catch (error) {
      if (error instanceof Refusal) throw error;
      return error instanceof Deno.errors.NotFound ? undefined : { skipped: "unreadable" };
    }
  }

  private masking(read: Read | undefined): Read | undefined {
    return isSource(read) ? knowing(read, this.setup.knownSecrets) : read;
  }

  private readLink(path: string): Read {
    const target = attempt(() => Deno.readLinkSync(join(this.root, path)));
    return target === undefined ? { skipped: "link" } : linkSource(path, withSlashes(target));
  }

  private readSubmodule(path: string, real: string): Read | undefined {
    const names = [...Deno.readDirSync(real)].map(({ name }) => name);
    // One that is not checked out is an empty folder.
    if (path === "." || (names.length > 0 && !names.includes(".git"))) return undefined;
    const commit = this.askGit((git) => git.submoduleCommit(path));
    return commit === undefined ? undefined : submoduleSource(path, commit);
  }

  /** Undefined outside one. It is opened once, so that an object is unpacked once. Close it after each use. */
  get repository(): Repository | undefined {
    return (this.opened ??= { git: Repository.open(this.root, this.setup.gitEnv) }).git;
  }

  /** Undefined outside a repository, and in one that cannot be opened: a review that needs git is refused elsewhere. */
  private askGit<T>(ask: (git: Repository) => T): T | undefined {
    const git = attempt(() => this.repository);
    try {
      return git && ask(git);
    } finally {
      git?.close();
    }
  }

  protected excluder(patterns: readonly string[]): (path: string) => boolean {
    if (patterns.length === 0) return (path) => path === this.setup.dataPrefix;
    const matches = globMatcher(patterns);
    // A folder goes as a whole only if nothing in it can be taken back.
    const prunes = !patterns.some((pattern) => pattern.trim().startsWith("!"));
    return (path) =>
      path === this.setup.dataPrefix || (path.endsWith("/") ? prunes && matches(path.slice(0, -1)) : matches(path));
  }

  private isSecret(path: string): boolean {
    return isSecretFile(path) || this.isOffLimits(path);
  }

  /** Not even its keys are served. The root's own name counts, so that opening `.git` or `.ssh` gains nothing. */
  private isOffLimits(path: string): boolean {
    if (this.setup.dataPrefix !== undefined && path.startsWith(this.setup.dataPrefix)) return true;
    const fromAbove = `${basename(this.root)}/${path}`;
    return isInGitFolder(fromAbove) || (isSecretFile(fromAbove) && !isSecretFile(path));
  }

  /** A secret file is served as its keys only if it is part of the project. */
  private isWithheld(path: string): boolean {
    return this.isOffLimits(path) || (isSecretFile(path) && !this.isInProject(path));
  }

  /** Git tracks it, or would add it. */
  private isInProject(path: string): boolean {
    if (this.askGit((git) => git.stagedEntry(path))) return true;
    const rules = IgnoreRules.at(this.root, this.setup.gitEnv).descend(posix.dirname(path));
    return rules.repository !== undefined && !rules.insideIgnored && !rules.ignores(posix.basename(path), false);
  }
}
