// Tools bend their formats, so a field of the wrong type counts as absent, and costs at most its own result.
import { type JsonObject, objectOf } from "../base/json.ts";

export function textIn(value: unknown): string | undefined {
  return typeof value === "string" && value.trim() !== "" ? value : undefined;
}

/** One of a format's fixed words, which tools write in any case. */
export function wordIn(value: unknown): string | undefined {
  return textIn(value)?.trim().toLowerCase();
}

/** Some tools write numbers as strings. */
export function numberIn(value: unknown): number | undefined {
  const number = typeof value === "number" ? value : Number(textIn(value));
  return Number.isFinite(number) ? number : undefined;
}

/** Lines count from 1. Some tools write 0 for a whole file. */
export function lineIn(value: unknown): number | undefined {
  const line = numberIn(value);
  return line !== undefined && line >= 1 ? Math.floor(line) : undefined;
}

export function listIn(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function objectsOf(value: unknown): JsonObject[] {
  return listIn(value).map(objectOf);
}

export function textsIn(value: unknown): string[] {
  return listIn(value).flatMap((item) => textIn(item) ?? []);
}

/** `fieldAt(result, "location", "path")` is `result.location.path`. A number picks from a list. */
export function fieldAt(value: unknown, ...keys: (string | number)[]): unknown {
  let field = value;
  for (const key of keys) field = typeof key === "number" ? listIn(field)[key] : objectOf(field)[key];
  return field;
}
