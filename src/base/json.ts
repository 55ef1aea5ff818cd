import { visible } from "./text.ts";

export type JsonObject = Record<string, unknown>;

export function isRecord(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The value if it is an object, and else an empty one: for files in which any field may hold anything. */
export function objectOf(value: unknown): JsonObject {
  return isRecord(value) ? value : {};
}

/** JSON that is safe to print: `JSON.stringify` leaves C1 controls and bidirectional marks as they are. */
export function jsonText(value: unknown, { compact = false } = {}): string {
  return `${visible(JSON.stringify(value, null, compact ? 0 : 2))}\n`;
}
