// Git's index, versions 2 to 4: what is tracked, and how each file looked when git last hashed it.
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { attempt } from "../../base/attempt.ts";
import { REPLACEMENT } from "../../base/encoding.ts";
import { readRange } from "../../base/read_range.ts";
import { Refusal } from "../../base/refusal.ts";
import { Cursor, pathOf } from "../io/cursor.ts";
import { readBitmap } from "./ewah.ts";
import { corrupt, unsupported } from "../io/errors.ts";
import { bytesAt, ifPresent } from "../io/files.ts";
import { canonicalMode, type Entry, type HashName, ID_BYTES } from "../objects/object_format.ts";

export interface IndexEntry extends Entry {
  /** In a sparse index, a whole folder can be one entry: its path ends in "/" and its id is a tree's. */
  path: string;
  /** The bytes of a path that is not UTF-8, one a character. */
  rawPath?: string;
  /** The user or a sparse checkout told git not to look at the file. */
  hint?: "assume-unchanged" | "skip-worktree";
  /** Missing where the id does not stand for the file: in a conflict, and after `git add -N`. */
  stat?: { ctimeSeconds: number; mtimeMs: number; inode: number; size: number };
}

interface Index {
  entries: readonly IndexEntry[];
  /** When git wrote it. Its word on a file that was changed in that same second is not to be trusted. */
  writtenAtMs: number;
}

const FLAG = { assumeUnchanged: 0x8000, extended: 0x4000, stage: 0x3000 };
const EXTENDED_FLAG = { skipWorktree: 0x4000, intentToAdd: 0x2000 };
const MAX_PATH_BYTES = 4096;
const LEAVES_WORK_TREE = /^\/|(^|\/)\.\.(\/|$)/;

/** One call asks for the index several times, and comparing its bytes is far quicker than parsing them. */
let last: { path: string; bytes: Uint8Array; entries: IndexEntry[] } | undefined;

export function readIndex(gitDir: string, hash: HashName, path = join(gitDir, "index")): Index {
  // The time is taken first: if git replaces the file meanwhile, an older time only makes us more careful.
  const writtenAtMs = ifPresent(path, Deno.statSync)?.mtime?.getTime() ?? 0;
  const bytes = bytesAt(path);
  if (!bytes) return { entries: [], writtenAtMs };
  if (last?.path === path && Buffer.compare(last.bytes, bytes) === 0) return { entries: last.entries, writtenAtMs };
  try {
    const entries = parseIndex(bytes, path, hash, (id) => bytesAt(join(gitDir, `sharedindex.${id}`)));
    last = { path, bytes, entries };
    return { entries, writtenAtMs };
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== "GIT_CORRUPT") throw error;
    throw new Refusal(error.code, {
      problem: error.message,
      next: `Delete ${path} and run \`git reset\`, which rebuilds it and keeps your files but unstages them.`,
    });
  }
}

/** Version 2 has no room for a flag such as skip-worktree, and git writes it whenever it can. */
export function mayHaveFlaggedEntries(gitDir: string): boolean {
  const file = attempt(() => Deno.openSync(join(gitDir, "index")));
  try {
    return file !== undefined && (readRange(file, 0, 8).at(7) ?? 0) > 2;
  } finally {
    file?.close();
  }
}

export function parseIndex(
  bytes: Uint8Array,
  path: string,
  hash: HashName,
  readShared: (id: string) => Uint8Array | undefined,
): IndexEntry[] {
  const cursor = new Cursor(checkedBody(bytes, path, hash), path);
  const entries = readEntries(cursor, ID_BYTES[hash]);
  const link = readExtensions(cursor, path).get("link");
  if (!link) return entries;

  const linkCursor = new Cursor(link, path);
  const sharedId = linkCursor.text(ID_BYTES[hash], "hex");
  if (/^0+$/.test(sharedId)) return entries;
  const shared = readShared(sharedId);
  if (!shared) throw corrupt(path, `needs sharedindex.${sharedId}, which is not there`);
  return mergeSplit(parseIndex(shared, path, hash, () => undefined), entries, linkCursor);
}

