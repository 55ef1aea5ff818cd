import { join } from "node:path";
import { attempt } from "../base/attempt.ts";
import { hashOf } from "../base/hash.ts";
import { inFolder, namesIn, replaceFile, statOf, sweepDrafts } from "./disk.ts";
import { readSealed, seal } from "./sealed.ts";

/** What even the smallest file takes on a disk. Counting it bounds the number of files too. */
const BLOCK_BYTES = 4096;
/** The share of the limit that may be written between two looks at the folder. */
const SLACK = 1 / 8;

/** Bytes that can be computed again. No fault here is worth a refusal: a failed read or write is a miss. */
export class IndexCache {
  readonly #dir: string;
  readonly #maxBytes: number;
  /** Starts as infinite because earlier processes may have used up the slack. */
  #writtenSinceEviction = Infinity;

  constructor(dir: string, maxBytes: number) {
    this.#dir = dir;
    this.#maxBytes = maxBytes;
  }

  read(key: string): Uint8Array | undefined {
    const path = join(this.#dir, hashOf(key));
    const bytes = readSealed(path);
    // The modification time records the last use, since many disks keep no access time.
    if (bytes) attempt(() => Deno.utimeSync(path, new Date(), new Date()));
    return bytes;
  }

  write(key: string, bytes: Uint8Array): void {
    const sealed = seal(bytes);
    if (sealed.length > this.#maxBytes) return;
    attempt(() => {
      inFolder(this.#dir, () => replaceFile(join(this.#dir, hashOf(key)), sealed, { durable: false }));
      this.#writtenSinceEviction += Math.max(sealed.length, BLOCK_BYTES);
      if (this.#writtenSinceEviction > this.#maxBytes * SLACK) this.#evictLeastRecentlyUsed();
    });
  }

  #evictLeastRecentlyUsed(): void {
    this.#writtenSinceEviction = 0;
    sweepDrafts(this.#dir);
    const files = namesIn(this.#dir).map((name) => {
      const path = join(this.#dir, name);
      const info = statOf(path);
      return { path, size: Math.max(info?.size ?? 0, BLOCK_BYTES), usedAt: info?.mtime?.getTime() ?? 0 };
    });
    let total = 0;
    for (const { path, size } of files.sort((a, b) => b.usedAt - a.usedAt)) {
      total += size;
      if (total > this.#maxBytes * (1 - SLACK)) attempt(() => Deno.removeSync(path));
    }
  }
}
