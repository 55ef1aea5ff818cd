import type { Cursor } from "../io/cursor.ts";

const WORD_BITS = 64;

/**
 * The positions set in one of git's compressed bitmaps, all below `limit`. Each marker word gives a run of
 * words that are all zeros or all ones, and the number of literal words that follow it.
 */
export function readBitmap(cursor: Cursor, limit: number): number[] {
  const positions: number[] = [];
  const add = (position: number) => {
    if (position >= limit) throw cursor.corrupt("marks an entry that is not there");
    positions.push(position);
  };
  cursor.skip(4); // The number of bits.
  let next = 0;
  for (let wordsLeft = cursor.uint(4); wordsLeft > 0;) {
    const [high, low] = [cursor.uint(4), cursor.uint(4)];
    const runEnd = next + ((high & 1) * 2 ** 31 + (low >>> 1)) * WORD_BITS;
    while (low & 1 && next < runEnd) add(next++);
    next = runEnd;
    const literals = high >>> 1;
    for (let word = 0; word < literals; word++, next += WORD_BITS) {
      const halves = [cursor.uint(4), cursor.uint(4)].reverse();
      for (let bit = 0; bit < WORD_BITS; bit++) if ((halves[bit >> 5] >>> (bit & 31)) & 1) add(next + bit);
    }
    wordsLeft -= 1 + literals;
  }
  cursor.skip(4); // Where the last marker word is.
  return positions;
}
