import type { Untested } from "../../base/outline.ts";
import { MODES } from "../../base/grades.ts";
import type { Chunking } from "../../plan/chunks.ts";
import type { Parts } from "../../plan/parts.ts";
import type { Plan, Tier } from "../../plan/plan.ts";
import type { Sampling } from "../../plan/sampling.ts";
import type { Blocker } from "./blocker.ts";
import type { Citation } from "./citation.ts";
import { counts, isAtLeast, isSevere, type Issue, type Role, type Severity } from "./issue.ts";
import type { Debate, Evaluation, EvaluationType, LostFinding, Rejection, Round } from "./debate.ts";
import type { AcceptedRisk, DecisionNote } from "./decision.ts";
import type { Location } from "./location.ts";
import type { Question } from "./question.ts";
import type { Triage } from "./triage.ts";

export { MODES };

/** Worst first. */
export const VERDICTS = ["FAIL", "CONDITIONAL", "PASS"] as const;

export type Mode = typeof MODES[number];
export type Verdict = typeof VERDICTS[number];

export const MODE_ROUNDS: Record<Mode, { minRounds: number; stableRounds: number }> = {
  "standard": { minRounds: 3, stableRounds: 2 },
  "fast-track": { minRounds: 1, stableRounds: 0 },
  "single-pass": { minRounds: 1, stableRounds: 0 },
};

/** Where a workspace lies in git: the directory that all worktrees share, and the folder within each of them. */
export interface RepositoryId {
  commonDir: string;
  folder: string;
  /** An old commit, and the addresses of its remotes, by which other clones know it. */
  anchor?: string;
  remotes?: string[];
}

/** The first line of a log: enough to list a session without folding it. */
export interface Header {
  id: string;
  workspace: string;
  /** Absent outside git, and in a session of 2.0.0. */
  repository?: RepositoryId;
  target: string;
  createdAt: string;
}

/** What the caller chose at the start, with every default filled in. A feature that is off is absent. */
export interface Settings {
  maxRounds: number;
  mode: Mode;
  minRounds: number;
  stableRounds: number;
  skipCriticForCleanCode: boolean;
  /** How many Verifiers read all of it, if more than one. */
  readers?: number;
  chunking: Chunking;
  /** The caller chose the chunking, so a page lists each unit instead of joining adjacent ones. */
  listsUnits?: boolean;
  differential?: { maxAffectedDepth: number; skipUnchangedTests: boolean };
  cache?: { ttlSeconds: number; maxEntries: number };
  pipeline?: { startTier: Tier; autoEscalate: boolean; maxTotalTokens: number; exhaustivePatterns: string[] };
  sampling?: Sampling;
  periodic?: { incrementalThreshold: number; maxHoursSinceFull: number };
  alwaysFullPatterns: string[];
  minimumConfidence: number;
  /** The evaluations that `next` asks for. */
  evaluations: EvaluationType[];
  dynamicRoles: boolean;
}

/** What a differential review is compared with. */
export type Base =
  | {
    kind: "git";
    ref: string;
    /** The merge base. */
    commit: string;
    /** Where `ref` was, which the team's settings are read from. */
    tip?: string;
    /** A remote's copy of `ref` that already holds some of the commits under review. */
    newerRef?: string;
  }
  | { kind: "baseline"; savedAt: string };

export type GitBase = Extract<Base, { kind: "git" }>;

/** Undefined for a review of everything, or against a baseline. */
export function gitBaseOf(session: { base?: Base } | undefined): GitBase | undefined {
  return session?.base?.kind === "git" ? session.base : undefined;
}

/** An earlier finding that a reviewer should know of. */
export interface FindingMention extends Pick<Issue, "id" | "category" | "summary"> {
  sessionId: string;
  /** Of the fix, or else of the flaw as it was last seen. */
  location: Location;
  /** `resolved`: its fix is under review. `changed`, in a session of 2.1.0: its code changed unchecked. */
  state: "resolved" | "changed";
}

export interface NearDecision
  extends Pick<Issue, "category" | "summary">, Pick<DecisionNote, "kind" | "by" | "reason"> {
  /** As it was then. */
  location: Location;
}

export type StandingPlace =
  & Pick<Issue, "fingerprint" | "category">
  & Pick<Citation, "path" | "hash" | "startLine" | "endLine">
  & {
    /** The times of its closures whose grounds the content lacks. */
    lapsed?: string[];
  };

/** By the folder of each REVIEW.md, which is "" or ends in "/", a digest of each of its rules. */
export type Rules = Record<string, number[]>;

