// Which findings a report shows: its session's own, and those of other reviews that the gate holds against the code.
import { counts, isAtLeast, type Issue, SEVERITIES, type Severity, wasUpheld } from "../../debate/state/issue.ts";
import { issuesOf, type Session } from "../../debate/state/session.ts";
import type { GateFinding } from "../../debate/views/gate_view.ts";
import { type Finding, findingOf, type Judgement, STANDINGS } from "./findings.ts";
import { failOnOf } from "./merge.ts";
import type { ReportSources } from "../../debate/views/report_sources.ts";

/** By standing, then those that block, then worst first. */
export function findingListOf(session: Session, sources: ReportSources): Finding[] {
  const { gate } = sources;
  const failOn = failOnOf(session, gate?.view);
  const judgements = new Map<Issue, Judgement>();
  const others: Finding[] = [];
  const byFingerprint = Map.groupBy(issuesOf(session), ({ fingerprint }) => fingerprint);

  for (const [index, record] of gate?.records.entries() ?? []) {
    const held = gate!.view.findings[index];
    const judgement = gateJudgement(held, failOn);
    const own = ownIssueFor(held, session.id, byFingerprint.get(held.fingerprint) ?? []);
    if (own) {
      if (!judgements.get(own)?.blocks) judgements.set(own, judgement);
      continue;
    }
    const isReliedOn = gate!.view.sessions.some(({ sessionId }) => sessionId === held.sessionId);
    if (judgement.blocks || (isReliedOn && held.excuse !== "code-changed")) {
      const finding = findingOf(record.issue, record.session, judgement, sources);
      others.push({ ...finding, fromSession: held.sessionId });
    }
  }

  // A gate that was refused has not ruled on any finding.
  const hasRuled = gate?.view.policy !== undefined;
  const own = issuesOf(session).map((issue) => {
    const blocks = !hasRuled && wouldBlock(issue, failOn);
    const judgement = judgements.get(issue) ?? { blocks, decision: issue.decision ?? undefined };
    return findingOf(issue, session, judgement, sources);
  });
  return [...own, ...others].sort(inReportOrder);
}

/** Another tool's result counts only once it is confirmed. */
function wouldBlock(issue: Issue, failOn: Severity): boolean {
  return counts(issue) && isAtLeast(issue.severity, failOn) && (!issue.source || wasUpheld(issue));
}

/** The gate lets an older session pass over what was confirmed after it. The change still may not merge. */
function gateJudgement(held: GateFinding, failOn: Severity): Judgement {
  const blocks = held.blocks || (held.excuse === "later" && isAtLeast(held.severity, failOn));
  const { path, startLine, endLine } = held;
  const nowAt = held.excuse === "code-changed" ? undefined : { path, startLine, endLine };
  return { blocks, decision: held.decision, isAccepted: held.excuse === "accepted-risk", nowAt };
}

/** The session's own record of that finding, or one that says as much. */
function ownIssueFor(held: GateFinding, sessionId: string, twins: readonly Issue[]): Issue | undefined {
  const same = twins.find(({ id }) => id === held.id && sessionId === held.sessionId);
  return same ?? twins.find((twin) => counts(twin) && isAtLeast(twin.severity, held.severity));
}

function inReportOrder(a: Finding, b: Finding): number {
  return STANDINGS.indexOf(a.standing) - STANDINGS.indexOf(b.standing) || Number(b.blocks) - Number(a.blocks) ||
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}
