import { VERSION } from "../../base/version.ts";
import { blockers } from "../../debate/progress/blockers.ts";
import type { Blocker } from "../../debate/state/blocker.ts";
import type { Category, Role } from "../../debate/state/issue.ts";
import type { Base, Mode, Session, Verdict } from "../../debate/state/session.ts";
import { allowedVerdict } from "../../debate/progress/verdict.ts";
import type { Tier } from "../../plan/plan.ts";
import { withoutCredentials } from "../../secrets/published.ts";
import { type CitedLines, citedToday } from "./cited_lines.ts";
import { findingListOf } from "./finding_list.ts";
import { type Finding, findingOf } from "./findings.ts";
import { type FullList, fullListsOf, gapsOf, gateGaps } from "./gaps.ts";
import { type UncitedLead, uncitedLeadsOf } from "./leads.ts";
import { type UntestedFunctions, untestedOf } from "./untested.ts";
import { questionsOf, readersIn, type ReportQuestion, type ReportReaders } from "./questions.ts";
import { type TriageSummary, triageSummaryOf } from "./triage.ts";
import { type Merge, mergeOf } from "./merge.ts";
import type { ReportSources } from "../../debate/views/report_sources.ts";
import { contentDigestOf, type ReportCoverage, reportCoverageOf } from "./coverage.ts";

/**
 * `UNCHECKED` is a session of Elenchus 1.3, whose verdict nothing verified. `WAIVED` is a change that passes on a
 * person's waiver: whatever review there is did not cover it, so no verdict speaks for it.
 */
export type ReviewOutcome = Verdict | "UNFINISHED" | "UNCHECKED" | "WAIVED";
export type CriticIndependence =
  | "independent"
  | "partly-independent"
  | "not-independent"
  | "not-reported"
  | "no-critic";

/** All that the formats show. The JSON format is this value. */
export interface Report {
  schemaVersion: 1;
  tool: { name: "Elenchus"; version: string };
  sessionId: string;
  /** The shared reviews that the gate relies on, each with the name under which its key is trusted. */
  sharedBy?: { sessionId: string; name: string }[];
  /** Why only its rulings are known, and none of its rounds. */
  withoutDebate?: Session["withoutDebate"];
  outcome: ReviewOutcome;
  merge: Merge;
  /** The changed files, if the outcome is `WAIVED`. */
  waived?: string[];
  /** Present if the session ruled on another tool's results, and so is no review of the code. */
  triage?: TriageSummary;
  /** What the client ended the session with. */
  verdict?: Verdict;
  /** The criteria and rules that it was asked, with their answers. */
  questions?: ReportQuestion[];
  /** Present if several Verifiers each read all of it. */
  readers?: ReportReaders;
  converged: boolean;
  /** What keeps the record from PASS. */
  reasons: string[];
  blockers: Blocker[];
  /** What the review left undone or could not see, and what the gate warns of, in sentences. */
  gaps: string[];
  /** In full, what those sentences and `merge.reasons` name only in part. */
  lists: FullList[];
  /** Leads on changed lines that no finding or clean area cites. They are hints, and count for nothing. */
  leads: UncitedLead[];
  /** The changed functions that no test reaches. Present once a review of a change has ended. */
  untested?: UntestedFunctions;
  target: string;
  requirements: string;
  createdAt: string;
  endedAt?: string;
  commit?: string;
  /** The reviewed code is not that of the commit alone. */
  uncommittedChanges?: boolean;
  branch?: string;
  base?: Base;
  contentDigest?: string;
  previousSessionId?: string;
  /** The earlier reviews that this one resumes or re-verifies. */
  continues: string[];
  /** The commit to which each finding's `placement.inDiff` refers. */
  headCommit?: string;
  /** From the top of the repository to the workspace, to which all paths but a placement's are relative. */
  repositoryFolder: string;
  mode?: Mode;
  /** The weakest mode among the earlier sessions whose reading this one relies on. */
  inheritedMode?: Mode;
  tier?: Tier;
  /** How far to trust the rest. */
  caveat: string;
  /** As the client reported it. */
  critic: CriticIndependence;
  coverage: ReportCoverage;
  /** By standing, then those that block, then worst first. */
  findings: Finding[];
  rejected: Session["rejections"];
  undone: { toRound: number; at: string; rounds: number[]; findings: Finding[] }[];
  cleanAreas: ({ category: Category; reason: string } & CitedLines)[];
  edgeCases: ({ scenario: string; handled: boolean } & CitedLines)[];
  rounds: { number: number; role: Role; at: string; output: string; clientReportedIndependent?: boolean }[];
}

