// Reads the JSON that the client's model gave in answer to one of our prompts.
import * as z from "zod";
import { objectsIn } from "../../base/objects_in_text.ts";
import { Refusal } from "../../base/refusal.ts";
import { ANSWER_SHAPES } from "../../briefs/evaluations.ts";
import { EVALUATION_ANSWERS, type EvaluationAnswer } from "../../debate/rules/evaluations.ts";
import type { EvaluationType } from "../../debate/state/debate.ts";
import { maskSecrets } from "../../secrets/mask.ts";
import { coerce } from "./coerce.ts";
import { explain } from "./input.ts";
import { mapProse } from "../../debate/rules/prose.ts";
import type { Schema } from "./schema.ts";

/** Other names that models use for ours. */
const ALIASES = { isConverged: "converged", gaps: "missing", missingCases: "missing", reasoning: "reason" };

/** The last object that fits the schema. */
export function readAnswer(type: EvaluationType, text: string): EvaluationAnswer {
  const schema = EVALUATION_ANSWERS[type];
  const jsonSchema = z.toJSONSchema(schema, { io: "input" }) as Schema;
  const results = objectsIn(text).map((object) => {
    for (const [alias, name] of Object.entries(ALIASES)) object[name] ??= object[alias];
    return schema.safeParse(coerce(object, jsonSchema, new Set()), { reportInput: true });
  });
  const result = results.findLast(({ success }) => success) ?? results.at(-1);
  if (result?.success) return { type, ...mapProse(result.data, maskSecrets) } as EvaluationAnswer;
  const problem = result ? explain(result.error) : "The answer holds no JSON object.";
  throw new Refusal("MALFORMED_ANSWER", {
    problem: `${problem} Expected: ${JSON.stringify(ANSWER_SHAPES[type])}`,
    next: "Call elenchus_submit_llm_evaluation again with an answer of that shape.",
    details: { answerShape: ANSWER_SHAPES[type] },
  });
}
