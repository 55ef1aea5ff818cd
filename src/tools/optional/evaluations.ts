import * as z from "zod";
import { convergencePrompt, edgeCasesPrompt } from "../../briefs/evaluations.ts";
import { EVALUATION_TYPES } from "../../debate/state/debate.ts";
import { askToEvaluate, askToGrade, takeEvaluation } from "../../review/replies/evaluations.ts";
import { readAnswer } from "../frame/answers.ts";
import { sessionCommand, sessionQuery } from "../frame/session_tool.ts";
import { text } from "../frame/tool.ts";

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

export const submitLlmEvaluation = sessionCommand({
  name: "elenchus_submit_llm_evaluation",
  description: "Record your JSON answer to an evaluation prompt. It acts under the debate's own rules.",
  input: { evaluationType: z.enum(EVALUATION_TYPES), llmResponse: text, targetId: z.string().optional() },
  async run(review, { evaluationType: type, llmResponse, targetId }) {
    return { json: await takeEvaluation(review, readAnswer(type, llmResponse), targetId) };
  },
});
