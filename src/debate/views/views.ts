// The JSON in which tools, resources and reports show a session.
import { blockers } from "../progress/blockers.ts";
import type { Blocker } from "../state/blocker.ts";
import { complianceOf } from "../rules/compliance.ts";
import { CATEGORIES, counts, hasPendingFix, isOpen, type Issue, type Precedent, SEVERITIES } from "../state/issue.ts";
import { formatLocation } from "../state/location.ts";
import { type Header, issuesOf, type Mode, type Round, type Session, type Verdict } from "../state/session.ts";
import { statusOf } from "../progress/turns.ts";

export function issueView(issue: Issue): object {
  const { citation, transitions, fix, unfixedAt: _since, inheritsChange: _inherits, impact, precedent, ...fields } =
    issue;
  return {
    ...fields,
    location: formatLocation(citation),
    counts: counts(issue),
    fixPending: hasPendingFix(issue) || undefined,
    fixDescription: fix?.description,
    impact: impact && { ...impact, uses: impact.uses.map(formatLocation) },
    earlierRuling: precedent && precedentView(precedent),
    transitions: transitions.map(({ citation, reason, ...step }) => ({
      ...step,
      reason: reason || undefined,
      location: citation && formatLocation(citation),
      evidence: citation?.code.join("\n"),
    })),
  };
}

export function precedentView({ sessionId, issueId, summary, reason, refutation }: Precedent): object {
  const evidence = refutation.code.join("\n");
  return { status: "DISMISSED", sessionId, issueId, summary, reason, location: formatLocation(refutation), evidence };
}

export function roundView({ tally, ...round }: Round): object {
  return { ...round, compliance: complianceOf(tally) };
}

export function convergenceView(session: Session): { isConverged: boolean; blockers: Blocker[] } {
  const found = blockers(session);
  return { isConverged: found.length === 0, blockers: found };
}

export function summaryView(session: Session): object {
  const issues = issuesOf(session);
  const tally = <Key extends string>(keys: readonly Key[], keyOf: (issue: Issue) => Key) =>
    Object.fromEntries(keys.map((key) => [key, issues.filter((issue) => keyOf(issue) === key).length]));
  const withStatus = (status: Issue["status"]) => issues.filter((issue) => issue.status === status).length;
  return {
    totalRounds: session.rounds.length,
    totalIssues: issues.length,
    resolvedIssues: withStatus("RESOLVED"),
    unresolvedIssues: issues.filter(isOpen).length,
    dismissedIssues: withStatus("DISMISSED"),
    issuesBySeverity: tally(SEVERITIES, ({ severity }) => severity),
    issuesByCategory: tally(CATEGORIES, ({ category }) => category),
  };
}

/** A session in a list. */
export interface SessionView extends Omit<Header, "id"> {
  sessionId: string;
  status: string;
  verdict?: Verdict;
  mode: Mode;
  commit?: string;
  currentRound: number;
  totalIssues: number;
  openIssues: number;
  updatedAt: string;
  savedBy?: string;
}

export function sessionView(session: Session): SessionView {
  const { id, workspace, target, createdAt, updatedAt, legacy, ended } = session;
  return {
    sessionId: id,
    workspace,
    target,
    status: legacy?.status ?? statusOf(session),
    verdict: ended?.verdict ?? legacy?.verdict,
    mode: session.settings.mode,
    commit: ended?.commit ?? session.head.commit,
    currentRound: session.rounds.length,
    totalIssues: session.issues.size,
    openIssues: issuesOf(session).filter(isOpen).length,
    createdAt,
    updatedAt,
    savedBy: legacy && "Elenchus 1.3",
  };
}
