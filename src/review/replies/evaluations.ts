// Asks the client's model to evaluate the review, and records its answer.
import { Refusal } from "../../base/refusal.ts";
import { pageOfClaims } from "../../briefs/claim_page.ts";
import { ANSWER_SHAPES, severityPrompt } from "../../briefs/evaluations.ts";
import { type Next, nextOf } from "../../debate/progress/next.ts";
import { type EvaluationAnswer, recordGaps, recordJudgement } from "../../debate/rules/evaluations.ts";
import { requireOpenIssue } from "../../debate/rules/find_issue.ts";
import type { Draft } from "../../debate/state/draft.ts";
import type { Issue } from "../../debate/state/issue.ts";
import type { Evaluation, EvaluationType } from "../../debate/state/debate.ts";
import { type ConvergenceView, convergenceView } from "../../debate/views/views.ts";
import { settle } from "../evidence/after_findings.ts";
import { CitationChecker } from "../evidence/check_citations.ts";
import { ExhibitFinder } from "../evidence/exhibits.ts";
import type { Review } from "../review.ts";
import type { SessionCode } from "../session_code.ts";

export interface EvaluationQuestion {
  json: Next & { evaluationType: EvaluationType; targetId?: string; answerShape: object };
  texts: [prompt: string];
}

export interface EvaluationReply extends Next {
  success: true;
  evaluationType: EvaluationType;
  /** For an answer about the review as a whole. */
  missing?: string[];
  /** For an answer about one finding. */
  issue?: Pick<Issue, "id" | "status" | "severity" | "proposedSeverity">;
  convergence: ConvergenceView;
}

export function askToEvaluate(evaluationType: EvaluationType, prompt: string, targetId?: string): EvaluationQuestion {
  const target = targetId ? `, targetId ${targetId}` : "";
  const next = `Call elenchus_submit_llm_evaluation with evaluationType ${evaluationType}${target} ` +
    "and your answer as llmResponse.";
  const answerShape = ANSWER_SHAPES[evaluationType];
  return { json: { evaluationType, targetId, answerShape, nextStep: "evaluate", next }, texts: [prompt] };
}

export async function askToGrade(
  code: SessionCode,
  maxBytes: number,
  issueId: string,
  codeContext?: string,
): Promise<EvaluationQuestion> {
  const issue = requireOpenIssue(code.session, issueId);
  const finder = new ExhibitFinder(code);
  const room = Math.floor(maxBytes / 3);
  const claim = await pageOfClaims([issue], (each) => finder.exhibitsOf(each), { room, worth: () => room });
  const prompt = severityPrompt(code.session, issue, claim.text, code.withoutSecrets(codeContext));
  return askToEvaluate("severity", prompt, issue.id);
}

export async function takeEvaluation(
  review: Review,
  answer: EvaluationAnswer,
  targetId?: string,
): Promise<EvaluationReply> {
  const { session } = review;
  const { type, missing, issueId } = await record(review.draft, review, answer, targetId);
  await settle(review);
  const reply = { success: true, evaluationType: type } as const;
  const onward = { convergence: convergenceView(session), ...nextOf(session) };
  if (!issueId) return { ...reply, missing, ...onward };
  const { id, status, severity, proposedSeverity } = session.issues.get(issueId)!;
  return { ...reply, issue: { id, status, severity, proposedSeverity: proposedSeverity ?? undefined }, ...onward };
}

async function record(
  draft: Draft,
  code: SessionCode,
  answer: EvaluationAnswer,
  targetId?: string,
): Promise<Evaluation> {
  if ("missing" in answer) return recordGaps(draft, code.withoutSecrets(answer));
  if (!targetId) {
    throw new Refusal("INVALID_INPUT", {
      problem: `A ${answer.type} evaluation is about one issue, and targetId is missing.`,
      next: "Call elenchus_submit_llm_evaluation again with the issue's id as targetId.",
    });
  }
  const issue = requireOpenIssue(draft.session, targetId);
  const checked = await new CitationChecker(code).check(answer);
  return recordJudgement(draft, issue, code.withoutSecrets(checked));
}
