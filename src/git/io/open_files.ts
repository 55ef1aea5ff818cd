import { LRUCache } from "lru-cache";
import { readRange } from "../../base/read_range.ts";
import { unreadable } from "./errors.ts";

/** Well under macOS's default of 256 descriptors, since a partial clone can have thousands of packs. */
const MAX_OPEN_FILES = 64;

/** Reads parts of large files, and keeps the last few of them open. */
export class OpenFiles {
  readonly #files = new LRUCache<string, Deno.FsFile>({ max: MAX_OPEN_FILES, dispose: (file) => file.close() });

  /** Shorter than `length` where the file ends first. */
  read(path: string, offset: number, length: number): Uint8Array {
    try {
      if (!this.#files.has(path)) this.#files.set(path, Deno.openSync(path));
      return readRange(this.#files.get(path)!, offset, offset + length);
    } catch (error) {
      throw unreadable(path, error);
    }
  }

  close(): void {
    this.#files.clear();
  }
}
