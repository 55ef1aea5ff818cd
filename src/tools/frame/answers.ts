// Reads the JSON that the client's model gave in answer to one of our prompts.
import * as z from "zod";
import { objectsIn } from "../../base/objects_in_text.ts";
import { Refusal } from "../../base/refusal.ts";
import { maskSecrets } from "../../secrets/mask.ts";
import { coerce } from "./coerce.ts";
import { explain } from "./input.ts";
import { mapProse } from "../../debate/rules/prose.ts";
import type { Schema } from "./schema.ts";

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
