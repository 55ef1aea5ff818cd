// Whether the change may merge. Only the gate can say yes: a session alone knows nothing of later edits, of the
// findings of other reviews, or of the rest of the change.
import { allowedVerdict } from "../../debate/progress/verdict.ts";
import { blockers } from "../../debate/progress/blockers.ts";
import type { Severity } from "../../debate/state/issue.ts";
import type { Session } from "../../debate/state/session.ts";
import type { GateDecision, GateView } from "../../debate/views/gate_view.ts";
import { unreadSource } from "../../plan/plan.ts";
import type { Finding } from "./findings.ts";
import { sentenceOf } from "./gaps.ts";

export interface Merge {
  /** `unknown`: nothing in the session forbids it, and the gate was not asked. */
  answer: "yes" | "no" | "unknown";
  /** The gate's, if it was asked. */
  exitCode?: GateView["exitCode"];
  /** The ref that the gate compared with. Without one, it judged only the session's target. */
  baseRef?: string;
  /** The least severity that blocks. */
  failOn: Severity;
  /** What stands in the way, besides the findings that block. */
  reasons: string[];
  /** There are findings that the report may not show. */
  isSealed?: true;
  /** What people have decided, as far as the answer relies on it. */
  decisions: GateDecision[];
}

/** The gate's reasons that only repeat a finding. */
const ABOUT_FINDINGS = ["FINDING", "STANDING", "FAILED"];

export function failOnOf(session: Session, gate: GateView | undefined): Severity {
  return gate?.policy?.failOn ?? session.project.failOn ?? "HIGH";
}

export function mergeOf(session: Session, findings: readonly Finding[], gate: GateView | undefined): Merge {
  const failOn = failOnOf(session, gate);
  const isBlocked = findings.some(({ blocks }) => blocks);
  if (!gate) {
    const reasons = ownReasons(session, isBlocked);
    const answer = isBlocked || reasons.length > 0 ? "no" : "unknown";
    return { answer, failOn, reasons, decisions: decisionsOn(findings) };
  }
  const reasons = gate.reasons.filter(({ code }) => !isBlocked || !ABOUT_FINDINGS.includes(code));
  return {
    answer: gate.exitCode === 0 && !isBlocked ? "yes" : "no",
    exitCode: gate.exitCode,
    baseRef: gate.base?.ref,
    failOn,
    reasons: reasons.map(sentenceOf),
    isSealed: [...gate.reasons, ...gate.warnings].some(({ code }) => code === "SEALED") || undefined,
    decisions: gate.decisions,
  };
}

function ownReasons(session: Session, isBlocked: boolean): string[] {
  const { ended, plan } = session;
  if (session.triage) return [];
  if (!ended) return ["The review has not ended."];
  const isIncomplete = blockers(session).length > 0 || unreadSource(plan).length > 0 || plan.tier === "screen";
  if (isIncomplete) return ["The review is incomplete."];
  const failedByChoice = ended.verdict === "FAIL" && allowedVerdict(session).verdict !== "FAIL";
  return failedByChoice && !isBlocked ? ["The review ended with FAIL."] : [];
}

function decisionsOn(findings: readonly Finding[]): GateDecision[] {
  const decisions: GateDecision[] = [];
  for (const { decision, fingerprint, severity, summary } of findings) {
    if (decision) decisions.push({ ...decision, fingerprint, severity, summary });
  }
  return decisions;
}
