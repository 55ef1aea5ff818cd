import { isRecord } from "../../base/json.ts";
import type { Schema } from "./schema.ts";

/**
 * Reads a value as a model meant it: enums in any case, numbers and booleans as strings, objects and arrays as JSON
 * strings, null for what is left out. What cannot be read so is returned unchanged, for the schema to refuse.
 * Keys that the schema does not know are dropped, and their paths added to `ignored`.
 */
export function coerce(value: unknown, schema: Schema, ignored: Set<string>, path = ""): unknown {
  if (value === null || value === undefined) return undefined;
  if (schema.type === "string" && !schema.enum) return typeof value === "string" ? value : JSON.stringify(value);
  if (typeof value === "string" && /^\s*(null)?\s*$/.test(value.slice(0, 64)) && value.length <= 64) return undefined;
  if (schema.enum) return schema.enum.find((choice) => bare(choice) === bare(String(value))) ?? value;

  const parsed = typeof value === "string" ? parseOr(value, schema) : value;
  if (schema.items) {
    const items = Array.isArray(parsed) ? parsed : [parsed];
    return items.filter((item) => item !== null).map((item) => coerce(item, schema.items!, ignored, `${path}[]`));
  }
  if (schema.properties && isRecord(parsed)) return coerceFields(parsed, schema.properties, ignored, path);
  return parsed;
}

/** A name without its case or its separators. */
export function bare(word: string): string {
  return word.toLowerCase().replace(/[\s_-]/g, "");
}

function parseOr(text: string, schema: Schema): unknown {
  if (schema.items && !/^\s*[[{]/.test(text)) return text;
  try {
    return JSON.parse(schema.type === "boolean" ? text.toLowerCase() : text);
  } catch {
    return text;
  }
}

function coerceFields(
  record: Record<string, unknown>,
  properties: Record<string, Schema>,
  ignored: Set<string>,
  path: string,
): Record<string, unknown> {
  const fields: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(record)) {
    const at = path ? `${path}.${key}` : key;
    const known = Object.hasOwn(properties, key);
    const read = known ? coerce(value, properties[key], ignored, at) : undefined;
    if (read !== undefined) fields[key] = read;
    if (!known && value !== null) ignored.add(at);
  }
  return fields;
}
