// Reads the JSON that the client's model gave in answer to one of our prompts.
import * as z from "zod";
import { isRecord } from "../../base/json.ts";
import { Refusal } from "../../base/refusal.ts";
import { maskSecrets } from "../../secrets/mask.ts";
import { coerce } from "./coerce.ts";
import { explain } from "./input.ts";
import { mapProse } from "../../debate/rules/prose.ts";
import type { Schema } from "./schema.ts";

/** Each attempt may scan all the text, so a bound on them keeps the search linear. */
const MAX_ATTEMPTS = 50;

/** The JSON objects in a text, which may wrap them in prose or a fence. */
export function objectsIn(text: string): Record<string, unknown>[] {
  const objects: Record<string, unknown>[] = [];
  const opening = /\{\s*"/g;
  for (let attempt = 0, match; attempt < MAX_ATTEMPTS && (match = opening.exec(text)); attempt++) {
    const end = endOfObject(text, match.index);
    try {
      objects.push(JSON.parse(text.slice(match.index, end)));
      opening.lastIndex = end;
    } catch {
      // Prose or code that only looks like JSON.
    }
  }
  return objects.filter(isRecord);
}

function endOfObject(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (inString && character === "\\") at++;
    else if (character === '"') inString = !inString;
    else if (!inString && character === "{") depth++;
    else if (!inString && character === "}" && --depth === 0) return at + 1;
  }
  return text.length;
}

/** The last object that fits the schema. `aliases` maps other names that models use to ours. */
export function readAnswer<Answer>(
  text: string,
  schema: z.ZodType<Answer>,
  expected: { shape: object; tool: string; aliases?: Record<string, string> },
): Answer {
  const jsonSchema = z.toJSONSchema(schema, { io: "input" }) as Schema;
  const results = objectsIn(text).map((object) => {
    const renamed = Object.entries(expected.aliases ?? {}).filter(([alias]) => alias in object)
      .map(([alias, name]) => [name, object[alias]]);
    return schema.safeParse(coerce({ ...Object.fromEntries(renamed), ...object }, jsonSchema, new Set()), {
      reportInput: true,
    });
  });
  const result = results.findLast(({ success }) => success) ?? results.at(-1);
  if (result?.success) return mapProse(result.data, maskSecrets);
  throw new Refusal("MALFORMED_ANSWER", {
    problem: `${result ? explain(result.error) : "The answer holds no JSON object."} Expected: ${
      JSON.stringify(expected.shape)
    }`,
    next: `Call ${expected.tool} again with an answer of that shape.`,
    details: { answerShape: expected.shape },
  });
}
