export type SkipReason =
  | "ignored"
  | "excluded"
  | "dependency"
  | "secret-file"
  | "binary"
  | "lockfile"
  | "minified"
  | "generated"
  | "link"
  | "special"
  | "too-large"
  | "too-deep"
  | "unreadable";

/** A skipped folder is one entry whose path ends in "/". */
export interface Skipped {
  path: string;
  reason: SkipReason;
}

const RECORDS = /\.(?:csv|tsv|log|jsonl|ndjson|geojson)$/i;

/** Whether source may have been left unread. Tables and logs are not source, whatever their size. */
export function costsVerdict({ path, reason }: Skipped): boolean {
  return reason === "too-deep" || reason === "unreadable" || (reason === "too-large" && !RECORDS.test(path));
}