function checkedBody(bytes: Uint8Array, path: string, hash: HashName): Uint8Array {
  const cursor = new Cursor(bytes, path);
  const body = cursor.bytes(bytes.length - ID_BYTES[hash]);
  const checksum = cursor.text(ID_BYTES[hash], "hex");
  // With index.skipHash, git writes zeros.
  if (/^0+$/.test(checksum) || createHash(hash).update(body).digest("hex") === checksum) return body;
  throw cursor.corrupt("does not match its checksum");
}

function readEntries(cursor: Cursor, idBytes: number): IndexEntry[] {
  if (cursor.text(4) !== "DIRC") throw cursor.corrupt("is not an index");
  const version = cursor.uint(4);
  if (version < 2 || version > 4) throw unsupported(`index version ${version}`);
  const entries: IndexEntry[] = [];
  let name = "";
  for (let left = cursor.uint(4); left > 0; left--) {
    const start = cursor.offset;
    const entry = readFields(cursor, idBytes);
    if (version === 4) {
      const kept = name.length - cursor.offsetVarint();
      if (kept < 0 || kept > MAX_PATH_BYTES) throw cursor.corrupt("has a malformed path");
      name = name.slice(0, kept) + cursor.textUntil(0, "latin1");
    } else {
      name = cursor.textUntil(0, "latin1");
      cursor.skip((start - cursor.offset) & 7);
    }
    entry.path = pathOf(name);
    if (entry.path.includes(REPLACEMENT)) entry.rawPath = name;
    if (LEAVES_WORK_TREE.test(entry.path)) throw cursor.corrupt("has a path outside the repository");
    entries.push(entry);
  }
  return entries;
}

/** All of an entry that comes before its path. */
function readFields(cursor: Cursor, idBytes: number): IndexEntry {
  const ctimeSeconds = cursor.uint(4);
  cursor.skip(4); // Its nanoseconds.
  const mtimeMs = cursor.uint(4) * 1000 + Math.floor(cursor.uint(4) / 1e6);
  cursor.skip(4); // The device.
  const inode = cursor.uint(4);
  const mode = canonicalMode(cursor.uint(4));
  cursor.skip(8); // The user and the group.
  const size = cursor.uint(4);
  const id = cursor.text(idBytes, "hex");
  const flags = cursor.uint(2);
  const extended = flags & FLAG.extended ? cursor.uint(2) : 0;

  const entry: IndexEntry = { path: "", mode, id };
  if (flags & FLAG.stage || extended & EXTENDED_FLAG.intentToAdd) return entry;
  entry.stat = { ctimeSeconds, mtimeMs, inode, size };
  if (flags & FLAG.assumeUnchanged) entry.hint = "assume-unchanged";
  if (extended & EXTENDED_FLAG.skipWorktree) entry.hint = "skip-worktree";
  return entry;
}

function readExtensions(cursor: Cursor, path: string): Map<string, Uint8Array> {
  const extensions = new Map<string, Uint8Array>();
  while (cursor.remaining > 0) {
    const name = cursor.text(4, "latin1");
    extensions.set(name, cursor.bytes(cursor.uint(4)));
    // One that starts with a capital may be ignored. "sdir" only announces entries for folders.
    if (!/^[A-Z]|^link$|^sdir$/.test(name)) throw unsupported(`the extension "${name}" in ${path}`);
  }
  return extensions;
}

/** A split index holds first the replacements for shared entries, without their paths, and then new entries. */
function mergeSplit(shared: IndexEntry[], own: IndexEntry[], link: Cursor): IndexEntry[] {
  if (link.remaining === 0) return [...shared, ...own];
  const deleted = new Set(readBitmap(link, shared.length));
  const replaced = readBitmap(link, shared.length);
  if (replaced.length > own.length) throw link.corrupt("replaces more entries than it has");
  replaced.forEach((position, at) => {
    const { path, rawPath } = shared[position];
    shared[position] = { ...own[at], path, ...(rawPath && { rawPath }) };
  });
  return [...shared.filter((_, position) => !deleted.has(position)), ...own.slice(replaced.length)];
}
