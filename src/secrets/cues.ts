// Finds the places that are worth trying a pattern at. One pass for all patterns costs less than a search for each.

const CUE_CHARS = 3;
/** Five bits of a character are the same for both its cases. What else shares them only costs a closer look. */
const LAST_SLOT = (1 << (5 * CUE_CHARS)) - 1;

export class Cues {
  readonly #count: number;
  /** Bit n is set if a word of group n starts so. */
  readonly #groups = new Int32Array(LAST_SLOT + 1);
  /** Bit n is set if a word that starts so goes on with character n. That rules out most of ordinary code. */
  readonly #fourth = new Int32Array(LAST_SLOT + 1);
  readonly #fifth = new Int32Array(LAST_SLOT + 1);

  /** At most 31 groups of words. Only the start of a word counts. */
  constructor(groups: readonly (readonly string[])[]) {
    this.#count = groups.length;
    for (const [group, words] of groups.entries()) {
      for (const word of words) {
        let slot = 0;
        for (let at = 0; at < CUE_CHARS; at++) slot = (slot << 5) | (word.charCodeAt(at) & 31);
        this.#groups[slot] |= 1 << group;
        this.#fourth[slot] |= bitsAt(word, CUE_CHARS);
        this.#fifth[slot] |= bitsAt(word, CUE_CHARS + 1);
      }
    }
  }

  /** For each group, where one of its words may start. */
  find(text: string): number[][] {
    const table = this.#groups;
    const starts = Array.from({ length: this.#count }, (): number[] => []);
    let slot = 0;
    for (let at = 0, end = text.length; at < end; at++) {
      slot = ((slot << 5) | (text.charCodeAt(at) & 31)) & LAST_SLOT;
      if (table[slot] === 0) continue;
      const fourth = at + 1 < end ? text.charCodeAt(at + 1) : 0;
      const fifth = at + 2 < end ? text.charCodeAt(at + 2) : 0;
      if (((this.#fourth[slot] >> fourth) & (this.#fifth[slot] >> fifth) & 1) === 0) continue;
      for (let left = table[slot]; left !== 0; left &= left - 1) {
        starts[31 - Math.clz32(left & -left)].push(Math.max(0, at + 1 - CUE_CHARS));
      }
    }
    return starts;
  }
}

/** Past the end of a word, anything may follow. A shift counts only the last five bits of a character. */
function bitsAt(word: string, at: number): number {
  return at < word.length ? 1 << word.charCodeAt(at) : -1;
}
