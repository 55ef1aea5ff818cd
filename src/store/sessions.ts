import { dirname, join } from "node:path";
import { isAbsence } from "../base/disk.ts";
import { hashOf } from "../base/hash.ts";
import { Refusal } from "../base/refusal.ts";
import { clip, oneLine } from "../base/text.ts";
import { byteLength } from "../base/tokens.ts";
import {
  inFolder,
  makeFolder,
  namesIn,
  publish,
  reading,
  removeTree,
  replaceFile,
  statOf,
  sweepDrafts,
  syncFolder,
  unwritable,
  writing,
} from "./disk.ts";
import { type Locks, openLockFile } from "./locks.ts";
import { appendToLog, checkVersion, createLog, type LogPosition, type LogSlice, readHeader, readLog } from "./log.ts";
import { readSealed, seal } from "./sealed.ts";

const LOG = "events.jsonl";
const LOCK = "lock";
const SNAPSHOTS = "snapshots";
const LEGACY = "session.json";
/** One plain folder name on every system: no separator, drive, stream, or dot at either end. */
const SESSION_ID = /^(?!\.)[\p{L}\p{M}\p{N}_.-]{1,200}(?<!\.)$/u;
const MAX_NAME_BYTES = 255;

/** The folders under sessions/. One with only a session.json is Elenchus 1.3's, and is never written to. */
export class Sessions {
  readonly #root: string;
  readonly #locks: Locks;

  constructor(root: string, locks: Locks) {
    this.#root = root;
    this.#locks = locks;
  }

