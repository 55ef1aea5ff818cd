import type { LRUCache } from "lru-cache";
import { MAX_GIT_OBJECT_BYTES } from "../../base/limits.ts";
import { Cursor } from "../io/cursor.ts";
import { applyDelta, resultSizeOf } from "./delta.ts";
import { corrupt, tooLarge } from "../io/errors.ts";
import { inflate } from "../io/inflate.ts";
import type { GitObject, ObjectType } from "./object_format.ts";
import type { OpenFiles } from "../io/open_files.ts";
import { PackIndex } from "./pack_index.ts";

const TYPES: Record<number, ObjectType | undefined> = { 1: "commit", 2: "tree", 3: "blob", 4: "tag" };
const OFFSET_DELTA = 6;
const REF_DELTA = 7;
const PACK_HEADER_BYTES = 12;
/** Holds any entry's header, and for most commits and trees the data too. */
const FIRST_READ_BYTES = 1024;
/** Git makes no chain over 4,095 deltas, so a longer one is a loop. */
const MAX_CHAIN = 10_000;

/** What the packs of one repository share, so that the bounds hold however many there are. */
export interface PackResources {
  files: OpenFiles;
  cache: LRUCache<string, GitObject>;
  idBytes: number;
}

interface PackEntry {
  /** An object's type, or the offset of the base that this entry is a delta for. */
  kind: ObjectType | number;
  data: Uint8Array;
}

/** Reads single objects out of a .pack by their offsets. */
export class Pack {
  readonly index: PackIndex;
  readonly #path: string;

  /** `stem` is the path without ".pack" or ".idx". */
  constructor(stem: string, private readonly resources: PackResources) {
    this.index = new PackIndex(`${stem}.idx`, resources.files, resources.idBytes);
    this.#path = `${stem}.pack`;
  }

  read(id: string, maxBytes: number): GitObject | undefined {
    const offset = this.index.offsetOf(id);
    if (offset === undefined) return undefined;
    const object = this.#objectAt(offset, maxBytes);
    if (object.content.length > maxBytes) throw tooLarge(`Git object ${id}`, maxBytes);
    return object;
  }

  #objectAt(start: number, maxBytes: number): GitObject {
    const { cache } = this.resources;
    const deltas: { key: string; data: Uint8Array }[] = [];
    let heldBytes = 0;
    let object: GitObject | undefined;
    for (let offset = start; !object;) {
      const key = this.#nameOf(offset);
      object = cache.get(key);
      if (object) break;
      // A small file may well be stored as a delta on a large one.
      const { kind, data } = this.#entryAt(offset, offset === start ? maxBytes : MAX_GIT_OBJECT_BYTES);
      if (typeof kind === "string") {
        object = { type: kind, content: data };
        cache.set(key, object);
        break;
      }
      heldBytes += data.length;
      if (heldBytes > MAX_GIT_OBJECT_BYTES) throw tooLarge(key, MAX_GIT_OBJECT_BYTES);
      if (deltas.push({ key, data }) > MAX_CHAIN) throw corrupt(key, "is in a loop of deltas");
      offset = kind;
    }
    for (const { key, data } of deltas.reverse()) {
      object = { type: object.type, content: applyDelta(object.content, data, key) };
      cache.set(key, object);
    }
    return object;
  }

  /** Refuses, before it inflates or rebuilds one, an object of more than `maxBytes`. */
  #entryAt(offset: number, maxBytes: number): PackEntry {
    const name = this.#nameOf(offset);
    if (offset < PACK_HEADER_BYTES || !Number.isSafeInteger(offset)) throw corrupt(name, "is outside the pack");
    const cursor = new Cursor(this.resources.files.read(this.#path, offset, FIRST_READ_BYTES), name);
    const first = cursor.uint(1);
    const size = (first & 0x0f) + (first & 0x80 ? cursor.sizeVarint() * 16 : 0);
    const kind = this.#kindOf((first >> 4) & 0x07, offset, cursor);
    const isDelta = typeof kind === "number";
    if (size > (isDelta ? MAX_GIT_OBJECT_BYTES : maxBytes)) throw tooLarge(name, maxBytes);

    const data = this.#inflateAt(offset + cursor.offset, size, cursor.bytes(cursor.remaining));
    if (!data) throw corrupt(name, "does not inflate");
    if (isDelta && resultSizeOf(data, name) > maxBytes) throw tooLarge(name, maxBytes);
    return { kind, data };
  }

  #kindOf(code: number, offset: number, cursor: Cursor): PackEntry["kind"] {
    if (code === OFFSET_DELTA) return offset - cursor.offsetVarint();
    const kind = code === REF_DELTA ? this.index.offsetOf(cursor.text(this.resources.idBytes, "hex")) : TYPES[code];
    if (kind === undefined) throw cursor.corrupt("has an unknown type or base");
    return kind;
  }

  /** A pack does not say where compressed data ends, so this reads what zlib could need, then far more. */
  #inflateAt(offset: number, size: number, readAhead: Uint8Array): Uint8Array | undefined {
    for (const length of [size + Math.ceil(size / 1000) + 32, size * 2 + FIRST_READ_BYTES]) {
      const bytes = length <= readAhead.length ? readAhead : this.resources.files.read(this.#path, offset, length);
      const data = inflate(bytes, { maxBytes: size, expectedBytes: size });
      if (typeof data !== "string" && data.length === size) return data;
    }
    return undefined;
  }

  #nameOf(offset: number): string {
    return `the object at byte ${offset} of ${this.#path}`;
  }
}
