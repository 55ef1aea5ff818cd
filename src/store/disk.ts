// File operations that every part of the store shares: private modes, atomic writes, and faults as refusals.
import { dirname, join } from "node:path";
import { attempt } from "../base/attempt.ts";
import { isAbsence } from "../base/disk.ts";
import { Refusal } from "../base/refusal.ts";

export const FILE_MODE = 0o600;
const FOLDER_MODE = 0o700;
const DRAFT_PREFIX = ".draft-";
/** No live process takes this long to finish a draft. */
const ABANDONED_AFTER_MS = 60 * 60 * 1000;
const REBUILD_ATTEMPTS = 5;
const RENAME_ATTEMPTS = 20;
const RENAME_PAUSE_MS = 10;

export function unwritable(path: string, error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  return new Refusal("STORE_UNWRITABLE", {
    problem: `Could not write ${path}: ${(error as Error).message}. Nothing was saved.`,
    next: "Free some disk space or make that folder writable, then repeat the call; or choose another with --data-dir.",
  });
}

/** Runs file operations that change `path`. A full or read-only disk becomes a refusal. */
export function writing<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw unwritable(path, error);
  }
}

/** Runs file operations that read `path`. Undefined: it is not there. */
export function reading<T>(path: string, action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    if (isAbsence(error)) return undefined;
    throw new Refusal("STORE_UNREADABLE", {
      problem: `Could not read ${path}: ${(error as Error).message}.`,
      next: "Make it readable for this user, or choose another folder with --data-dir.",
    });
  }
}

export function withFile<T>(path: string, options: Deno.OpenOptions, action: (file: Deno.FsFile) => T): T {
  const file = Deno.openSync(path, options);
  try {
    return action(file);
  } finally {
    file.close();
  }
}

export function statOf(path: string): Deno.FileInfo | undefined {
  return reading(path, () => Deno.statSync(path));
}

export function namesIn(dir: string): string[] {
  return reading(dir, () => Array.from(Deno.readDirSync(dir), (entry) => entry.name)) ?? [];
}

export function makeFolder(dir: string, options = { recursive: true }): void {
  Deno.mkdirSync(dir, { ...options, mode: FOLDER_MODE });
}

/** Runs `action` with `dir` in place, and again if somebody deletes the folder meanwhile. */
export function inFolder<T>(dir: string, action: () => T): T {
  for (let tries = 1;; tries++) {
    try {
      makeFolder(dir);
      return action();
    } catch (error) {
      const raced = isAbsence(error) || error instanceof Deno.errors.AlreadyExists;
      if (!raced || tries === REBUILD_ATTEMPTS) throw error;
    }
  }
}

/** A folder may stay, with what another process adds meanwhile, or on Windows with a lock that one has open. */
export function removeTree(path: string): void {
  try {
    Deno.removeSync(path, { recursive: true });
  } catch (error) {
    if (!isAbsence(error) && (error as { code?: string }).code !== "ENOTEMPTY") throw error;
  }
}

export function writeAll(file: Deno.FsFile, bytes: Uint8Array): void {
  for (let written = 0; written < bytes.length;) written += file.writeSync(bytes.subarray(written));
}

/** `durable`: the bytes must outlast a power cut, not only a killed process. */
export function writeNewFile(path: string, bytes: Uint8Array, { durable }: { durable: boolean }): void {
  withFile(path, { write: true, createNew: true, mode: FILE_MODE }, (file) => {
    writeAll(file, bytes);
    if (durable) file.syncSync();
  });
}

/** Lets `build` make a file or folder under a hidden name, then moves it to `path` in one step. */
export function publish(path: string, build: (draft: string) => void, { durable }: { durable: boolean }): void {
  const draft = join(dirname(path), DRAFT_PREFIX + crypto.randomUUID());
  try {
    build(draft);
    rename(draft, path);
  } catch (error) {
    attempt(() => removeTree(draft));
    throw error;
  }
  if (durable) syncFolder(dirname(path));
}

/** Windows refuses while another process has either name open, as a reader or a virus scanner does for a moment. */
function rename(from: string, to: string): void {
  for (let tries = 1;; tries++) {
    try {
      return Deno.renameSync(from, to);
    } catch (error) {
      const mayPass = Deno.build.os === "windows" && !isAbsence(error) && !statOf(to)?.isDirectory;
      if (!mayPass || tries === RENAME_ATTEMPTS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, tries * RENAME_PAUSE_MS);
    }
  }
}

export function replaceFile(path: string, bytes: Uint8Array, options: { durable: boolean }): void {
  publish(path, (draft) => writeNewFile(draft, bytes, options), options);
}

/** Windows cannot open a folder, and journals its renames anyway. */
export function syncFolder(dir: string): void {
  attempt(() => withFile(dir, { read: true }, (folder) => folder.syncSync()));
}

/** Removes the drafts that killed processes left in `dir`. */
export function sweepDrafts(dir: string): void {
  attempt(() => {
    for (const name of namesIn(dir).filter((name) => name.startsWith(DRAFT_PREFIX))) {
      const modified = statOf(join(dir, name))?.mtime?.getTime() ?? Date.now();
      if (Date.now() - modified > ABANDONED_AFTER_MS) removeTree(join(dir, name));
    }
  });
}
