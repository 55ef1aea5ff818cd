// The content of git's objects, and how they are named.
import { createHash, type Hash } from "node:crypto";
import { decode, encodingNamed } from "../../base/encoding.ts";
import { Cursor, pathOf } from "../io/cursor.ts";
import { corrupt } from "../io/errors.ts";

export type HashName = "sha1" | "sha256";
export const ID_BYTES: Record<HashName, number> = { sha1: 20, sha256: 32 };

export type ObjectType = "commit" | "tree" | "blob" | "tag";

export interface GitObject {
  type: ObjectType;
  content: Uint8Array;
}

export const MODE = { tree: 0o040000, file: 0o100644, executable: 0o100755, link: 0o120000, submodule: 0o160000 };

/** What a tree or the index holds at a path. */
export interface Entry {
  mode: number;
  id: string;
}

export interface Commit {
  tree: string;
  parents: string[];
  /** The committer's clock, in seconds. */
  time: number;
}

const SPACE = 0x20;
const TYPE_BITS = 0o170000;

export function isId(text: string, hash: HashName): boolean {
  return text.length === ID_BYTES[hash] * 2 && /^[0-9a-f]+$/.test(text);
}

export function isRegular(mode: number): boolean {
  return mode === MODE.file || mode === MODE.executable;
}

/** A hash that gives an object's id once it has been fed the content. */
export function startId(hash: HashName, type: ObjectType, size: number): Hash {
  return createHash(hash).update(`${type} ${size}\0`);
}

export function idOf(hash: HashName, { type, content }: GitObject): string {
  return startId(hash, type, content.length).update(content).digest("hex");
}

/** Old repositories have modes such as 100664, which git reads as one of its five. */
export function canonicalMode(mode: number): number {
  const type = mode & TYPE_BITS;
  if (type === (MODE.file & TYPE_BITS)) return mode & 0o100 ? MODE.executable : MODE.file;
  return type === MODE.tree || type === MODE.link ? type : MODE.submodule;
}

export function parseTree(id: string, content: Uint8Array, hash: HashName): Map<string, Entry> {
  const cursor = new Cursor(content, `tree ${id}`);
  const entries = new Map<string, Entry>();
  while (cursor.remaining > 0) {
    const mode = cursor.textUntil(SPACE);
    const name = pathOf(cursor.textUntil(0, "latin1"));
    if (!/^[0-7]{5,7}$/.test(mode) || /^\.{0,2}$|\//.test(name)) throw cursor.corrupt("has an impossible entry");
    entries.set(name, { mode: canonicalMode(parseInt(mode, 8)), id: cursor.text(ID_BYTES[hash], "hex") });
  }
  return entries;
}

export function parseCommit(id: string, content: Uint8Array, hash: HashName): Commit {
  const headers = headersOf(content);
  const [tree] = valuesOf(headers, "tree");
  const parents = valuesOf(headers, "parent");
  if (![tree ?? "", ...parents].every((value) => isId(value, hash))) throw corrupt(`commit ${id}`, "is malformed");
  const [committer = ""] = valuesOf(headers, "committer");
  return { tree, parents, time: parseInt(committer.slice(committer.lastIndexOf(">") + 1)) || 0 };
}

/** A commit's message, in the encoding that it declares. */
export function parseMessage(content: Uint8Array): string {
  const headers = headersOf(content);
  const [declared = "utf-8"] = valuesOf(headers, "encoding");
  return decode(content.subarray(headers.join("\n").length + "\n\n".length), encodingNamed(declared)).text;
}

/** The id of the object that an annotated tag names. */
export function parseTag(id: string, content: Uint8Array, hash: HashName): string {
  const [target = ""] = valuesOf(headersOf(content), "object");
  if (!isId(target, hash)) throw corrupt(`tag ${id}`, "is malformed");
  return target;
}

function headersOf(content: Uint8Array): string[] {
  const text = new Cursor(content, "").text(content.length, "latin1");
  return text.split("\n\n", 1)[0].split("\n");
}

function valuesOf(headers: string[], name: string): string[] {
  return headers.filter((line) => line.startsWith(`${name} `)).map((line) => line.slice(name.length + 1));
}
