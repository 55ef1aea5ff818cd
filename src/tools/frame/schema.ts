import * as z from "zod";
import type { Tool } from "./tool.ts";

/** The part of JSON Schema that every client understands. */
export interface Schema {
  type?: "string" | "number" | "integer" | "boolean" | "array" | "object";
  description?: string;
  enum?: string[];
  default?: unknown;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
}

export function schemaOf(tool: Tool): Schema {
  return plain(z.toJSONSchema(z.object(tool.input), { io: "input" }) as Schema);
}

/** Bounds are left out: they cost every client bytes, and a refusal states them when they matter. */
function plain(schema: Schema): Schema {
  const { type, description, items, properties, required } = schema;
  const kept: Schema = {
    type,
    description,
    enum: schema.enum,
    default: schema.default === "" ? undefined : schema.default,
    items: items && plain(items),
    properties: properties && Object.fromEntries(Object.entries(properties).map(([key, part]) => [key, plain(part)])),
    required,
  };
  return Object.fromEntries(Object.entries(kept).filter(([, value]) => value !== undefined));
}

/** `hidden` names each field by its path, such as `verdicts.reason`. */
export function withoutFields(schema: Schema, hidden: ReadonlySet<string>, prefix = ""): Schema {
  if (schema.items) return { ...schema, items: withoutFields(schema.items, hidden, prefix) };
  if (!schema.properties) return schema;
  const properties: Record<string, Schema> = {};
  for (const [key, field] of Object.entries(schema.properties)) {
    if (!hidden.has(prefix + key)) properties[key] = withoutFields(field, hidden, `${prefix}${key}.`);
  }
  return { ...schema, properties };
}

/** A schema as a model would write it down: `{a, b?: X|Y, c: [{d}]}`. */
export function sketchOf(schema: Schema, depth = 2): string {
  if (schema.enum) return schema.enum.join("|");
  if (schema.items) return `[${sketchOf(schema.items, depth)}]`;
  if (!schema.properties) return schema.type ?? "";
  if (depth === 0) return "{…}";
  const fields = Object.entries(schema.properties).map(([key, field]) => {
    const name = schema.required?.includes(key) ? key : `${key}?`;
    return field.type === "string" && !field.enum ? name : `${name}: ${sketchOf(field, depth - 1)}`;
  });
  return `{${fields.join(", ")}}`;
}

/** A tool in `tools/list`. */
export interface ToolListing {
  name: string;
  description: string;
  inputSchema: Schema;
  annotations: { readOnlyHint: boolean; destructiveHint?: boolean; openWorldHint: boolean };
  _meta?: Record<string, unknown>;
}

export function listingOf(tool: Tool): ToolListing {
  const annotations = tool.effect === "reads"
    ? { readOnlyHint: true, openWorldHint: false }
    : { readOnlyHint: false, destructiveHint: tool.effect !== "records", openWorldHint: false };
  return { name: tool.name, description: tool.description, inputSchema: schemaOf(tool), annotations };
}
