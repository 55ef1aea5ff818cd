import { Buffer } from "node:buffer";
import type { Refusal } from "../../base/refusal.ts";
import { REPLACEMENT } from "../../base/encoding.ts";
import { corrupt } from "./errors.ts";

/** Reads git's big-endian binary formats. To run past the end is a refusal that names `what`. */
export class Cursor {
  offset = 0;
  readonly #bytes: Buffer;

  constructor(bytes: Uint8Array, private readonly what: string) {
    this.#bytes = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get remaining(): number {
    return this.#bytes.length - this.offset;
  }

  corrupt(why: string): Refusal {
    return corrupt(this.what, why);
  }

  /** Moves on, and returns where it was. */
  skip(length: number): number {
    if (length < 0 || length > this.remaining) throw this.corrupt("is cut short");
    const start = this.offset;
    this.offset += length;
    return start;
  }

  uint(width: number): number {
    let value = 0;
    for (let at = this.skip(width); at < this.offset; at++) value = value * 256 + this.#bytes[at];
    return value;
  }

  bytes(length: number): Uint8Array {
    return this.#bytes.subarray(this.skip(length), this.offset);
  }

  text(length: number, encoding: "utf8" | "latin1" | "hex" = "utf8"): string {
    return this.#bytes.toString(encoding, this.skip(length), this.offset);
  }

  /** The text before the next `terminator`, which is passed too. */
  textUntil(terminator: number, encoding: "utf8" | "latin1" = "utf8"): string {
    let end = this.offset;
    while (end < this.#bytes.length && this.#bytes[end] !== terminator) end++;
    const text = this.text(end - this.offset, encoding);
    this.skip(1);
    return text;
  }

  /** Seven bits a byte, highest first, with one added at each step: pack offsets, index v4 and reftable. */
  offsetVarint(): number {
    for (let value = 0; Number.isSafeInteger(value);) {
      const byte = this.uint(1);
      value += byte & 0x7f;
      if (byte < 0x80) return value;
      value = (value + 1) * 128;
    }
    throw this.corrupt("holds an impossible number");
  }

  /** Seven bits a byte, lowest first: the sizes in packs and deltas. */
  sizeVarint(): number {
    for (let value = 0, scale = 1; Number.isSafeInteger(scale); scale *= 128) {
      const byte = this.uint(1);
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
    throw this.corrupt("holds an impossible number");
  }
}

/**
 * A path from its bytes, one a character. A name that is not UTF-8 has each byte past ASCII spelled as U+FFFD and two
 * hex digits, so that no two paths share a spelling.
 */
export function pathOf(latin1: string): string {
  const path = utf8Of(latin1);
  if (!path.includes(REPLACEMENT)) return path;
  const spell = (byte: string) => REPLACEMENT + byte.charCodeAt(0).toString(16).toUpperCase();
  return latin1.replace(/[^/]+/g, (name) => {
    const decoded = utf8Of(name);
    return decoded.includes(REPLACEMENT) ? name.replace(/[\x80-\xff]/g, spell) : decoded;
  });
}

/** Prefix-compressed names are cut by bytes, so they are built one character a byte and decoded at the end. */
export function utf8Of(latin1: string): string {
  return /[\x80-\xff]/.test(latin1) ? Buffer.from(latin1, "latin1").toString("utf8") : latin1;
}