const CAVEAT =
  "A citation proves that the code exists, not that the claim about it is true. Read means served to the " +
  "reviewer.";

export function reportOf(session: Session, sources: ReportSources = {}): Report {
  const open = blockers(session);
  const coverage = reportCoverageOf(session.plan, session.affectedOmitted);
  const findings = findingListOf(session, sources);
  const merge = mergeOf(session, findings, sources.gate?.view);
  return withoutCredentials({
    schemaVersion: 1,
    tool: { name: "Elenchus", version: VERSION },
    sessionId: session.id,
    sharedBy: sharersOf(sources),
    withoutDebate: session.withoutDebate,
    outcome: session.ended?.verdict ?? "UNFINISHED",
    merge,
    triage: session.triage && triageSummaryOf(session.triage, findings),
    verdict: session.ended?.verdict,
    questions: questionsOf(session, sources),
    readers: readersIn(session),
    converged: open.length === 0,
    reasons: allowedVerdict(session).reasons,
    blockers: open,
    gaps: [...gapsOf(session, coverage, open), ...sources.gate ? gateGaps(sources.gate.view) : []],
    lists: fullListsOf(session, coverage, sources.gate?.view),
    leads: uncitedLeadsOf(session, sources),
    untested: untestedOf(session, sources),
    ...subjectOf(session),
    critic: independenceOf(session),
    coverage,
    continues: session.previous ? [session.previous] : session.resumed?.sessionIds ?? [],
    headCommit: sources.checkout?.commit,
    repositoryFolder: sources.checkout?.folder ?? "",
    findings,
    ...trailOf(session, sources),
    ...waivedOutcome(merge, sources),
    caveat: CAVEAT,
  });
}

function waivedOutcome({ answer, decisions }: Merge, { gate }: ReportSources): Partial<Report> {
  if (!gate || answer !== "yes" || !decisions.some(({ waiver }) => waiver)) return {};
  const { due = [], exempt } = gate.view;
  return {
    outcome: "WAIVED",
    waived: [...due, ...exempt.map(({ path }) => path)],
    verdict: undefined,
    converged: false,
    reasons: ["A person waived the review."],
  };
}

function sharersOf({ gate }: ReportSources): Report["sharedBy"] {
  const shared = gate?.view.sessions.flatMap(({ sessionId, signedBy: name }) => name ? [{ sessionId, name }] : []);
  return shared?.length ? shared : undefined;
}

function subjectOf(session: Session): Pick<Report, "target" | "requirements" | "createdAt"> & Partial<Report> {
  const { target, requirements, createdAt, ended, head, plan } = session;
  return {
    target,
    requirements,
    createdAt,
    endedAt: ended?.at,
    commit: ended?.commit ?? head.commit,
    uncommittedChanges: ended?.uncommitted,
    branch: head.branch,
    base: session.base,
    contentDigest: contentDigestOf(plan),
    previousSessionId: session.previous,
    mode: session.settings.mode,
    inheritedMode: session.inheritedMode,
    tier: plan.tier ?? "exhaustive",
  };
}

function independenceOf({ rounds, withoutDebate }: Session): CriticIndependence {
  if (withoutDebate) return "not-reported";
  const claims = rounds.filter(({ role }) => role === "critic").map(({ independent }) => independent);
  if (claims.length === 0) return "no-critic";
  if (claims.every(Boolean)) return "independent";
  if (claims.includes(true)) return "partly-independent";
  return claims.includes(false) ? "not-independent" : "not-reported";
}

function trailOf(
  session: Session,
  { today }: ReportSources,
): Pick<Report, "rejected" | "undone" | "cleanAreas" | "edgeCases" | "rounds"> {
  return {
    rejected: session.rejections,
    undone: session.undone.map(({ toRound, at, rounds, issues }) => ({
      toRound,
      at,
      rounds: rounds.map(({ number }) => number),
      findings: issues.map((issue) => findingOf(issue, session, { blocks: false }, {})),
    })),
    cleanAreas: session.cleanAreas.map(({ category, reason, citation }) => ({
      category,
      reason,
      ...citedToday(citation, today),
    })),
    edgeCases: session.edgeCases.map(({ scenario, handled, citation }) => ({
      scenario,
      handled,
      ...citedToday(citation, today),
    })),
    rounds: session.rounds.map(({ number, role, at, output, independent }) => (
      { number, role, at, output, clientReportedIndependent: independent }
    )),
  };
}
