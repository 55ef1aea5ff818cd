import { attempt } from "../base/attempt.ts";
import { MAX_LOCK_WAIT_MS } from "../base/limits.ts";
import { Refusal } from "../base/refusal.ts";
import { FILE_MODE, unwritable } from "./disk.ts";

export function openLockFile(path: string): Deno.FsFile {
  return Deno.openSync(path, { read: true, write: true, create: true, mode: FILE_MODE });
}

interface LockRequest {
  path: string;
  /** Opens the lock file, or refuses. Called once it is this caller's turn within the process. */
  open(): Deno.FsFile;
  signal?: AbortSignal;
}

/**
 * One holder at a time for each lock file. The operating system's lock keeps other processes out, and dies
 * with its holder. Callers in this process queue first, since each wait for that lock occupies a thread.
 */
export class Locks {
  readonly #lastInQueue = new Map<string, Promise<unknown>>();
  readonly #maxWaitMs: number;

  constructor(maxWaitMs = MAX_LOCK_WAIT_MS) {
    this.#maxWaitMs = maxWaitMs;
  }

  async hold<T>(request: LockRequest, action: () => T | Promise<T>): Promise<T> {
    const { path, signal } = request;
    const ahead = this.#lastInQueue.get(path);
    const done = (async () => {
      if (ahead) await unlessAborted(ahead, signal);
      const file = await acquire(request, this.#maxWaitMs);
      try {
        return await action();
      } finally {
        file.close();
      }
    })();
    // A caller who gives up early must not let the next one past those who are still ahead.
    const turn = Promise.allSettled([ahead, done]).then(() => {
      if (this.#lastInQueue.get(path) === turn) this.#lastInQueue.delete(path);
    });
    this.#lastInQueue.set(path, turn);
    return await done;
  }
}

async function acquire({ path, open, signal }: LockRequest, maxWaitMs: number): Promise<Deno.FsFile> {
  while (true) {
    signal?.throwIfAborted();
    const file = open();
    const granted = file.lock(true).catch((error) => Promise.reject(unwritable(path, error)));
    try {
      await unlessAborted(unlessBusy(granted, path, maxWaitMs), signal);
    } catch (error) {
      // The wait itself cannot be withdrawn, so the lock is given back as soon as it comes.
      granted.catch(() => {}).then(() => file.close());
      throw error;
    }
    // A lock on a file that was deleted while we waited keeps nobody out.
    if (isStillAt(file, path)) return file;
    file.close();
  }
}

function isStillAt(file: Deno.FsFile, path: string): boolean {
  const [held, named] = [attempt(() => file.statSync()), attempt(() => Deno.statSync(path))];
  // Not every file system numbers its files.
  return named !== undefined && (!held?.ino || !named.ino || held.ino === named.ino);
}

function unlessBusy(granted: Promise<void>, path: string, maxWaitMs: number): Promise<void> {
  const busy = () =>
    new Refusal("STORE_BUSY", {
      problem: `Another Elenchus process has held ${path} for over ${maxWaitMs / 1000} seconds.`,
      next: "Repeat the call. If that process is suspended or stuck, resume or end it first.",
    });
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(busy()), maxWaitMs);
    granted.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

function unlessAborted(wait: Promise<unknown>, signal?: AbortSignal): Promise<unknown> {
  if (!signal) return wait;
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    wait.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
