// Looks for literal text in what a reviewer may see. No answer depends on a value that was masked.
import { literalPattern } from "../../base/literal_pattern.ts";
import { MASK } from "../../secrets/mask.ts";

/** What a served line can have that its file does not: a mask, or a character that is spelled out. */
const NOT_IN_FILES = /\[REDACTED\]|\\u\{?[0-9a-f]{4,6}\}?/i;

export class Literal {
  readonly #whole: RegExp;
  readonly #longestPiece: RegExp;
  readonly #asksForMask: boolean;

  constructor(text: string, ignoreCase = false) {
    const [longest] = text.split(NOT_IN_FILES).sort((a, b) => b.length - a.length);
    this.#whole = literalPattern([text], ignoreCase);
    this.#longestPiece = literalPattern([longest], ignoreCase);
    this.#asksForMask = text.includes(MASK);
  }

  /** Whether a file with this unmasked text can have a served line that matches. */
  mayBeIn(unmasked: string): boolean {
    return this.#longestPiece.test(unmasked);
  }

  /**
   * The column of the first match in a served line, or -1. A part of a mask matches nothing: whether its file was looked
   * at would depend on the secret behind it.
   */
  columnIn(line: string): number {
    const column = line.search(this.#whole);
    if (column < 0 || this.#asksForMask || !line.includes(MASK)) return column;
    return line.replaceAll(MASK, "\n".repeat(MASK.length)).search(this.#whole);
  }
}
