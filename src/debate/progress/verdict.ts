import { Refusal } from "../../base/refusal.ts";
import { listSome } from "../../base/text.ts";
import { unreadSource } from "../../plan/plan.ts";
import { blockers } from "./blockers.ts";
import { heldAfterRollback } from "../state/rolled_back.ts";
import { counts, isSevere, type Severity } from "../state/issue.ts";
import { issuesOf, type Session, type Verdict, VERDICTS } from "../state/session.ts";

/** The best verdict that the record supports, and all that keeps it from PASS. */
export function allowedVerdict(session: Session): { verdict: Verdict; reasons: string[] } {
  const critical = countingIds(session, "CRITICAL");
  const high = countingIds(session, "HIGH");
  const rolledBack = heldAfterRollback(session).filter(({ severity }) => isSevere(severity));
  const codes = [...new Set(blockers(session).map(({ code }) => code))];
  const unread = unreadSource(session.plan);
  const reasons: string[] = [];
  if (critical.length > 0) reasons.push(`Open CRITICAL: ${listSome(critical)}.`);
  if (high.length > 0) reasons.push(`Open HIGH: ${listSome(high)}.`);
  if (rolledBack.length > 0) {
    const named = listSome(rolledBack.map(({ severity, id }) => `${severity} ${id}`));
    reasons.push(`Rolled back and not refuted, so raise it again for a ruling: ${named}.`);
  }
  if (codes.length > 0) reasons.push(`Not converged: ${listSome(codes)}.`);
  if (unread.length > 0) reasons.push(describeUnreadSource(unread));
  if (session.plan.tier === "screen") reasons.push("The code was only screened.");
  if (critical.length > 0 || rolledBack.some(({ severity }) => severity === "CRITICAL")) {
    return { verdict: "FAIL", reasons };
  }
  return { verdict: reasons.length > 0 ? "CONDITIONAL" : "PASS", reasons };
}

function countingIds(session: Session, severity: Severity): string[] {
  return issuesOf(session).filter((issue) => counts(issue) && issue.severity === severity).map(({ id }) => id);
}

/** How the verdict, the gate and the reports all name source that a session will never read. */
export function describeUnreadSource(unread: readonly { path: string; reason: string }[]): string {
  return `Source left unread: ${listSome(unread.map(({ path, reason }) => `${path} (${reason})`), 10)}.`;
}

/** `otherwise` is the step that would move the review on. */
export function checkVerdict(session: Session, verdict: Verdict, otherwise?: string): void {
  const allowed = allowedVerdict(session);
  if (VERDICTS.indexOf(verdict) <= VERDICTS.indexOf(allowed.verdict)) return;
  const end = `elenchus_end_session with verdict ${allowed.verdict}.`;
  throw new Refusal("VERDICT_NOT_ALLOWED", {
    problem: `The record does not support ${verdict}. ${allowed.reasons.join(" ")}`,
    next: otherwise ? `${otherwise.replace(/\.$/, "")}; or, to stop here, call ${end}` : `Call ${end}`,
    details: { allowedVerdict: allowed.verdict, reasons: allowed.reasons, blockers: blockers(session) },
  });
}