export interface Resumed {
  /** The sessions whose reading or findings it took over, oldest first. */
  sessionIds: string[];
  linesSpared: number;
  /** How many findings. */
  carried: number;
}

/** Context that the plan does not hold. `name` is what to search for, as `what`. */
export interface LeftOut {
  name: string;
  what: "uses" | "definition";
  count: number;
  /** More files hold the name than were searched, so there may be more. */
  isCut?: true;
}

/** What a reviewer of a change was not given, or was given on weak grounds. */
export interface ContextGaps {
  /** How many uses of changed code were left out of the plan. */
  affectedOmitted?: number;
  /** The weightiest of what was left out. */
  leftOut?: LeftOut[];
  /** Tests that use changed code, and that the change left alone. */
  unchangedTests?: string[];
  /** The kinds of file, such as ".swift", in which or for which users were found only by their word. */
  foundByName?: string[];
}

/** All that is fixed when a session starts. */
export interface Terms extends ContextGaps {
  requirements: string;
  settings: Settings;
  /** From `.elenchus.json` and `REVIEW.md`. */
  project: {
    exclude: string[];
    accepted: AcceptedRisk[];
    guidance?: string;
    /** Absent in a session of 2.1.0 or earlier. */
    rules?: Rules;
    failOn?: Severity;
    minMode?: Mode;
    strict?: boolean;
    readers?: number;
  };
  head: { commit?: string; branch?: string };
  base?: Base;
  /** Present if the session rules on another tool's results. It is then no review of the code. */
  triage?: Triage;
  /** The session that this one re-verifies. */
  previous?: string;
  /** It relies on code that an earlier session read and did not finish debating, so the debate is still owed. */
  owesDebate?: boolean;
  /** The weakest mode among the sessions whose reading this one relies on. */
  inheritedMode?: Mode;
  /** The public keys of those whose shared reading this one relies on. */
  vouchers?: string[];
  /** Why the cache and the baseline were set aside. */
  fullReviewDue?: string;
  /** What it took over from the earlier reviews of its repository, if it was asked to. */
  resumed?: Resumed;
  /** Set where the plan was too large for one reader. */
  parts?: Parts;
  /** What the briefs say of earlier findings. */
  mentions?: FindingMention[];
  /** What people decided on findings near the code under review, nearest first. */
  nearDecisions?: NearDecision[];
  /** Earlier findings whose code is still there. One that is raised on the same lines is the same finding. */
  standing?: StandingPlace[];
}

export interface RoleConfig {
  strictMode: boolean;
  minComplianceScore: number;
  requireAlternation: boolean;
}

export interface DynamicRoles {
  domain: string;
  verifier: string;
  critic: string;
}

export interface Edit {
  before?: string;
  after: string;
  at: string;
}

export interface Ending {
  verdict: Verdict;
  at: string;
  /** As they stood. None means that the debate had converged. */
  blockers: Blocker[];
  /** The commit checked out then, which may be later than the one at the start. */
  commit?: string;
  /** Some of the reviewed files differed from that commit. */
  uncommitted?: boolean;
  untested?: Untested;
  /** By path, for a review of a change. */
  imprints?: Record<string, FileImprint>;
  /** Digests of the project's lines that named what the change alters, as far as those are few. */
  uses?: number[];
}

/** Digests of a file as it was reviewed. */
export interface FileImprint {
  /** The ranges that were read, each with a digest of its first line and a seal of all. */
  read: { startLine: number; endLine: number; first: number; seal: string }[];
  /** Of each hunk of its change. */
  edits?: string[];
  /** Of all that is not layout. */
  shape?: string;
  /** Of the names by which other code reaches what its change wrote. Absent if there are too many. */
  names?: number[];
  /** Of a few definitions that its change brought in: the name, and some words. Only a review with findings has them. */
  defined?: { name: number; words: number[] }[];
}

