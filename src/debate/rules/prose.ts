import { isRecord } from "../../base/json.ts";
import { Malformed } from "./submission.ts";

/** Not prose: masking would break a path, and a quote or an answer is masked once it has been read. */
const NOT_PROSE = new Set([
  "evidence",
  "llmResponse",
  "location",
  "workingDir",
  "target",
  "file",
  "cursor",
  "checked",
  "via",
  "steps",
]);

/** Rewrites every piece of prose in a call's input. */
export function mapProse<T>(value: T, change: (text: string) => string): T {
  if (typeof value === "string") return change(value) as T;
  if (Array.isArray(value)) return value.map((item) => mapProse(item, change)) as T;
  if (value instanceof Malformed) return new Malformed(value.problem, mapProse(value.labels, change)) as T;
  if (!isRecord(value)) return value;
  const fields = Object.entries(value).map((
    [key, field],
  ) => [key, NOT_PROSE.has(key) ? field : mapProse(field, change)]);
  return Object.fromEntries(fields);
}
