// How alike two files are, measured as git measures it: the share of the larger one's bytes that lie in
// pieces which both have. A piece ends at a line feed, or after 64 bytes.
import { remember } from "../../base/collections.ts";

/** A file's size, and how many of its bytes are in pieces of each hash. */
interface Pieces {
  size: number;
  bytesByHash: Map<number, number>;
}

const MAX_PIECE_BYTES = 64;
const BINARY_PROBE_BYTES = 8000;
const FNV_BASIS = 0x811c9dc5;
const FNV_PRIME = 0x01000193;
const CR = 0x0d;
const LF = 0x0a;

export function piecesOf(content: Uint8Array): Pieces {
  const isText = !content.subarray(0, BINARY_PROBE_BYTES).includes(0);
  const bytesByHash = new Map<number, number>();
  let hash = FNV_BASIS;
  let length = 0;
  for (let at = 0; at < content.length; at++) {
    const byte = content[at];
    if (isText && byte === CR && content[at + 1] === LF) continue;
    hash = Math.imul(hash ^ byte, FNV_PRIME);
    if (++length < MAX_PIECE_BYTES && byte !== LF && at + 1 < content.length) continue;
    bytesByHash.set(hash, (bytesByHash.get(hash) ?? 0) + length);
    hash = FNV_BASIS;
    length = 0;
  }
  return { size: content.length, bytesByHash };
}

/** Scores one file against many at once, at a cost that follows the pieces they share. */
export class LikenessIndex<T> {
  readonly #holders = new Map<number, { file: { key: T; size: number }; bytes: number }[]>();

  add(key: T, { size, bytesByHash }: Pieces): void {
    const file = { key, size };
    for (const [hash, bytes] of bytesByHash) remember(this.#holders, hash, () => []).push({ file, bytes });
  }

  /** From 0 to 1, for each file that shares anything with this one. */
  scores({ size, bytesByHash }: Pieces): Map<T, number> {
    const shared = new Map<{ key: T; size: number }, number>();
    for (const [hash, own] of bytesByHash) {
      for (const { file, bytes } of this.#holders.get(hash) ?? []) {
        shared.set(file, (shared.get(file) ?? 0) + Math.min(own, bytes));
      }
    }
    return new Map(Array.from(shared, ([file, bytes]) => [file.key, bytes / Math.max(size, file.size)]));
  }
}
