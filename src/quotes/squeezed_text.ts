// A file and a quote are compared with their whitespace taken out, except where it keeps two tokens apart.
import type { LineRange } from "../base/range.ts";
import { LINE_BREAK_MARK } from "../base/text.ts";

/** Offsets into the squeezed text; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** Scripts that put no spaces between words, from U+2000 up, can be cut and wrapped anywhere. */
const WORD_CHARACTER = /[\w$\u00c0-\u1fff]/;
const OPERATOR_PAIRS = new Set("== != <= >= += -= *= /= %= &= |= ^= := => -> ++ -- && || ?? << >> ** ::".split(" "));
const SHOWN_BREAK = new RegExp(`\\\\u000d|${LINE_BREAK_MARK}`, "g");
const STARTS_LINE = 1;
const ENDS_LINE = 2;

/** Whether two characters side by side belong to one identifier or operator. */
function fuse(left: string, right: string): boolean {
  return OPERATOR_PAIRS.has(left + right) || (WORD_CHARACTER.test(left) && WORD_CHARACTER.test(right));
}

/** A line break that is served as a mark or spelled out is whitespace too. */
export function squeeze(text: string): string {
  return text.normalize("NFC").replace(SHOWN_BREAK, " ").replace(
    /\s+/g,
    (gap, at: number, whole: string) => fuse(whole.charAt(at - 1), whole.charAt(at + gap.length)) ? " " : "",
  );
}

export class SqueezedFile {
  readonly text: string;
  private readonly lineStarts: number[] = [];
  private readonly edges: Uint8Array;

  constructor(readonly lines: readonly string[]) {
    const parts = lines.map(squeeze);
    let text = "";
    let last = "";
    for (const part of parts) {
      if (fuse(last, part.charAt(0))) text += " ";
      this.lineStarts.push(text.length);
      text += part;
      last = part.at(-1) ?? last;
    }
    this.text = text;
    this.edges = new Uint8Array(text.length + 1);
    for (const [index, part] of parts.entries()) {
      if (part === "") continue;
      this.edges[this.lineStarts[index]] |= STARTS_LINE;
      this.edges[this.lineStarts[index] + part.length] |= ENDS_LINE;
    }
  }

  startsLine(offset: number): boolean {
    return (this.edges[offset] & STARTS_LINE) !== 0;
  }

  endsLine(offset: number): boolean {
    return (this.edges[offset] & ENDS_LINE) !== 0;
  }

  /** Whether `offset` falls inside an identifier or operator. */
  splitsToken(offset: number): boolean {
    const [left, right] = [this.text.slice(Math.max(0, offset - 2), offset), this.text.slice(offset, offset + 2)];
    const inNumber = !this.edges[offset] && /\d\0\.\d|\d\.\0\d/.test(`${left}\0${right}`);
    return inNumber || fuse(left.slice(-1), right.charAt(0));
  }

  offsetOf(line: number): number {
    return this.lineStarts[Math.max(line, 1) - 1] ?? this.text.length;
  }

  rangeOf({ start, end }: Span): LineRange {
    return { startLine: this.lineAt(start), endLine: this.lineAt(end - 1) };
  }

  /**
   * The first occurrence that `fits`, going forward from an offset (step 1) or back from it (step -1). This is
   * Knuth-Morris-Pratt, because `indexOf` in a loop is quadratic on repetitive text.
   */
  find(needle: string, from: number, step: 1 | -1, fits: (span: Span) => boolean): Span | undefined {
    const { text } = this;
    const codes = Uint16Array.from({ length: needle.length }, (_, index) => needle.charCodeAt(index));
    if (step < 0) codes.reverse();
    const borders = bordersOf(codes);
    let matched = 0;
    for (let at = step > 0 ? from : from - 1; at >= 0 && at < text.length; at += step) {
      const code = text.charCodeAt(at);
      while (matched > 0 && code !== codes[matched]) matched = borders[matched - 1];
      if (code === codes[matched]) matched++;
      if (matched < codes.length) continue;
      const start = step > 0 ? at + 1 - matched : at;
      const span = { start, end: start + matched };
      if (fits(span)) return span;
      matched = borders[matched - 1];
    }
    return undefined;
  }

  private lineAt(offset: number): number {
    let low = 0;
    for (let high = this.lineStarts.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (this.lineStarts[middle] <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** For each prefix, the length of the longest shorter prefix that it ends with. */
function bordersOf(codes: Uint16Array): Uint32Array {
  const borders = new Uint32Array(codes.length);
  for (let at = 1, length = 0; at < codes.length; at++) {
    while (length > 0 && codes[at] !== codes[length]) length = borders[length - 1];
    if (codes[at] === codes[length]) length++;
    borders[at] = length;
  }
  return borders;
}
