// What the client's answer to an evaluation prompt does to the debate.
import * as z from "zod";
import { Refusal } from "../../base/refusal.ts";
import { clip } from "../../base/text.ts";
import { maySpeak } from "../progress/turns.ts";
import type { Draft } from "../state/draft.ts";
import { isAtLeast, type Issue, judgeOf, SEVERITIES } from "../state/issue.ts";
import type { Evaluation, EvaluationType } from "../state/debate.ts";
import { isGrave } from "../state/session.ts";
import { graded } from "./grade.ts";
import { challenge, citationForGrade } from "./rulings.ts";
import { type Checked, Rejected } from "./submission.ts";

const reason = z.string().default("");
const missing = z.array(z.string());
const cites = { reason, location: z.string().optional(), evidence: z.string().optional() };

export const EVALUATION_ANSWERS = {
  convergence: z.object({ converged: z.boolean(), missing: missing.default([]), reason }),
  edgeCases: z.object({ missing, reason }),
  severity: z.object({ severity: z.enum(SEVERITIES), ...cites }),
  falsePositive: z.object({ verdict: z.enum(["VALID", "INVALID", "PARTIAL", "FALSE_POSITIVE"]), ...cites }),
};

type AnswerTo<Type extends EvaluationType> = { type: Type } & z.output<typeof EVALUATION_ANSWERS[Type]>;
/** About the review as a whole. */
type GapsAnswer = AnswerTo<"convergence"> | (AnswerTo<"edgeCases"> & { converged?: undefined });
type FindingAnswer = AnswerTo<"severity"> | AnswerTo<"falsePositive">;
export type EvaluationAnswer = GapsAnswer | FindingAnswer;

export function recordGaps(draft: Draft, { type, converged, missing, reason }: GapsAnswer): Evaluation {
  const gaps = missing.filter((gap) => gap.trim() !== "");
  if (converged === false && gaps.length === 0) gaps.push(reason || "The review is not complete.");
  return record(draft, { type, missing: gaps.map((gap) => clip(gap, 300)), reason });
}

export function recordJudgement(draft: Draft, issue: Issue, answer: Checked<FindingAnswer>): Evaluation {
  const softened = softens(answer, issue);
  try {
    if (softened && draft.session.settings.mode === "single-pass") {
      throw new Rejected("A single-pass review has no judge, and nobody softens their own finding.");
    }
    if (answer.type === "severity") regrade(draft, issue, answer);
    else if (softened) challenge(draft, issue, answer, { by: "client" });
  } catch (error) {
    if (!(error instanceof Rejected)) throw error;
    throw new Refusal("EVALUATION_REJECTED", {
      problem: error.message,
      next: "Call elenchus_submit_llm_evaluation again with that mended, " +
        `or with an answer that leaves ${issue.id} as it is.`,
      details: error.hints,
    });
  }
  return record(draft, { type: answer.type, issueId: issue.id, missing: [], reason: answer.reason, softened });
}

/** Anybody can send an evaluation, so it only proposes to lower a grave finding. The judge decides. */
function regrade(draft: Draft, issue: Issue, answer: Checked<AnswerTo<"severity">>): void {
  const { severity, reason } = answer;
  const citation = citationForGrade(issue, severity, answer);
  if (severity === issue.severity) return;
  if (!softens(answer, issue) || !isGrave(draft.session, issue.severity)) {
    return draft.move(issue, { action: "REGRADE", by: judgeOf(issue), reason, citation }, graded(issue, severity));
  }
  draft.move(issue, { action: "PROPOSE", by: "client", reason, citation }, { proposedSeverity: severity });
  const isCriticsTurn = judgeOf(issue) === "critic" && issue.status !== "CHALLENGED";
  if (isCriticsTurn && maySpeak(draft.session, "critic")) draft.record({ type: "turnHanded" });
}

function softens(answer: FindingAnswer, issue: Issue): boolean {
  if (answer.type === "severity") return !isAtLeast(answer.severity, issue.severity);
  return answer.verdict === "INVALID" || answer.verdict === "FALSE_POSITIVE";
}

function record(draft: Draft, outcome: Omit<Evaluation, "issueCount">): Evaluation {
  const evaluation = { ...outcome, issueCount: draft.session.issues.size };
  draft.record({ type: "evaluated", evaluation });
  return evaluation;
}
