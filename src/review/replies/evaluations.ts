// Asks the client's model to evaluate the review, and records its answer.
import { Refusal } from "../../base/refusal.ts";
import { pageOfClaims } from "../../briefs/claim_page.ts";
import { ANSWER_SHAPES, severityPrompt } from "../../briefs/evaluations.ts";
import { type Next, nextOf } from "../../debate/progress/next.ts";
import { type FindingAnswer, type GapsAnswer, recordGaps, recordJudgement } from "../../debate/rules/evaluations.ts";
import { requireOpenIssue } from "../../debate/rules/find_issue.ts";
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

export async function evaluateReview(review: Review, answer: GapsAnswer): Promise<EvaluationReply> {
  return await replyTo(review, recordGaps(review.draft, review.withoutSecrets(answer)));
}

export async function evaluateFinding(
  review: Review,
  answer: FindingAnswer,
  targetId: string | undefined,
): Promise<EvaluationReply> {
  if (!targetId) {
    throw new Refusal("INVALID_INPUT", {
      problem: `A ${answer.type} evaluation is about one issue, and targetId is missing.`,
      next: "Call elenchus_submit_llm_evaluation again with the issue's id as targetId.",
    });
  }
  const issue = requireOpenIssue(review.session, targetId);
  const checked = await new CitationChecker(review).check(answer);
  return await replyTo(review, recordJudgement(review.draft, issue, review.withoutSecrets(checked)));
}

async function replyTo(review: Review, { type, missing, issueId }: Evaluation): Promise<EvaluationReply> {
  await settle(review);
  const { session } = review;
  const issue = issueId ? session.issues.get(issueId) : undefined;
  return {
    success: true,
    evaluationType: type,
    missing: issue ? undefined : missing,
    issue: issue &&
      {
        id: issue.id,
        status: issue.status,
        severity: issue.severity,
        proposedSeverity: issue.proposedSeverity ?? undefined,
      },
    convergence: convergenceView(session),
    ...nextOf(review.session),
  };
}
