import { SEVERITIES } from "../../base/grades.ts";
import type { Place } from "../../plan/plan.ts";
import type { Citation } from "./citation.ts";
import type { DecisionNote } from "./decision.ts";
import type { Question } from "./question.ts";
import type { FindingSource } from "./triage.ts";

export const ROLES = ["verifier", "critic"] as const;
export const CATEGORIES = ["SECURITY", "CORRECTNESS", "RELIABILITY", "MAINTAINABILITY", "PERFORMANCE"] as const;
export { SEVERITIES };
export const RULINGS = ["VALID", "INVALID", "PARTIAL", "MINOR", "UNPROVEN"] as const;
export const RESPONSES = ["CONCEDE", "REBUT", "WITHDRAW"] as const;

export type Role = typeof ROLES[number];
export type Category = typeof CATEGORIES[number];
export type Severity = typeof SEVERITIES[number];
export type Ruling = typeof RULINGS[number];
export type ResponseAction = typeof RESPONSES[number];
export type Status = "RAISED" | "CHALLENGED" | "CONFIRMED" | "DISMISSED" | "MERGED" | "SPLIT" | "RESOLVED";

export type Action =
  | Ruling
  | ResponseAction
  | "RAISE"
  | "IMPORT"
  | "MERGE"
  | "SPLIT"
  | "REGRADE"
  | "PROPOSE"
  | "FIX"
  | "CODE_CHANGED"
  | "RESOLVE"
  | "CARRY_OVER";

export interface Transition {
  action: Action;
  by: Role | "client" | "server";
  round: number;
  at: string;
  from?: Status;
  to: Status;
  /** Present when the step changed the severity. */
  severity?: { from: Severity; to: Severity };
  reason: string;
  citation?: Citation;
}

/** A change that may have mended the flaw. It is pending for as long as the issue is open. */
export interface Fix {
  description?: string;
  files: string[];
  /** The cited code as it was, if the change rewrote it. */
  before?: Citation;
  /** The files as they were. If all are so again, the fix has been undone. */
  unfixed?: { path: string; hash: string }[];
}

/** The raiser's replacement for the cited lines. */
export interface Suggestion {
  text: string;
  /** The citation's `code` when it was made. It fits no other lines, however alike. */
  replaces: string[];
}

/** What else uses the flawed code. */
export interface Impact {
  /** The definition that holds the flaw. Without one, the impact is the whole file's. */
  definition?: string;
  totalAffected: number;
  riskLevel: string;
  /** Why the risk may be higher. */
  caveat?: string;
  /** The nearest dependents; `totalAffected` counts them all. */
  affected: { path: string; depth: number; line: number }[];
  tests: string[];
  /** Where it is used directly, outside tests; `totalCallers` counts them all. */
  callers?: { path: string; line: number; within?: string }[];
  totalCallers?: number;
  /** The uses in the riskiest few dependents. */
  uses: Place[];
}

/** An earlier dismissal of the same finding. */
export interface Precedent {
  sessionId: string;
  issueId: string;
  fingerprint: string;
  category: Category;
  summary: string;
  reason: string;
  finding: Citation;
  refutation: Citation;
}