export interface Session extends Header, Terms, Debate {
  /** The time of the call that started it. The edits of that time were made before the session. */
  openedAt?: string;
  updatedAt: string;
  /** Why it has only the rulings, and none of its rounds. */
  withoutDebate?: "shared" | "pruned";
  plan: Plan;
  questions: Question[];
  /** What the author says of the change. */
  description?: string;
  roleConfig: RoleConfig;
  roles?: DynamicRoles;
  checkpoints: { round: number; debate: Debate }[];
  /** What each rollback took back: whole rounds, and the issues as they stood where it removed or changed them. */
  undone: { toRound: number; at: string; rounds: Round[]; issues: Issue[] }[];
  /** A grave finding among them has `resentAs` or `withdrawnBecause` once it is settled. */
  rejections: (Rejection & { round: number; role: Role; resentAs?: string; withdrawnBecause?: string })[];
  lost: LostFinding[];
  /** The ids of findings that a rollback took back, and whose code has changed since. */
  undoneAndGone?: string[];
  /** Changes on disk that the session has seen, by path. */
  edits: Map<string, Edit[]>;
  /** When each file last had lines served that had not been read before. */
  servedAt: Map<string, string>;
  /** Files served from outside the plan. */
  consulted: Set<string>;
  /** Files in which a secret was masked. Its value is then masked in reviewers' text too. */
  secretFiles: Set<string>;
  /** Sampled files whose result is in, with the number of flaws found. */
  sampleResults: Map<string, number>;
  escalations: { from: Tier; to: Tier; reason: string; scope?: string[] }[];
  /** Bytes of code and outlines sent, repeats included. */
  bytesServed: number;
  /** Of every tool's reply, up to the last call that recorded anything. */
  cost: Cost;
  ended?: Ending;
  /** The reader that spoke last. What its call records is that reader's. */
  speaker?: number;
  /** Its readers have all spoken, and see each other's findings. */
  isUnited?: boolean;
  /** Set by `seenBy`, for one call: who is calling, and the session with what that caller may not see. */
  reader?: number;
  whole?: Session;
}

export interface Cost {
  calls: number;
  bytes: number;
}

export function issuesOf(debate: Debate): Issue[] {
  return [...debate.issues.values()];
}

export function latestEvaluation({ evaluations }: Debate, type: EvaluationType): Evaluation | undefined {
  return evaluations.findLast((evaluation) => evaluation.type === type);
}

/** How many of the latest rounds, in a row, raised nothing. */
export function quietRounds({ rounds }: Debate): number {
  return rounds.length - 1 - rounds.findLastIndex((round) => round.issuesRaised.length > 0);
}

/** Whether a round has followed all that was served of the file. Until then, it is read but not reviewed. */
export function isDebated({ servedAt, spokeAt = "", settings: { readers }, heard }: Session, path: string): boolean {
  if (readers && servedAt.has(path) && heard.length < readers) return false;
  return (servedAt.get(path) ?? "") <= spokeAt;
}

export function weakestMode(modes: readonly (Mode | undefined)[]): Mode | undefined {
  return MODES.find((mode) => modes.includes(mode));
}

/** Whether a file, by default the finding's own, has changed since the finding last stood unfixed. */
export function isEditedSince({ edits }: Session, issue: Issue, path = issue.citation.path): boolean {
  return edits.get(path)?.some(({ at }) => at > issue.unfixedAt) ?? false;
}

/** Whether an edit that is not recorded as its fix may be one: in its file, on its way, or in a caller. */
export function mayBeMended(session: Session, issue: Issue): boolean {
  const places = [issue.citation, ...issue.via ?? [], ...issue.impact?.callers ?? []];
  return counts(issue) && !issue.fix && places.some(({ path }) => isEditedSince(session, issue, path));
}

/** The weakest mode that any of the session's reading was debated in. Standard with fewer rounds is not standard. */
export function rigourOf(session: Session): Mode {
  const { settings: { mode }, inheritedMode } = session;
  return weakestMode([mode === "standard" && isCutShort(session) ? "fast-track" : mode, inheritedMode])!;
}

/** Its settings ask for fewer rounds than standard does, or an evaluation stood in for some that were never held. */
function isCutShort(session: Session): boolean {
  const { settings, rounds } = session;
  const { minRounds, stableRounds } = MODE_ROUNDS.standard;
  if (settings.minRounds < minRounds || settings.stableRounds < stableRounds) return true;
  if (rounds.length === 0 || !latestEvaluation(session, "convergence")) return false;
  return rounds.length < minRounds || quietRounds(session) < stableRounds;
}

/** Whether a finding of this grade would stop the change: a severe one, or any that the project's `failOn` covers. */
export function isGrave({ project }: Session, severity: Severity): boolean {
  return isSevere(severity) || (project.failOn !== undefined && isAtLeast(severity, project.failOn));
}

/** It continues a review that had finished its debate. */
export function isLaterPush({ resumed, previous, owesDebate }: Session): boolean {
  return !owesDebate && (previous !== undefined || Boolean(resumed?.sessionIds.length));
}
