// What the client's answer to an evaluation prompt does to the debate.
import { Refusal } from "../../base/refusal.ts";
import { clip } from "../../base/text.ts";
import type { Draft } from "../state/draft.ts";
import { isAtLeast, type Issue, type Severity } from "../state/issue.ts";
import type { Evaluation } from "../state/session.ts";
import { challenge, regrade } from "./rulings.ts";
import { type Checked, type Cites, Rejected } from "./submission.ts";

/** An answer about the review as a whole. */
export interface GapsAnswer {
  type: "convergence" | "edgeCases";
  converged?: boolean;
  missing: string[];
  reason: string;
}

/** An answer about one finding. */
export type FindingAnswer =
  & Cites
  & { reason: string }
  & (
    | { type: "severity"; severity: Severity }
    | { type: "falsePositive"; verdict: "VALID" | "INVALID" | "PARTIAL" | "FALSE_POSITIVE" }
  );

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
    else if (softened) challenge(draft, issue, answer);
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

function softens(answer: FindingAnswer, issue: Issue): boolean {
  if (answer.type === "severity") return !isAtLeast(answer.severity, issue.severity);
  return answer.verdict === "INVALID" || answer.verdict === "FALSE_POSITIVE";
}

function record(draft: Draft, outcome: Omit<Evaluation, "issueCount">): Evaluation {
  const evaluation = { ...outcome, issueCount: draft.session.issues.size };
  draft.record({ type: "evaluated", evaluation });
  return evaluation;
}
