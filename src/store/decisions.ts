import { join } from "node:path";
import { attempt } from "../base/attempt.ts";
import { hashOf } from "../base/hash.ts";
import { Refusal } from "../base/refusal.ts";
import { inFolder, namesIn, publish, reading, statOf, sweepDrafts, writing } from "./disk.ts";
import { type Locks, openLockFile } from "./locks.ts";
import { appendToLog, createLog, readHeader, readLog } from "./log.ts";

/** What people decided: a log for each repository, named by the hash of its key. Nothing in it is ever rewritten. */
export class DecisionLogs {
  readonly #dir: string;
  readonly #locks: Locks;

  constructor(dir: string, locks: Locks) {
    this.#dir = dir;
    this.#locks = locks;
  }

  /** Of the logs whose first line can be read. */
  keys(): string[] {
    const paths = namesIn(this.#dir).filter((name) => name.endsWith(".jsonl")).map((name) => join(this.#dir, name));
    return paths.flatMap((path) => attempt(() => (readHeader(path) as { key: string }).key) ?? []);
  }

  /** Oldest first. Takes no lock. */
  read(key: string): unknown[] {
    const path = this.#pathOf(key, "jsonl");
    try {
      return reading(path, () => readLog(path))?.entries ?? [];
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== "SESSION_DAMAGED") throw error;
      throw new Refusal("STORE_DAMAGED", {
        problem: `The log of decisions, ${path}, is damaged at ${error.details.damagedAt}. No session is affected.`,
        next: "Restore that file from a backup, or delete it and make the decisions again.",
      });
    }
  }

  /** When it resolves, the entry is on the disk. */
  async append(key: string, entry: unknown): Promise<void> {
    const [path, lock] = [this.#pathOf(key, "jsonl"), this.#pathOf(key, "lock")];
    const open = () => writing(lock, () => inFolder(this.#dir, () => openLockFile(lock)));
    await this.#locks.hold({ path: lock, open }, () => {
      // An entry after a damaged line could never be read.
      this.read(key);
      writing(path, () => {
        if (statOf(path)) appendToLog(path, entry);
        else publish(path, (draft) => createLog(draft, { key }, entry), { durable: true });
      });
      sweepDrafts(this.#dir);
    });
  }

  #pathOf(key: string, extension: string): string {
    return join(this.#dir, `${hashOf(key)}.${extension}`);
  }
}
