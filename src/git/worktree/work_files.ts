import { createHash, type Hash } from "node:crypto";
import { sep } from "node:path";
import { pathToFileURL } from "node:url";
import { attempt } from "../../base/attempt.ts";
import { MAX_FILE_BYTES, MAX_GIT_OBJECT_BYTES } from "../../base/limits.ts";
import { pacer, type Work } from "../../base/work.ts";
import { Attributes } from "../config/attributes.ts";
import { CONVERTING_ATTRIBUTES, convertToGit, lfsPointer } from "./conversion.ts";
import { bytesAt, ifPresent } from "../io/files.ts";
import type { IndexEntry } from "./index_file.ts";
import { isOn, type Layout } from "../config/layout.ts";
import { idOf, isRegular, MODE, startId } from "../objects/object_format.ts";
import type { Objects } from "../objects/objects.ts";
import type { Tracked } from "./tracked.ts";

/** A file or link in the work tree. */
export interface WorkFile {
  path: string;
  mode: number;
  info: Deno.FileInfo;
}

const CHUNK_BYTES = 1024 * 1024;
const UINT32 = 2 ** 32;
const IS_WINDOWS = Deno.build.os === "windows";

/** Tells what git would store for the files of a work tree, reading as few of them as it can. */
export class WorkFiles {
  readonly #layout: Layout;
  readonly #objects: Objects;
  readonly #tracked: Tracked;
  readonly #pause: () => Promise<void>;
  readonly #hasExecutableBit: boolean;
  readonly #hasLinks: boolean;
  readonly #attributes: Attributes;

  constructor(layout: Layout, objects: Objects, tracked: Tracked, work: Work) {
    this.#layout = layout;
    this.#objects = objects;
    this.#tracked = tracked;
    this.#pause = pacer(work);
    this.#hasExecutableBit = !IS_WINDOWS && isOn(layout, "core.fileMode", true);
    this.#hasLinks = isOn(layout, "core.symlinks", true);
    this.#attributes = new Attributes(layout, CONVERTING_ATTRIBUTES, (path) => this.#attributesText(path));
  }

