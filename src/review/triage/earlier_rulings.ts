// Gives a result the ruling of an earlier triage, while the code that the ruling rests on is the same.
import { locate } from "../../debate/state/citation.ts";
import type { Issue, Severity } from "../../debate/state/issue.ts";
import { issuesOf, type Session } from "../../debate/state/session.ts";
import type { EarlierFinding } from "../reuse/carry_findings.ts";

type LinesOf = (path: string) => readonly string[];

/** By the ids of the new issues. `sessions` run from oldest to newest. */
export function earlierRulings(
  linesOf: LinesOf,
  issues: readonly Issue[],
  sessions: readonly Session[],
): Map<string, EarlierFinding> {
  const latest = new Map<string, EarlierFinding>();
  for (const session of sessions.filter(({ triage }) => triage)) {
    for (const issue of issuesOf(session)) {
      if (issue.status !== "RAISED" || issue.criticVerdict) {
        latest.set(issue.fingerprint, { issue, sessionId: session.id });
      }
    }
  }
  const idsNow = new Map<string, string>();
  const rulings = new Map<string, EarlierFinding>();
  for (const now of issues) {
    const earlier = latest.get(now.fingerprint);
    if (!earlier || !stillHolds(linesOf, earlier.issue, now)) continue;
    const { id, citation, summary, trigger } = now;
    rulings.set(id, { ...earlier, issue: { ...earlier.issue, id, citation, summary, trigger } });
    idsNow.set(`${earlier.sessionId} ${earlier.issue.id}`, id);
  }
  // A duplicate keeps its ruling only beside the finding that it was merged into.
  for (const [id, { issue, sessionId }] of rulings) {
    if (issue.status !== "MERGED") continue;
    issue.mergedInto = idsNow.get(`${sessionId} ${issue.mergedInto}`);
    if (!issue.mergedInto) rulings.delete(id);
  }
  return rulings;
}

function stillHolds(linesOf: LinesOf, earlier: Issue, now: Issue): boolean {
  const isRuled = ["CONFIRMED", "CHALLENGED", "DISMISSED", "MERGED"].includes(earlier.status);
  if (!isRuled || earlier.withdrawn || earlier.fix || importedSeverity(earlier) !== now.severity) return false;
  return earlier.transitions.every(({ citation }) => !citation || locate(citation, linesOf(citation.path)));
}

function importedSeverity({ severity, transitions }: Issue): Severity {
  return transitions.find((step) => step.severity)?.severity?.from ?? severity;
}
