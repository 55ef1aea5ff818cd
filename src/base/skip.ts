import { isPictureOrFont, isProgramName } from "./file_kinds.ts";

export type SkipReason =
  | "ignored"
  | "excluded"
  | "dependency"
  | "secret-file"
  | "binary"
  | "lockfile"
  | "minified"
  | "generated"
  | "lfs-pointer"
  | "link"
  | "special"
  | "too-large"
  | "too-deep"
  | "unreadable"
  /** Git was told not to look at the file, and what is on the disk is not what it has staged. */
  | "differs-from-index"
  /** The change deleted it, and what it held cannot be shown. */
  | "deleted";

/** A skipped folder is one entry whose path ends in "/". */
export interface Skipped {
  path: string;
  reason: SkipReason;
}

const RECORDS = /\.(?:csv|tsv|log|jsonl|ndjson|geojson)$/i;

/** Whether source may have been left unread. Tables and logs are not source, whatever their size. */
export function costsVerdict({ path, reason }: Skipped): boolean {
  if (reason === "too-large") return !RECORDS.test(path);
  if (reason === "lfs-pointer") return isProgramName(path);
  return reason === "too-deep" || reason === "unreadable" || reason === "differs-from-index";
}

/** A picture, a font or a lockfile: what nobody expects a review to read. */
export function isRoutine({ path, reason }: { path: string; reason: string }): boolean {
  return reason === "lockfile" || (isPictureOrFont(path) && ["binary", "minified", "lfs-pointer"].includes(reason));
}

/** For a list that may be cut: programs first, and what is routine last. */
export function codeFirst<T extends { path: string; reason: string }>(entries: readonly T[]): T[] {
  const rank = (entry: T) => isRoutine(entry) ? 2 : Number(!isProgramName(entry.path));
  return entries.toSorted((a, b) => rank(a) - rank(b));
}