export interface Issue {
  id: string;
  category: Category;
  severity: Severity;
  summary: string;
  description: string;
  /** The input or the events that set the flaw off. */
  trigger?: string;
  suggestedFix?: Suggestion;
  /** Of one that was made from a ledger entry, whose summary may have been masked since: the ledger's name for it. */
  claim?: string;
  /** The other code that the claim rests on, in the raiser's order, as it was when the finding was raised. */
  via?: Citation[];
  /** The quote as it was sent. */
  evidence: string;
  /** As the client reported it; the server runs nothing. */
  repro?: string;
  /** Follows the code as the file changes. */
  citation: Citation;
  fingerprint: string;
  status: Status;
  raisedBy: Role;
  /** Of several Verifiers, the one that raised it in this session. */
  reader?: number;
  raisedInRound: number;
  /** The question that it says is unmet. It then cites no code. */
  question?: Omit<Question, "id">;
  /** The judge's latest ruling. */
  criticVerdict?: Ruling;
  transitions: Transition[];
  /** Ruled INVALID again after its one rebuttal. */
  disputed?: boolean;
  /** True, and not worth the author's time. Never a CRITICAL or HIGH. */
  minor?: boolean;
  /** The code cannot settle it. The reason of the UNPROVEN step says what would. */
  unproven?: boolean;
  /** An evaluation would lower it to this. The grade stands unless the judge, who owes a ruling, agrees. */
  proposedSeverity?: Severity | null;
  /** DISMISSED by its raiser alone, which says nothing about any other finding. */
  withdrawn?: boolean;
  fix?: Fix | null;
  /** A fix must have changed a file after this time. */
  unfixedAt: string;
  /** Present in a differential review. */
  introduced?: boolean;
  /** The raiser says that the flaw is older than the change. By itself that decides nothing. */
  preExistingClaimed?: boolean;
  /** The judge says so of a CRITICAL or HIGH on changed lines, which counts unless the raiser concedes. */
  preExistingProposed?: boolean;
  /** For a finding on changed lines, the replaced lines of the base in which the judge showed the flaw. */
  preExistingAt?: Citation | null;
  /** It stands for a merged or split finding on lines that the change touched. */
  inheritsChange?: boolean;
  /** The team's reason, from the project settings. Null once it is graver than they accept. */
  acceptedRisk?: string | null;
  /** A person has accepted or dismissed it. Null once that decision has lapsed or been taken back. */
  decision?: DecisionNote | null;
  mergedInto?: string;
  splitInto?: string[];
  /** Present if it is another tool's result. */
  source?: FindingSource;
  /** The session that it was carried over from. */
  carriedFrom?: string;
  /** It was carried on the guess that this change has moved and rewritten the code behind it. */
  guessed?: boolean;
  /** It lies outside the code under review, in a file that uses that code. */
  usesScope?: boolean;
  impact?: Impact;
  precedent?: Precedent;
}

export function otherRole(role: Role): Role {
  return role === "verifier" ? "critic" : "verifier";
}

export function judgeOf(issue: Issue): Role {
  return otherRole(issue.raisedBy);
}

export function isOpen(issue: Pick<Issue, "status">): boolean {
  return issue.status === "RAISED" || issue.status === "CHALLENGED" || issue.status === "CONFIRMED";
}

/** Whether it weighs on the verdict. */
export function counts(issue: Issue): boolean {
  return isOpen(issue) && !issue.acceptedRisk && !issue.decision && issue.introduced !== false &&
    !issue.minor;
}

/** Whether the step is a judge's ruling that the claim stands: any but INVALID. */
export function isUpholding({ action, to }: Transition): boolean {
  return to === "CONFIRMED" && RULINGS.some((ruling) => ruling === action);
}

export function wasUpheld({ transitions }: Issue): boolean {
  return transitions.some(isUpholding);
}

/** Whether the raiser has yet to say if the flaw is older than the change. */
export function awaitsConcession(issue: Issue): boolean {
  return issue.status === "CONFIRMED" && issue.preExistingProposed === true && !issue.fix;
}

/** The suggested fix, for as long as the lines that it replaces are exactly as they were. */
export function currentSuggestion({ suggestedFix, citation, fix }: Issue): string | undefined {
  if (!suggestedFix || fix) return undefined;
  return suggestedFix.replaces.join("\n") === citation.code.join("\n") ? suggestedFix.text : undefined;
}

export function hasPendingFix(issue: Issue): boolean {
  return isOpen(issue) && Boolean(issue.fix);
}

export function isAtLeast(severity: Severity, floor: Severity): boolean {
  return SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(floor);
}

export function isSevere(severity: Severity): boolean {
  return isAtLeast(severity, "HIGH");
}

/** Worst first; equals keep their order. */
export function bySeverity(a: Issue, b: Issue): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

/** The code that was found flawed, even where a fix has since rewritten it. */
export function flawedCode(issue: Issue): Citation {
  return issue.fix?.before ?? issue.citation;
}

export function lastStep(issue: Issue, action: Action): Transition | undefined {
  return issue.transitions.findLast((step) => step.action === action);
}
