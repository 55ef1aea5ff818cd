// The gate's ruling as plain data: what `gate --json` prints, and what reports are given. No list in it is cut.
import { clip, listSome } from "../../base/text.ts";
import type { Tier } from "../../plan/plan.ts";
import type { DecisionNote } from "../state/decision.ts";
import type { Category, Severity } from "../state/issue.ts";
import type { Mode, Verdict } from "../state/session.ts";

export interface GateView {
  /** 1: the code is known to be flawed. 2: the record does not show that it is sound. */
  exitCode: 0 | 1 | 2;
  /** Empty on exit 0. */
  reasons: GateReason[];
  /** What stands on this code, worst first, whether or not it blocks. */
  findings: GateFinding[];
  /** The decisions that the ruling relies on. */
  decisions: GateDecision[];
  /** The changed paths that no review had to read, code first. */
  exempt: { path: string; reason: string }[];
  /** The reviews that the ruling rests on, the main one first. */
  sessions: GateSession[];
  /** These do not change the exit code. */
  warnings: GateReason[];
  /** The cheapest way to exit 0. */
  next?: string;
  /** Absent, like the keys below, if the gate was refused before it could rule. */
  policy?: Policy;
  base?: { ref: string; commit: string };
  /** The files that needed a review. */
  due?: string[];
}

export interface Policy {
  failOn: Severity;
  minMode: Mode;
  minTier: Tier;
  strict: boolean;
  /** Absent if one will do. */
  readers?: number;
}

export interface GateReason {
  code: string;
  message: string;
  /** All the paths that it is about, of which `message` may name only some. */
  paths?: string[];
}

/** Why a finding that stands does not block. `later` is one confirmed after the session that was named had ended. */
export type Excuse =
  | "decided"
  | "accepted-risk"
  | "pre-existing"
  | "minor"
  | "below-fail-on"
  | "code-changed"
  | "later";

export interface GateFinding {
  /** The session that recorded it, and its id there. */
  sessionId: string;
  id: string;
  fingerprint: string;
  severity: Severity;
  category: Category;
  summary: string;
  /** Where its code is now, or else where it last was. */
  location: string;
  path: string;
  startLine: number;
  endLine: number;
  /** Whether a judge has upheld it. */
  confirmed: boolean;
  /** The session in which that was, if it is an earlier one than `sessionId`. */
  confirmedIn?: string;
  unproven?: boolean;
  /** Its readers are still blind to each other. */
  sealed?: boolean;
  blocks: boolean;
  excuse?: Excuse;
  decision?: DecisionNote;
}

/** About a finding, a `path`, or else the change that a `waiver` lets through. */
export interface GateDecision extends DecisionNote {
  fingerprint?: string;
  /** The highest that it covers. */
  severity?: Severity;
  summary?: string;
  path?: string;
  /** Its id. */
  waiver?: string;
  paths?: string[];
}

export function subjectOf(decision: GateDecision): string {
  const { kind, path, waiver, paths = [], severity, summary = "", fingerprint } = decision;
  const need = kind === "reopen" ? "needs a review again" : "goes unreviewed";
  if (waiver) return `The change to ${listSome(paths, 3)} ${need} (waiver ${waiver})`;
  return path ?? `${severity} ${clip(summary, 200)} (fingerprint ${fingerprint})`;
}

export interface GateSession {
  sessionId: string;
  /** Empty for a review that was shared. */
  workspace: string;
  /** Of one that was shared: the name under which its key is trusted. */
  signedBy?: string;
  target: string;
  branch?: string;
  commit?: string;
  /** Absent while it is unfinished. */
  verdict?: Verdict;
  mode: Mode;
  tier: Tier;
  readers?: number;
}
