// The JSON in which tools, resources and reports show a session.
import { blockers } from "../progress/blockers.ts";
import type { Blocker } from "../state/blocker.ts";
import { type Compliance, complianceOf } from "../rules/compliance.ts";
import { CATEGORIES, type Category, isOpen, type Issue, SEVERITIES, type Severity } from "../state/issue.ts";
import { seenBy } from "../state/readers.ts";
import type { Round } from "../state/debate.ts";
import { type Header, issuesOf, type Mode, type Session, type Verdict } from "../state/session.ts";
import { statusOf } from "../progress/turns.ts";

export interface RoundView extends Omit<Round, "tally"> {
  compliance: Compliance;
}

export function roundView({ tally, ...round }: Round): RoundView {
  return { ...round, compliance: complianceOf(tally) };
}

export interface ConvergenceView {
  isConverged: boolean;
  blockers: Blocker[];
}

export function convergenceView(session: Session): ConvergenceView {
  const found = blockers(session);
  return { isConverged: found.length === 0, blockers: found };
}

export interface SummaryView {
  totalRounds: number;
  totalIssues: number;
  resolvedIssues: number;
  unresolvedIssues: number;
  dismissedIssues: number;
  issuesBySeverity: Record<Severity, number>;
  issuesByCategory: Record<Category, number>;
}

export function summaryView(session: Session): SummaryView {
  const issues = issuesOf(session);
  const tally = <Key extends string>(keys: readonly Key[], keyOf: (issue: Issue) => Key) =>
    Object.fromEntries(keys.map((key) => [key, issues.filter((issue) => keyOf(issue) === key).length])) as Record<
      Key,
      number
    >;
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
  branch?: string;
  commit?: string;
  currentRound: number;
  totalIssues: number;
  openIssues: number;
  updatedAt: string;
  savedBy?: string;
}

export function sessionView(whole: Session): SessionView {
  const session = seenBy(whole);
  const { id, workspace, target, createdAt, updatedAt, ended } = session;
  return {
    sessionId: id,
    workspace,
    target,
    status: statusOf(session),
    verdict: ended?.verdict,
    mode: session.settings.mode,
    branch: session.head.branch,
    commit: ended?.commit ?? session.head.commit,
    currentRound: session.rounds.length,
    totalIssues: session.issues.size,
    openIssues: issuesOf(session).filter(isOpen).length,
    createdAt,
    updatedAt,
  };
}
