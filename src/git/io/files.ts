// Reads that tell "not there" from "not readable".
import { isAbsence } from "../../base/disk.ts";
import { unreadable } from "./errors.ts";

/** Undefined: there is nothing of the expected kind at `path`. Any other failure is a refusal. */
export function ifPresent<T>(path: string, read: (path: string) => T): T | undefined {
  try {
    return read(path);
  } catch (error) {
    if (isAbsence(error)) return undefined;
    throw unreadable(path, error);
  }
}

/** Regular files only: a folder may share a ref's name, and a pipe would never end. */
export function bytesAt(path: string): Uint8Array | undefined {
  return ifPresent(path, () => Deno.statSync(path).isFile ? Deno.readFileSync(path) : undefined);
}

export function textAt(path: string): string | undefined {
  const bytes = bytesAt(path);
  return bytes && new TextDecoder().decode(bytes);
}

export function linesAt(path: string): string[] {
  return textAt(path)?.split(/\r?\n/).filter((line) => line !== "") ?? [];
}

export function entriesAt(dir: string): Deno.DirEntry[] {
  return ifPresent(dir, () => [...Deno.readDirSync(dir)]) ?? [];
}
