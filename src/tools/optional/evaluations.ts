import * as z from "zod";
import { ANSWER_SHAPES, convergencePrompt, edgeCasesPrompt } from "../../briefs/evaluations.ts";
import { SEVERITIES } from "../../debate/state/issue.ts";
import { EVALUATION_TYPES } from "../../debate/state/debate.ts";
import { askToEvaluate, askToGrade, evaluateFinding, evaluateReview } from "../../review/replies/evaluations.ts";
import { readAnswer } from "../frame/answers.ts";
import { sessionCommand, sessionQuery } from "../frame/session_tool.ts";
import { text } from "../frame/tool.ts";

const SUBMIT = "elenchus_submit_llm_evaluation";

export const evaluateConvergence = sessionQuery({
  name: "elenchus_evaluate_convergence",
  description: "A prompt asking you whether the review is complete.",
  input: {},
  run: ({ session }) => askToEvaluate("convergence", convergencePrompt(session)),
});

export const evaluateEdgeCases = sessionQuery({
  name: "elenchus_evaluate_edge_cases",
  description: "A prompt asking you which edge cases were missed.",
  input: {},
  run: ({ session }) => askToEvaluate("edgeCases", edgeCasesPrompt(session)),
});

export const evaluateSeverity = sessionQuery({
  name: "elenchus_evaluate_severity",
  description: "A prompt asking you to grade one finding.",
  input: { issueId: text, codeContext: z.string().optional() },
  run: (review, { issueId, codeContext }) => askToGrade(review, review.call.size.textBytes, issueId, codeContext),
});

const reason = z.string().default("");
const missing = z.array(z.string());
const cites = { reason, location: z.string().optional(), evidence: z.string().optional() };

const ANSWERS = {
  convergence: z.object({ converged: z.boolean(), missing: missing.default([]), reason }),
  edgeCases: z.object({ missing, reason }),
  severity: z.object({ severity: z.enum(SEVERITIES), ...cites }),
  falsePositive: z.object({ verdict: z.enum(["VALID", "INVALID", "PARTIAL", "FALSE_POSITIVE"]), ...cites }),
};
const ALIASES = { isConverged: "converged", gaps: "missing", missingCases: "missing", reasoning: "reason" };

export const submitLlmEvaluation = sessionCommand({
  name: SUBMIT,
  description: "Record your JSON answer to an evaluation prompt. It acts under the debate's own rules.",
  input: { evaluationType: z.enum(EVALUATION_TYPES), llmResponse: text, targetId: z.string().optional() },
  async run(review, { evaluationType: type, llmResponse, targetId }) {
    const expected = { shape: ANSWER_SHAPES[type], tool: SUBMIT, aliases: ALIASES };
    const read = <Answer>(schema: z.ZodType<Answer>) => readAnswer(llmResponse, schema, expected);
    switch (type) {
      case "convergence":
      case "edgeCases":
        return { json: await evaluateReview(review, { type, ...read(ANSWERS[type]) }) };
      case "severity":
        return { json: await evaluateFinding(review, { type, ...read(ANSWERS.severity) }, targetId) };
      case "falsePositive":
        return { json: await evaluateFinding(review, { type, ...read(ANSWERS.falsePositive) }, targetId) };
    }
  },
});
