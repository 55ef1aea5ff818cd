import { Cursor } from "../io/cursor.ts";
import { unsupported } from "../io/errors.ts";
import type { OpenFiles } from "../io/open_files.ts";

const V2_SIGNATURE = 0xff744f63;
const V2_HEADER_BYTES = 8;
const FANOUT_BYTES = 256 * 4;
const LARGE_OFFSET = 2 ** 31;
/** Below this many candidates, one read of them all is cheaper than halving on the disk. */
const WINDOW_IDS = 64;

/** A pack's .idx: sorted ids and their offsets. It is searched on the disk; only its 1 KB fan-out is kept. */
export class PackIndex {
  readonly #isVersion1: boolean;
  /** For each first byte, how many ids begin with it or a lower one. */
  readonly #fanout = new Uint32Array(256);

  constructor(private readonly path: string, private readonly files: OpenFiles, private readonly idBytes: number) {
    const cursor = this.#at(0, V2_HEADER_BYTES + FANOUT_BYTES);
    this.#isVersion1 = cursor.uint(4) !== V2_SIGNATURE;
    if (this.#isVersion1) cursor.offset = 0;
    else if (cursor.uint(4) !== 2) throw unsupported(`a newer format in ${path}`);
    for (let byte = 0; byte < 256; byte++) {
      this.#fanout[byte] = cursor.uint(4);
      if (byte > 0 && this.#fanout[byte] < this.#fanout[byte - 1]) throw cursor.corrupt("is not sorted");
    }
  }

  /** Where the object starts in the pack. */
  offsetOf(id: string): number | undefined {
    const [match] = this.#matches(id);
    return match && this.#offsetAt(match.position);
  }

  /** `prefix` has two hex digits or more. */
  idsStartingWith(prefix: string): string[] {
    return Array.from(this.#matches(prefix), (match) => match.id);
  }

  *#matches(prefix: string): Generator<{ id: string; position: number }> {
    const firstByte = parseInt(prefix.slice(0, 2), 16);
    const end = this.#fanout[firstByte];
    let low = firstByte === 0 ? 0 : this.#fanout[firstByte - 1];
    for (let high = end; high - low > WINDOW_IDS;) {
      const middle = Math.floor((low + high) / 2);
      if (this.#idsFrom(middle, 1)(0) < prefix) low = middle + 1;
      else high = middle;
    }
    for (; low < end; low += WINDOW_IDS) {
      const count = Math.min(WINDOW_IDS, end - low);
      const idAt = this.#idsFrom(low, count);
      for (let step = 0; step < count; step++) {
        const id = idAt(step);
        if (id.startsWith(prefix)) yield { id, position: low + step };
        else if (id > prefix) return;
      }
    }
  }

  /** Version 1 has a table of offset and id pairs; version 2 has a table of ids alone. */
  #idsFrom(position: number, count: number): (step: number) => string {
    const stride = this.idBytes + (this.#isVersion1 ? 4 : 0);
    const table = FANOUT_BYTES + (this.#isVersion1 ? 4 : V2_HEADER_BYTES);
    const cursor = this.#at(table + position * stride, count * stride);
    return (step) => {
      cursor.offset = step * stride;
      return cursor.text(this.idBytes, "hex");
    };
  }

  #offsetAt(position: number): number {
    if (this.#isVersion1) return this.#at(FANOUT_BYTES + position * (this.idBytes + 4), 4).uint(4);
    // After the ids come their checksums, their 31-bit offsets, and the offsets that need more bits.
    const count = this.#fanout[255];
    const offsets = V2_HEADER_BYTES + FANOUT_BYTES + count * (this.idBytes + 4);
    const offset = this.#at(offsets + position * 4, 4).uint(4);
    if (offset < LARGE_OFFSET) return offset;
    return this.#at(offsets + count * 4 + (offset - LARGE_OFFSET) * 8, 8).uint(8);
  }

  #at(offset: number, length: number): Cursor {
    return new Cursor(this.files.read(this.path, offset, length), this.path);
  }
}