  /** The session appears whole or not at all. */
  create(id: string, header: unknown, firstEntry: unknown, snapshots = new Map<string, string>()): void {
    const dir = this.#dirOf(id);
    if (statOf(dir)) {
      throw new Refusal("SESSION_EXISTS", {
        problem: `Session ${id} already exists.`,
        next: "Call elenchus_start_session again to get another id.",
      });
    }
    const build = (draft: string) => {
      makeFolder(draft, { recursive: false });
      for (const [hash, text] of snapshots) writeSnapshot(draft, hash, text);
      createLog(join(draft, LOG), header, firstEntry);
      syncFolder(draft);
    };
    writing(dir, () => inFolder(this.#root, () => publish(dir, build, { durable: true })));
    sweepDrafts(this.#root);
  }

  /** As `ids`, without a look into each folder: some may hold no session. */
  folders(): string[] {
    return namesIn(this.#root).filter(isSessionId).sort();
  }

  ids(): string[] {
    const holds = (id: string, name: string) => {
      try {
        return statOf(join(this.#root, id, name)) !== undefined;
      } catch {
        // Listed all the same, so that it is refused by name and does not hide the others.
        return true;
      }
    };
    return this.folders().filter((id) => holds(id, LOG) || holds(id, LEGACY));
  }

  /** Undefined for a 1.3 session. */
  header(id: string): unknown | undefined {
    const path = join(this.#dirOf(id), LOG);
    const header = reading(path, () => readHeader(path));
    if (header === undefined && !this.#isLegacy(id)) throw notFound(id);
    return header;
  }

  /** The session.json of a 1.3 session; undefined for any other. */
  legacy(id: string): unknown | undefined {
    if (!this.#isLegacy(id)) return undefined;
    const path = join(this.#dirOf(id), LEGACY);
    const bytes = reading(path, () => Deno.readFileSync(path));
    try {
      return bytes && JSON.parse(new TextDecoder().decode(bytes));
    } catch {
      throw new Refusal("SESSION_DAMAGED", {
        problem: `${path}, saved by Elenchus 1.3, is not valid JSON. No other session is affected.`,
        next: `Restore the file from a backup, or delete ${dirname(path)}.`,
      });
    }
  }

  /** The entries after `after`, or all of them if the log is no longer the one that was read. Takes no lock. */
  read(id: string, after?: LogPosition): LogSlice {
    const path = join(this.#dirOf(id), LOG);
    const slice = reading(path, () => readLog(path, after));
    if (!slice) throw this.#noLog(id);
    return slice;
  }

  /** Runs `action` as the session's only writer. An `append` that returns is on the disk. */
  async locked<T>(
    id: string,
    action: (log: { append(entry: unknown): void }) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T> {
    const dir = this.#dirOf(id);
    const path = join(dir, LOCK);
    const open = () =>
      this.#change(id, () => {
        checkVersion(join(dir, LOG));
        return openLockFile(path);
      });
    const append = (entry: unknown) => this.#change(id, () => appendToLog(join(dir, LOG), entry));
    return await this.#locks.hold({ path, open, signal }, () => action({ append }));
  }

  saveSnapshot(id: string, hash: string, text: string): void {
    if (this.readSnapshot(id, hash) === text) return;
    const dir = this.#dirOf(id);
    this.#change(id, () => {
      checkVersion(join(dir, LOG));
      writeSnapshot(dir, hash, text);
    });
  }

  /** Undefined if it was never saved, or is damaged. */
  readSnapshot(id: string, hash: string): string | undefined {
    const bytes = readSealed(snapshotPath(this.#dirOf(id), hash));
    return bytes && new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  }

  /** The time of the last call that changed the session, in milliseconds since 1970. */
  modifiedAt(id: string): number {
    const dir = this.#dirOf(id);
    const info = statOf(join(dir, LOG)) ?? statOf(join(dir, LEGACY));
    if (!info) throw notFound(id);
    return info.mtime?.getTime() ?? 0;
  }

  /** Changes whenever the log does. Undefined if there is none. */
  stamp(id: string): string | undefined {
    const info = statOf(`${this.#root}/${id}/${LOG}`);
    return info && `${info.size} ${info.mtime?.getTime()}`;
  }

  /**
   * Waits for a call in progress, and runs `first` while no other can begin. A damaged session can be removed; one of
   * 1.3 or of a newer version cannot.
   */
  async remove(id: string, first?: () => Promise<void>): Promise<void> {
    const dir = this.#dirOf(id);
    // The log goes first, which ends the session in one step. Windows keeps the folder until the lock is closed.
    await this.locked(id, async () => {
      await first?.();
      writing(dir, () => removeTree(join(dir, LOG)));
    });
    writing(dir, () => removeTree(dir));
  }

  #dirOf(id: string): string {
    if (!isSessionId(id)) throw notFound(id);
    return join(this.#root, id);
  }

  #isLegacy(id: string): boolean {
    const dir = this.#dirOf(id);
    return !statOf(join(dir, LOG)) && statOf(join(dir, LEGACY)) !== undefined;
  }

  /** Runs a write to a session that may be deleted at any moment. */
  #change<T>(id: string, action: () => T): T {
    try {
      return action();
    } catch (error) {
      throw isAbsence(error) ? this.#noLog(id) : unwritable(this.#dirOf(id), error);
    }
  }

  #noLog(id: string): Refusal {
    if (!this.#isLegacy(id)) return notFound(id);
    return new Refusal("SESSION_READ_ONLY", {
      problem: `Session ${id} was saved by Elenchus 1.3. It can be read, but is never changed.`,
      next: "Call elenchus_start_session to review that code again.",
    });
  }
}

function isSessionId(id: string): boolean {
  return SESSION_ID.test(id) && byteLength(id) <= MAX_NAME_BYTES;
}

function snapshotPath(sessionDir: string, hash: string): string {
  return join(sessionDir, SNAPSHOTS, /^[0-9a-f]{32}$/.test(hash) ? hash : hashOf(hash));
}

function writeSnapshot(sessionDir: string, hash: string, text: string): void {
  try {
    // Not recursive: that would bring back the folder of a session that was just deleted.
    makeFolder(join(sessionDir, SNAPSHOTS), { recursive: false });
  } catch (error) {
    if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
  }
  replaceFile(snapshotPath(sessionDir, hash), seal(new TextEncoder().encode(text)), { durable: false });
}

function notFound(id: string): Refusal {
  return new Refusal("SESSION_NOT_FOUND", {
    problem: `There is no session "${oneLine(clip(id, 100))}".`,
    next: "Read elenchus://sessions/ or run `elenchus sessions` for the ids, or call elenchus_start_session.",
  });
}
