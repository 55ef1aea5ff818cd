import * as z from "zod";
import { isRecord } from "../../base/json.ts";
import { MAX_INPUT_BYTES, MAX_ROUND_ITEMS } from "../../base/limits.ts";
import { Refusal } from "../../base/refusal.ts";
import { maskSecrets } from "../../secrets/mask.ts";
import { listSome } from "../../base/text.ts";
import { byteLength } from "../../base/tokens.ts";
import { mapProse } from "../../debate/rules/prose.ts";
import { type Labels, Malformed } from "../../debate/rules/submission.ts";
import { SEVERITIES } from "../../debate/state/issue.ts";
import { coerce } from "./coerce.ts";
import { schemaOf, sketchOf } from "./schema.ts";
import type { Shape, Tool } from "./tool.ts";

export function readInput(tool: Tool, args: unknown): ReturnType<typeof parseInput> {
  try {
    return parseInput(tool, args);
  } catch (error) {
    // The stack has overflowed.
    if (!(error instanceof RangeError)) throw error;
    const next = `Call ${tool.name} again with ${sketchOf(schemaOf(tool))}.`;
    throw new Refusal("INVALID_INPUT", { problem: "The arguments are nested too deeply.", next });
  }
}

function parseInput(tool: Tool, args: unknown): { input: Record<string, unknown>; ignored: string[] } {
  const bytes = byteLength(JSON.stringify(args ?? {}));
  if (bytes > MAX_INPUT_BYTES) {
    throw new Refusal("INPUT_TOO_LARGE", {
      problem: `The arguments are ${bytes} bytes, and a call may hold ${MAX_INPUT_BYTES}.`,
      next: `Call ${tool.name} again with less text, or in several calls.`,
    });
  }
  const schema = schemaOf(tool);
  if (isRecord(args)) tool.checkUnknownKeys?.(args, Object.keys(tool.input));
  const ignored = new Set<string>();
  const sent = coerce(args, schema, ignored) ?? {};

  const shape: Shape = { ...tool.input };
  for (const key of tool.itemwise ?? []) shape[key] = z.array(z.unknown()).max(MAX_ROUND_ITEMS).optional();
  const parsed = z.object(shape).safeParse(sent, { reportInput: true });
  if (!parsed.success) {
    throw new Refusal("INVALID_INPUT", {
      problem: explain(parsed.error),
      next: `Call ${tool.name} again with ${sketchOf(schema)}.`,
    });
  }
  const input = parsed.data;
  for (const key of tool.itemwise ?? []) {
    const itemSchema = (tool.input[key] as z.ZodOptional<z.ZodArray>).unwrap().element;
    const expected = sketchOf(schema.properties![key].items!, 1);
    input[key] = (input[key] as unknown[] | undefined)?.map((item) => readItem(item, itemSchema, expected));
  }
  const masked = mapProse(input, maskSecrets);
  for (const key of tool.verbatim ?? []) masked[key] = input[key];
  return { input: masked, ignored: [...ignored] };
}

function readItem(item: unknown, schema: z.core.$ZodType, expected: string): unknown {
  const parsed = z.safeParse(schema, item, { reportInput: true });
  if (parsed.success) return parsed.data;
  return new Malformed(`${explain(parsed.error)} An item is ${expected}.`, isRecord(item) ? labelsOf(item) : {});
}

function labelsOf(item: Record<string, unknown>): Labels {
  const id = item.id ?? item.issueId;
  return {
    id: typeof id === "string" ? id : undefined,
    severity: SEVERITIES.find((severity) => severity === item.severity),
    summary: typeof item.summary === "string" ? item.summary : undefined,
  };
}

export function explain(error: z.ZodError): string {
  const problems = error.issues.map((issue) => {
    const field = issue.path.join(".").replace(/\.(\d+)/g, "[$1]") || "The value";
    if (issue.input === undefined) return `${field} is missing`;
    if (issue.code === "invalid_value") return `${field} must be one of ${issue.values.join(", ")}`;
    if (issue.code === "invalid_type") return `${field} must be of type ${issue.expected.replace(/^int$/, "integer")}`;
    if (issue.code === "too_big" && issue.origin === "array") return `${field} may hold ${issue.maximum} items`;
    if (issue.code === "too_big" && issue.origin === "string") return `${field} may hold ${issue.maximum} characters`;
    if (issue.code === "too_big") return `${field} must be at most ${issue.maximum}`;
    if (issue.code !== "too_small") return `${field}: ${issue.message}`;
    return issue.origin === "number" ? `${field} must be at least ${issue.minimum}` : `${field} must not be empty`;
  });
  return `${listSome(problems)}.`;
}