  /** Undefined: no file or link is there. */
  stat(path: string): WorkFile | undefined {
    const info = ifPresent(this.#absolute(path), Deno.lstatSync);
    if (!info?.isFile) return info?.isSymlink ? { path, mode: MODE.link, info } : undefined;
    // What the file system cannot express, git carries over from the index.
    const staged = this.#tracked.entries.get(path)?.mode ?? MODE.file;
    if (staged === MODE.link && !this.#hasLinks) return { path, mode: staged, info };
    if (!this.#hasExecutableBit) return { path, mode: isRegular(staged) ? staged : MODE.file, info };
    return { path, mode: info.mode! & 0o100 ? MODE.executable : MODE.file, info };
  }

  /** The file's id, if the index vouches for it and so saves reading it. */
  knownId(file: WorkFile): string | undefined {
    const entry = this.#tracked.entries.get(file.path);
    if (!entry?.stat || !looksUntouched(file, entry)) return undefined;
    // A second edit within the clock's resolution leaves the times as they were.
    const lastChange = Math.max(entry.stat.ctimeSeconds, Math.floor(entry.stat.mtimeMs / 1000));
    return lastChange < Math.floor(this.#tracked.writtenAtMs / 1000) ? entry.id : undefined;
  }

  /** Reads the file for its id. Undefined: it cannot be read, and so cannot be called unchanged. */
  async hash(file: WorkFile, baseId?: string): Promise<string | undefined> {
    const entry = this.#tracked.entries.get(file.path);
    const isWhole = file.info.size <= MAX_FILE_BYTES;
    const bytes = isWhole ? this.#bytesOf(file) : undefined;
    const rawId = isWhole
      ? bytes && this.#idOf(bytes)
      : await this.#digest(file, startId(this.#layout.hash, "blob", file.info.size));
    // Bytes that are already stored as they are have not changed, whatever the attributes say today.
    if (!rawId || rawId === baseId || rawId === entry?.id || !isRegular(file.mode)) return rawId;

    const filter = this.#attributes.of(file.path).get("filter");
    if (filter === "lfs") {
      const sha256 = await this.#digest(file, createHash("sha256"));
      return sha256 && this.#idOf(lfsPointer(sha256, file.info.size));
    }
    // Other filters are programs, which we cannot run: git's last look at the file is the best there is.
    if (this.#isProgram(filter) && entry && looksUntouched(file, entry)) return entry.id;
    const whole = bytes ?? (file.info.size <= MAX_GIT_OBJECT_BYTES ? this.#bytesOf(file) : undefined);
    return whole ? this.#idOf(this.#converted(file.path, whole)) : rawId;
  }

  /** For a name that is not UTF-8. The runtime's file functions cannot spell one, but a file: URL can. */
  async isAsStaged({ path, rawPath = "", id }: IndexEntry): Promise<boolean> {
    const escaped = rawPath.replace(/[^\w/]/g, (byte) => `%${byte.charCodeAt(0).toString(16).padStart(2, "0")}`);
    const url = `${pathToFileURL(this.#layout.workTree)}/${escaped}`;
    const buffer = await fetch(url).then((file) => file.arrayBuffer()).catch(() => undefined);
    if (!buffer) return false;
    const bytes = new Uint8Array(buffer);
    return this.#idOf(bytes) === id || this.#idOf(this.#converted(path, bytes)) === id;
  }

  /** What git would store, to compare for likeness. Undefined: too large, or unreadable. */
  content(file: WorkFile): Uint8Array | undefined {
    const bytes = file.info.size <= MAX_FILE_BYTES ? this.#bytesOf(file) : undefined;
    return bytes && this.#converted(file.path, bytes);
  }

  #converted(path: string, bytes: Uint8Array): Uint8Array {
    const autoCrlf = this.#layout.config.get("core.autocrlf")?.toLowerCase() === "input" ||
      isOn(this.#layout, "core.autocrlf");
    return convertToGit(bytes, { attributes: this.#attributes.of(path), autoCrlf, stored: () => this.#staged(path) });
  }

  #isProgram(filter: unknown): boolean {
    return typeof filter === "string" &&
      ["clean", "process"].some((key) => this.#layout.config.get(`filter.${filter}.${key}`));
  }

  /** Git falls back on the staged copy, which also serves where we may not read above the workspace. */
  #attributesText(path: string): string {
    const absolute = this.#absolute(path);
    const info = attempt(() => Deno.lstatSync(absolute));
    const onDisk = info?.isFile && info.size <= MAX_FILE_BYTES ? attempt(() => bytesAt(absolute)) : undefined;
    return new TextDecoder().decode(onDisk ?? this.#staged(path));
  }

  #staged(path: string): Uint8Array | undefined {
    const entry = this.#tracked.entries.get(path) ?? this.#tracked.attributeFiles.get(path);
    return entry && isRegular(entry.mode) ? this.#objects.find(entry.id)?.content : undefined;
  }

  #bytesOf({ path, info }: WorkFile): Uint8Array | undefined {
    const absolute = this.#absolute(path);
    if (!info.isSymlink) return attempt(() => Deno.readFileSync(absolute));
    const target = attempt(() => Deno.readLinkSync(absolute));
    return target === undefined ? target : new TextEncoder().encode(IS_WINDOWS ? target.replaceAll("\\", "/") : target);
  }

  /** Feeds the file to `hash` a piece at a time. */
  async #digest({ path, info }: WorkFile, hash: Hash): Promise<string | undefined> {
    const file = attempt(() => Deno.openSync(this.#absolute(path)));
    if (!file) return undefined;
    try {
      const chunk = new Uint8Array(Math.min(info.size + 1, CHUNK_BYTES));
      for (let count; (count = attempt(() => file.readSync(chunk))) !== null; await this.#pause()) {
        if (count === undefined) return undefined;
        hash.update(chunk.subarray(0, count));
      }
      return hash.digest("hex");
    } finally {
      file.close();
    }
  }

  #idOf(content: Uint8Array): string {
    return idOf(this.#layout.hash, { type: "blob", content });
  }

  #absolute(path: string): string {
    return this.#layout.workTree + sep + path;
  }
}

/** Git writes a size of zero for an entry that it does not trust itself, so empty files are always read. */
export function looksUntouched({ info, mode }: WorkFile, { stat, mode: stagedMode }: IndexEntry): boolean {
  if (!stat || stat.size === 0 || mode !== stagedMode) return false;
  if (stat.size !== info.size % UINT32 || stat.mtimeMs !== info.mtime?.getTime()) return false;
  if (IS_WINDOWS) return true;
  // Older runtimes give no ctime, and some git libraries record no inode.
  return (!info.ctime || stat.ctimeSeconds === Math.floor(info.ctime.getTime() / 1000)) &&
    (stat.inode === 0 || !Number.isSafeInteger(info.ino) || stat.inode === info.ino! % UINT32);
}
