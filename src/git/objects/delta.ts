// A delta: the base's size, the result's size, then instructions that copy from the base or insert new bytes.
import { Cursor } from "../io/cursor.ts";

const COPY = 0x80;
const LENGTH_WHEN_ZERO = 0x10000;

export function resultSizeOf(delta: Uint8Array, what: string): number {
  const cursor = new Cursor(delta, what);
  cursor.sizeVarint();
  return cursor.sizeVarint();
}

/** The caller has checked `resultSizeOf`, since that much is allocated. */
export function applyDelta(base: Uint8Array, delta: Uint8Array, what: string): Uint8Array {
  const cursor = new Cursor(delta, what);
  if (cursor.sizeVarint() !== base.length) throw cursor.corrupt("is a delta for another base");
  const result = new Uint8Array(cursor.sizeVarint());
  let filled = 0;
  while (cursor.remaining > 0) {
    const instruction = cursor.uint(1);
    const piece = instruction & COPY ? copied(cursor, instruction, base) : cursor.bytes(instruction);
    if (instruction === 0 || filled + piece.length > result.length) throw cursor.corrupt("is a malformed delta");
    result.set(piece, filled);
    filled += piece.length;
  }
  if (filled < result.length) throw cursor.corrupt("is a delta that ends early");
  return result;
}

function copied(cursor: Cursor, instruction: number, base: Uint8Array): Uint8Array {
  const start = sparseNumber(cursor, instruction & 0x0f);
  const length = sparseNumber(cursor, (instruction >> 4) & 0x07) || LENGTH_WHEN_ZERO;
  if (start + length > base.length) throw cursor.corrupt("is a delta that copies from beyond its base");
  return base.subarray(start, start + length);
}

/** A little-endian number, of which only the bytes flagged in `present` are stored. */
function sparseNumber(cursor: Cursor, present: number): number {
  let value = 0;
  for (let scale = 1; present > 0; present >>= 1, scale *= 256) {
    if (present & 1) value += cursor.uint(1) * scale;
  }
  return value;
}
