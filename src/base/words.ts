const WORD = /[\p{L}\p{N}_$]+/gu;
const COMMON_WORD = /^(?:return|const|await|async|function|self|this|null|true|false|else|string|public|static)$/i;

/** The names, keywords and numbers in some code of any language, in order. */
export function wordsIn(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** Whether it is on some added line of any change. */
export function isCommonWord(word: string): boolean {
  return COMMON_WORD.test(word);
}

/** How many of the `wanted` words these lines hold. */
export function countHeld(wanted: readonly string[], lines: readonly string[]): number {
  const held = new Set(lines.flatMap(wordsIn));
  return wanted.filter((word) => held.has(word)).length;
}

/** The first run of `length` lines that holds the most of the `wanted` words. `offset` counts from 0. */
export function closestRun(
  wanted: readonly string[],
  lines: readonly string[],
  length: number,
): { offset: number; length: number; held: number } {
  const best = { offset: 0, length: Math.min(length, lines.length), held: 0 };
  for (let offset = 0; offset + best.length <= lines.length; offset++) {
    const held = countHeld(wanted, lines.slice(offset, offset + best.length));
    if (held > best.held) Object.assign(best, { offset, held });
  }
  return best;
}
