// A finding as JSON. Tools, resources, history and reports all build on `findingView`, so a new field goes here once.
import type { DecisionNote } from "../state/decision.ts";
import {
  awaitsConcession,
  counts,
  currentSuggestion,
  hasPendingFix,
  type Impact,
  type Issue,
  type Precedent,
  type Severity,
  type Transition,
} from "../state/issue.ts";
import { formatLocation } from "../state/location.ts";

/** Enough to name a finding in a list. */
export interface FindingHeadline extends Pick<Issue, "id" | "fingerprint" | "severity" | "summary"> {
  location: string;
}

type Said = Pick<Issue, "category" | "description" | "trigger" | "preExistingClaimed" | "preExistingProposed">;
type Ruled = Pick<Issue, "status" | "criticVerdict" | "disputed" | "minor" | "unproven" | "withdrawn" | "introduced">;
type Origin = Pick<
  Issue,
  "source" | "raisedBy" | "reader" | "raisedInRound" | "mergedInto" | "splitInto" | "carriedFrom"
>;

/** What a finding says, and where it stands. */
export interface FindingView extends FindingHeadline, Said, Ruled, Origin {
  /** Whether it weighs on the verdict. */
  counts: boolean;
  /** The locations that the claim rests on, in the raiser's order. */
  via?: string[];
  /** Replaces exactly the lines at `location`. Absent once they have changed. */
  suggestedFix?: string;
  /** The criterion or rule that it says is unmet. It then has no line. */
  unmet?: string;
  /** What an evaluation would lower it to, until its judge has ruled. */
  proposedSeverity?: Severity;
  fixPending?: boolean;
  /** For a pre-existing finding on changed lines, where the base has the flaw. */
  preExistingAt?: string;
  acceptedRisk?: string;
  decision?: DecisionNote;
}

/** A finding with its record, as `get_issues` and the resources give it. */
export interface IssueView extends FindingView {
  evidence: string;
  repro?: string;
  fixDescription?: string;
  impact?: Omit<Impact, "uses"> & { uses: string[] };
  earlierRuling?: PrecedentView;
  transitions: TransitionView[];
}

interface TransitionView extends Omit<Transition, "reason" | "citation"> {
  reason?: string;
  location?: string;
  evidence?: string;
}

export interface PrecedentView extends Pick<Precedent, "sessionId" | "issueId" | "summary" | "reason"> {
  status: "DISMISSED";
  /** Of the code that refuted it. */
  location: string;
  evidence: string;
}

export function findingHeadline({ id, fingerprint, severity, summary, citation }: Issue): FindingHeadline {
  return { id, fingerprint, severity, summary, location: formatLocation(citation) };
}

export function findingView(issue: Issue): FindingView {
  const olderCode = issue.introduced === false && issue.preExistingAt;
  return {
    ...findingHeadline(issue),
    category: issue.category,
    status: issue.status,
    counts: counts(issue),
    description: issue.description,
    trigger: issue.trigger,
    via: issue.via?.map(formatLocation),
    suggestedFix: currentSuggestion(issue),
    source: issue.source,
    raisedBy: issue.raisedBy,
    reader: issue.reader,
    raisedInRound: issue.raisedInRound,
    unmet: issue.question?.text,
    criticVerdict: issue.criticVerdict,
    disputed: issue.disputed,
    minor: issue.minor || undefined,
    unproven: issue.unproven || undefined,
    proposedSeverity: issue.proposedSeverity ?? undefined,
    withdrawn: issue.withdrawn,
    fixPending: hasPendingFix(issue) || undefined,
    introduced: issue.introduced,
    preExistingClaimed: issue.preExistingClaimed,
    preExistingProposed: awaitsConcession(issue) || undefined,
    preExistingAt: olderCode ? formatLocation(olderCode) : undefined,
    acceptedRisk: issue.acceptedRisk ?? undefined,
    decision: issue.decision ?? undefined,
    mergedInto: issue.mergedInto,
    splitInto: issue.splitInto,
    carriedFrom: issue.carriedFrom,
  };
}

export function issueView(issue: Issue): IssueView {
  const { evidence, repro, fix, impact, precedent, transitions } = issue;
  return {
    ...findingView(issue),
    evidence,
    repro,
    fixDescription: fix?.description,
    impact: impact && { ...impact, uses: impact.uses.map(formatLocation) },
    earlierRuling: precedent && precedentView(precedent),
    transitions: transitions.map(transitionView),
  };
}

function transitionView({ citation, reason, ...step }: Transition): TransitionView {
  return {
    ...step,
    reason: reason || undefined,
    location: citation && formatLocation(citation),
    evidence: citation?.code.join("\n"),
  };
}

export function precedentView({ sessionId, issueId, summary, reason, refutation }: Precedent): PrecedentView {
  const evidence = refutation.code.join("\n");
  return { status: "DISMISSED", sessionId, issueId, summary, reason, location: formatLocation(refutation), evidence };
}
