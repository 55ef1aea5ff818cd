import * as z from "zod";
import { Refusal } from "../../base/refusal.ts";
import { clip } from "../../base/text.ts";
import { ANSWER_SHAPES, convergencePrompt, edgeCasesPrompt, severityPrompt } from "../../briefs/evaluations.ts";
import { isAtLeast, type Issue, SEVERITIES } from "../../debate/state/issue.ts";
import { challenge, regrade } from "../../debate/rules/rulings.ts";
import { type Evaluation, EVALUATION_TYPES, type EvaluationType } from "../../debate/state/session.ts";
import { type Cites, Rejected } from "../../debate/rules/submission.ts";
import { convergenceView } from "../../debate/views/views.ts";
import { readAnswer } from "../frame/answers.ts";
import { sessionCommand, sessionQuery } from "../frame/session_tool.ts";
import { type Reply, text } from "../frame/tool.ts";
import { checkCitations } from "../../review/evidence/check_citations.ts";
import { codeOf } from "../../review/evidence/excerpts.ts";
import type { Review } from "../../review/review.ts";
import { settle } from "../../review/evidence/after_findings.ts";
import { requireOpenIssue } from "../core/issues.ts";

const SUBMIT = "elenchus_submit_llm_evaluation";

function ask(evaluationType: EvaluationType, prompt: string, targetId?: string): Reply {
  const target = targetId ? `, targetId ${targetId}` : "";
  const next = `Call ${SUBMIT} with evaluationType ${evaluationType}${target} and your answer as llmResponse.`;
  return { json: { evaluationType, targetId, answerShape: ANSWER_SHAPES[evaluationType], next }, texts: [prompt] };
}

export const evaluateConvergence = sessionQuery({
  name: "elenchus_evaluate_convergence",
  description: "A prompt asking you whether the review is complete.",
  input: {},
  run: ({ session }) => ask("convergence", convergencePrompt(session)),
});

export const evaluateEdgeCases = sessionQuery({
  name: "elenchus_evaluate_edge_cases",
  description: "A prompt asking you which edge cases were missed.",
  input: {},
  run: ({ session }) => ask("edgeCases", edgeCasesPrompt(session)),
});

export const evaluateSeverity = sessionQuery({
  name: "elenchus_evaluate_severity",
  description: "A prompt asking you to grade one finding.",
  input: { issueId: text, codeContext: z.string().optional() },
  async run(review, { issueId, codeContext }) {
    const issue = requireOpenIssue(review.session, issueId);
    const code = (await codeOf(review, issue)).slice(0, 3);
    return ask("severity", severityPrompt(review.session, issue, code, review.withoutSecrets(codeContext)), issue.id);
  },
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

type Answer<Type extends EvaluationType> = z.output<typeof ANSWERS[Type]>;

function answerOf<Type extends EvaluationType>(review: Review, type: Type, response: string): Answer<Type> {
  const expected = { shape: ANSWER_SHAPES[type], tool: SUBMIT, aliases: ALIASES };
  return review.withoutSecrets(readAnswer<unknown>(response, ANSWERS[type], expected)) as Answer<Type>;
}

export const submitLlmEvaluation = sessionCommand({
  name: SUBMIT,
  description: "Record your JSON answer to an evaluation prompt. It acts under the debate's own rules.",
  input: { evaluationType: z.enum(EVALUATION_TYPES), llmResponse: text, targetId: z.string().optional() },
  async run(review, { evaluationType: type, llmResponse, targetId }) {
    const { session, draft } = review;
    const outcome = type === "convergence" || type === "edgeCases"
      ? gapsIn(review, type, llmResponse)
      : await judge(review, type, llmResponse, issueFor(review, type, targetId));
    draft.record({ type: "evaluated", evaluation: { type, missing: [], issueCount: session.issues.size, ...outcome } });
    await settle(review);
    const issue = outcome.issueId ? session.issues.get(outcome.issueId) : undefined;
    const json = {
      success: true,
      evaluationType: type,
      missing: outcome.missing,
      issue: issue && { id: issue.id, status: issue.status, severity: issue.severity },
      convergence: convergenceView(session),
      next: review.next,
    };
    return { json };
  },
});

type Outcome = Pick<Evaluation, "reason"> & Partial<Pick<Evaluation, "missing" | "issueId" | "softened">>;

function gapsIn(review: Review, type: "convergence" | "edgeCases", response: string): Outcome {
  const answer = answerOf(review, type, response);
  const listed = answer.missing.filter((gap) => gap.trim() !== "");
  const doubts = "converged" in answer && !answer.converged && listed.length === 0;
  const gaps = doubts ? [answer.reason || "The review is not complete."] : listed;
  return { missing: gaps.map((gap) => clip(gap, 300)), reason: answer.reason };
}

function issueFor({ session }: Review, type: EvaluationType, targetId: string | undefined): Issue {
  if (targetId) return requireOpenIssue(session, targetId);
  throw new Refusal("INVALID_INPUT", {
    problem: `A ${type} evaluation is about one issue, and targetId is missing.`,
    next: `Call ${SUBMIT} again with the issue's id as targetId.`,
  });
}

async function judge(
  review: Review,
  type: "severity" | "falsePositive",
  response: string,
  issue: Issue,
): Promise<Outcome> {
  const answer: Answer<typeof type> & Cites = answerOf(review, type, response);
  await checkCitations(review, [answer]);
  const softens = "severity" in answer
    ? !isAtLeast(answer.severity, issue.severity)
    : answer.verdict === "INVALID" || answer.verdict === "FALSE_POSITIVE";
  try {
    if (softens && review.session.settings.mode === "single-pass") {
      throw new Rejected("A single-pass review has no judge, and nobody softens their own finding.");
    }
    if ("severity" in answer) regrade(review.draft, issue, answer);
    else if (softens) challenge(review.draft, issue, answer);
  } catch (error) {
    if (!(error instanceof Rejected)) throw error;
    const next = `Call ${SUBMIT} again with that mended, or with an answer that leaves ${issue.id} as it is.`;
    throw new Refusal("EVALUATION_REJECTED", { problem: error.message, next, details: error.hints });
  }
  return { issueId: issue.id, reason: answer.reason, softened: softens };
}
