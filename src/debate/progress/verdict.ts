import { Refusal } from "../../base/refusal.ts";
import { listSome } from "../../base/text.ts";
import { unreadSource } from "../../plan/plan.ts";
import { blockers } from "./blockers.ts";
import { counts, type Severity } from "../state/issue.ts";
import { issuesOf, type Session, type Verdict, VERDICTS } from "../state/session.ts";

/** The best verdict that the record supports, and all that keeps it from PASS. */
export function allowedVerdict(session: Session): { verdict: Verdict; reasons: string[] } {
  const counting = (severity: Severity) =>
    issuesOf(session).filter((issue) => counts(issue) && issue.severity === severity).map(({ id }) => id);
  const reason = (what: string, items: string[]) => items.length > 0 ? [`${what}: ${listSome(items)}.`] : [];
  const critical = reason("Open CRITICAL", counting("CRITICAL"));
  const reasons = [
    ...critical,
    ...reason("Open HIGH", counting("HIGH")),
    ...reason("Not converged", [...new Set(blockers(session).map(({ code }) => code))]),
    ...reason("Source left unread", unreadSource(session.plan).map(({ path, reason }) => `${path} (${reason})`)),
    ...(session.plan.tier === "screen" ? ["The code was only screened."] : []),
  ];
  return { verdict: critical.length > 0 ? "FAIL" : reasons.length > 0 ? "CONDITIONAL" : "PASS", reasons };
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
