import { join } from "node:path";
import { attempt } from "../base/attempt.ts";
import { hashOf } from "../base/hash.ts";
import { Refusal } from "../base/refusal.ts";
import { inFolder, namesIn, reading, replaceFile, sweepDrafts, writing } from "./disk.ts";
import { type Locks, openLockFile } from "./locks.ts";
import { decodeRecord, encodeRecord } from "./record.ts";

interface Document {
  key: string;
  value: unknown;
}

/** A folder of JSON values, each replaced whole. Files are named by the hash of the key, so any key will do. */
export class Documents {
  readonly #dir: string;
  readonly #locks: Locks;
  readonly #isCache: boolean;

  /** In a cache a damaged document is a miss. Elsewhere, to start afresh unasked would be a wrong answer. */
  constructor(dir: string, locks: Locks, { isCache }: { isCache: boolean }) {
    this.#dir = dir;
    this.#locks = locks;
    this.#isCache = isCache;
  }

  /** The keys of the documents that can be read. */
  keys(): string[] {
    return namesIn(this.#dir)
      .filter((name) => name.endsWith(".json"))
      .flatMap((name) => attempt(() => this.#load(join(this.#dir, name)))?.key ?? [])
      .sort();
  }

  read<T>(key: string): T | undefined {
    return this.#load(this.#pathOf(key, "json"))?.value as T | undefined;
  }

  /** Replaces the value with `change` of it, with no other writer in between. */
  async update<T>(key: string, change: (current: T | undefined) => T): Promise<T> {
    // Refuses before there is a lock file to leave behind.
    this.read(key);
    const lock = this.#pathOf(key, "lock");
    const open = () => writing(lock, () => inFolder(this.#dir, () => openLockFile(lock)));
    return await this.#locks.hold({ path: lock, open }, () => {
      const value = change(this.read<T>(key));
      const path = this.#pathOf(key, "json");
      const { bytes } = encodeRecord({ key, value } satisfies Document);
      writing(path, () => inFolder(this.#dir, () => replaceFile(path, bytes, { durable: !this.#isCache })));
      sweepDrafts(this.#dir);
      return value;
    });
  }

  #pathOf(key: string, extension: string): string {
    return join(this.#dir, `${hashOf(key)}.${extension}`);
  }

  #load(path: string): Document | undefined {
    const read = () => Deno.readFileSync(path);
    const bytes = this.#isCache ? attempt(read) : reading(path, read);
    if (!bytes) return undefined;
    const document = decodeRecord(path, bytes)?.data as Document | undefined;
    if (document && this.#pathOf(document.key, "json") === path) return document;
    if (this.#isCache) return undefined;
    throw new Refusal("STORE_DAMAGED", {
      problem: `${path} is damaged. No session is affected.`,
      next: "Delete that file or restore it from a backup, then repeat the call.",
    });
  }
}
