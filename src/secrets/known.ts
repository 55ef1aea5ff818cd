// Values that were found to be secrets in one place, to be masked in every other.
import { isDistinctive, MASK, type Secret, withMasks } from "./values.ts";

/** Values are looked up by this much of their start. */
const PREFIX_CHARS = 16;
/** Each value with the same start costs one comparison wherever that start occurs. */
const MAX_WITH_ONE_PREFIX = 200;
const SHORTEST = 3;
const SLOTS = 1 << 14;

/** One pass over a text finds all of its values, however many there are. */
export class KnownSecrets {
  /** The versions of files that were searched for values. */
  readonly readFrom = new Set<string>();
  readonly #values = new Set<string>();
  readonly #byPrefix = new Map<string, { value: string; isDistinctive: boolean }[]>();
  /** By the first three characters, one bit for each length of prefix that starts so. */
  #lengths?: Uint32Array;

  constructor(values: Iterable<string> = []) {
    this.add(values);
  }

  /** It only grows, so an equal size means equal values. */
  get size(): number {
    return this.#values.size;
  }

  add(values: Iterable<string>): void {
    for (const value of values) {
      if (value.length < SHORTEST || MASK.includes(value) || this.#values.has(value)) continue;
      const prefix = value.slice(0, PREFIX_CHARS);
      const alike = this.#byPrefix.get(prefix) ?? [];
      if (alike.length >= MAX_WITH_ONE_PREFIX) continue;
      alike.push({ value, isDistinctive: isDistinctive(value) });
      this.#byPrefix.set(prefix, alike);
      this.#values.add(value);
      this.#lengths ??= new Uint32Array(SLOTS);
      this.#lengths[slotAt(value, 0)] |= 1 << prefix.length;
    }
  }

  /** Masks every value. One that could be an ordinary word is masked only where it is a whole word. */
  maskProse(text: string): string {
    return withMasks(text, this.find(text, "prose"));
  }

  /** Masks the values that could be nothing else. A password such as "admin" must not hide the code that uses the word. */
  maskCode(text: string): string {
    return withMasks(text, this.find(text, "code"));
  }

  find(text: string, kind: "code" | "prose"): Secret[] {
    const lengths = this.#lengths;
    const found: Secret[] = [];
    if (!lengths) return found;
    for (let start = 0; start + SHORTEST <= text.length; start++) {
      const bits = lengths[slotAt(text, start)];
      const end = bits === 0 ? start : this.#endOfLongest(text, start, bits, kind === "prose");
      if (end === start) continue;
      found.push({ start, end, kind: "known" });
      start = end - 1;
    }
    return found;
  }

  #endOfLongest(text: string, start: number, bits: number, withWords: boolean): number {
    let longest = start;
    for (let length = SHORTEST; length <= PREFIX_CHARS; length++) {
      if ((bits & (1 << length)) === 0) continue;
      for (const { value, isDistinctive } of this.#byPrefix.get(text.slice(start, start + length)) ?? []) {
        const end = start + value.length;
        if (end <= longest || text[end - 1] !== value.at(-1) || !text.startsWith(value, start)) continue;
        if (isDistinctive || (withWords && !/\w/.test(text.charAt(start - 1) + text.charAt(end)))) longest = end;
      }
    }
    return longest;
  }
}

function slotAt(text: string, at: number): number {
  return (text.charCodeAt(at) * 1_031 + text.charCodeAt(at + 1) * 67 + text.charCodeAt(at + 2)) & (SLOTS - 1);
}
