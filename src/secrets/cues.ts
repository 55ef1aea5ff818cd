// Finds the places that are worth trying a pattern at. One pass for all patterns costs less than a search for each.

export interface Cue {
  /** Where one of the words may start. */
  at: number;
  /** Bit n is set if that word may be one of group n. */
  groups: number;
}

const CUE_CHARS = 3;
/** Five bits of a character are the same for both its cases. What else shares them only costs a closer look. */
const LAST_SLOT = (1 << (5 * CUE_CHARS)) - 1;

export class Cues {
  readonly #groups = new Int32Array(LAST_SLOT + 1);
  /** Bit n is set if a word that starts so goes on with character n. That rules out most of ordinary code. */
  readonly #fourth = new Int32Array(LAST_SLOT + 1);
  readonly #fifth = new Int32Array(LAST_SLOT + 1);

  /** At most 31 groups of words. Only the start of a word counts. */
  constructor(groups: readonly (readonly string[])[]) {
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

  find(text: string): Cue[] {
    const table = this.#groups;
    const cues: Cue[] = [];
    let slot = 0;
    for (let at = 0, end = text.length; at < end; at++) {
      slot = ((slot << 5) | (text.charCodeAt(at) & 31)) & LAST_SLOT;
      if (table[slot] === 0) continue;
      const fourth = at + 1 < end ? text.charCodeAt(at + 1) : 0;
      const fifth = at + 2 < end ? text.charCodeAt(at + 2) : 0;
      if ((this.#fourth[slot] >> fourth) & (this.#fifth[slot] >> fifth) & 1) {
        cues.push({ at: Math.max(0, at + 1 - CUE_CHARS), groups: table[slot] });
      }
    }
    return cues;
  }
}

/** Past the end of a word, anything may follow. A shift counts only the last five bits of a character. */
function bitsAt(word: string, at: number): number {
  return at < word.length ? 1 << word.charCodeAt(at) : -1;
}
