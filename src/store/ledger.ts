import { join } from "node:path";
import { attempt } from "../base/attempt.ts";
import { Refusal } from "../base/refusal.ts";
import { inFolder, namesIn, reading, removeTree, replaceFile, sweepDrafts, writing } from "./disk.ts";
import { decodeRecord, encodeRecord } from "./record.ts";

const KEPT_EXTENSION = ".json";

/**
 * The ledger's files. Those under `index` can be made again from the logs, so there a failed read or write is a miss.
 * Those under `kept` are all that is left of pruned sessions. Each is replaced in one step, and none needs a lock.
 */
export class LedgerFiles {
  /** The rows that this process last made of the logs, so that a server does not read them back for each call. */
  recentRows?: unknown[];
  readonly #index: string;
  readonly #kept: string;

  constructor(dir: string) {
    this.#index = join(dir, "index");
    this.#kept = join(dir, "kept");
  }

  readIndex(name: string): unknown {
    const path = join(this.#index, name);
    return attempt(() => decodeRecord(path, Deno.readFileSync(path))?.data);
  }

  writeIndex(name: string, value: unknown): void {
    const { bytes } = encodeRecord(value);
    attempt(() => inFolder(this.#index, () => replaceFile(join(this.#index, name), bytes, { durable: false })));
  }

  dropIndex(name: string): void {
    attempt(() => removeTree(join(this.#index, name)));
  }

  keptIds(): string[] {
    const names = namesIn(this.#kept).filter((name) => name.endsWith(KEPT_EXTENSION));
    return names.map((name) => name.slice(0, -KEPT_EXTENSION.length));
  }

  readKept(id: string): unknown {
    const path = join(this.#kept, id + KEPT_EXTENSION);
    const bytes = reading(path, () => Deno.readFileSync(path));
    const record = bytes && decodeRecord(path, bytes);
    if (!bytes || record) return record?.data;
    throw new Refusal("STORE_DAMAGED", {
      problem: `${path}, which is what was kept of a pruned session, is damaged.`,
      next: "Restore that file from a backup, or delete it to forget that review.",
    });
  }

  /** When it returns, the value is on the disk. */
  keep(id: string, value: unknown): void {
    const path = join(this.#kept, id + KEPT_EXTENSION);
    writing(path, () => inFolder(this.#kept, () => replaceFile(path, encodeRecord(value).bytes, { durable: true })));
    this.dropIndex(id);
  }

  forget(id: string): void {
    const path = join(this.#kept, id + KEPT_EXTENSION);
    writing(path, () => removeTree(path));
  }

  /** Removes what killed processes left. */
  sweep(): void {
    sweepDrafts(this.#index);
    sweepDrafts(this.#kept);
  }
}
