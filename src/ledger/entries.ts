// What a review or a person adds to the ledger. Entries name content, never a branch or a place on a disk, and need no
// session to be understood. Pruned sessions and decisions are stored in these shapes: add to them, and change none.
import type { TokenMark } from "../code/shape/find_tokens.ts";
import type { Blocker } from "../debate/state/blocker.ts";
import type { Citation } from "../debate/state/citation.ts";
import type { DecisionNote } from "../debate/state/decision.ts";
import type { Category, Role, Severity, Status } from "../debate/state/issue.ts";
import type { FileImprint, Mode, Rules, Verdict } from "../debate/state/session.ts";
import type { Tier } from "../plan/plan.ts";
import type { Answer, Question } from "../debate/state/question.ts";

/** All that one session adds. */
export interface ReviewEntry extends Reading {
  findings: FindingEntry[];
  questions?: QuestionEntry[];
  /** Its readers were still blind to each other. Its findings count, and are not for a reviewer to see. */
  isSealed?: boolean;
}

/** A question as one review left it. */
export interface QuestionEntry extends Question {
  answer?: Answer["answer"];
  /** What the answer cites. */
  code?: CodeMark;
}

/** What a review read, and how thoroughly. */
export interface Reading {
  id: string;
  startedAt: string;
  /** When it ended, or else when it last changed. */
  at: string;
  target: string;
  /** It ruled on another tool's results, and read no code in order to judge it. */
  isTriage?: boolean;
  /** What was checked out. The files that it read may differ from that. */
  commit?: string;
  /** The merge base that it compared with. Without one it answers for whole files. */
  base?: string;
  /** Absent while it is unfinished. */
  ending?: { verdict: Verdict; blockers: Blocker[] };
  /** The weakest that any of its reading was debated in. */
  mode: Mode;
  /** Why that is weaker than the mode that was asked for. */
  modeNote?: string;
  tier: Tier;
  /** How many Verifiers read all of it, if more than one. */
  readers?: number;
  /** The public keys of those whose shared reading it took over. */
  vouchers?: string[];
  /** One of those is not trusted where it is asked about. It is never stored. */
  hasLostVoucher?: boolean;
  requirements: string;
  rules: Rules;
  /** Its release recorded neither the rules of folders nor, for 2.0.0, what a change does beside its lines. */
  unrecorded?: ("folder-rules" | "notes")[];
  /** By path. */
  files: Record<string, FileReading>;
  /** Digests of the lines that named what its change alters, for a clone that lacks its base. */
  uses?: number[];
  /** How many places that its change affects were left out of its context. */
  affectedOmitted?: number;
  /** Source that it could not read, or had no budget for. */
  unread: { path: string; reason: string }[];
}

export interface FileReading {
  hash: string;
  lines: number;
  /** First and last lines. Those past the end stand for removed code, as in a plan. */
  read: [number, number][];
  /** Absent for context, which was read only for the sake of other files. */
  extent?: "all" | "all-that-can-be-served" | "part";
  /** Its reader did not trust this reading, or an earlier one. */
  isDoubted?: boolean;
  change?: ChangeReading;
  imprint?: FileImprint;
}

export interface ChangeReading {
  baseHash?: string;
  from?: string;
  note?: string;
  /** `oldStart`, `oldCount`, `newStart` and `newCount` of each. */
  hunks: [number, number, number, number][];
  /** The digests of a few lines that it added or removed, by which the change is known on another base. */
  edits: number[];
  /** If it adds only a few lines, the digests of the words of the longest, by which that is known once rewritten. */
  words?: number[];
}

/** Code that can be found again, whatever its layout. Without `tokens`, as for a comment, only the same lines will do. */
export interface CodeMark {
  citation: Citation;
  tokens?: TokenMark;
  /** Its own tokens are digests too, and not only those around it. */
  isBlind?: boolean;
  /** Words that any file with this code holds, so that the others need no parsing. */
  words?: string[];
  /** The other files of its review that held the same code, which therefore has not moved there. */
  twinFiles?: string[];
}

/** A finding as one review left it. */
export interface FindingEntry {
  /** The same in each review that carries it. Claims about the same lines share a fingerprint, and not this. */
  claim: string;
  id: string;
  fingerprint: string;
  category: Category;
  summary: string;
  status: Status;
  raisedBy: Role;
  raisedAt: string;
  /** The gravest that it had in this review. A lower grade is among the closures. */
  severity: Severity;
  /** When a judge last upheld it. */
  confirmedAt?: string;
  isUnproven?: boolean;
  /** The settings that its review ran under accepted it, which those of the gate need not. */
  wasAccepted?: boolean;
  /** A rollback took it out of the debate, which refutes nothing. */
  isUndone?: boolean;
  /** It outlives its review: a judge upheld it, or it is a reviewer's CRITICAL or HIGH. */
  isHeld: boolean;
  code: CodeMark;
  /** The question that it says is unmet. It has no code, and stands for as long as its change does. */
  question?: Omit<Question, "id">;
  /** The names of the definitions around the code, outermost first. */
  scope: string[];
  /** Its judge ruled it older than the change, and showed this code of the base if the change had rewritten it. */
  preExisting?: { code?: CodeMark };
  closures: Closure[];
  /** The times of the earlier closures whose grounds its content lacked. Upholding it there overrules none of them. */
  lapsed?: string[];
}

/** A judge's ruling that a finding weighs less, or nothing. It holds only for content that has all its grounds. */
export interface Closure {
  kind: "dismissed" | "withdrawn" | "resolved" | "lowered" | "minor" | "handed-on";
  at: string;
  /** Of `lowered`. */
  severity?: { from: Severity; to: Severity };
  /** Of `handed-on`: the claims that it was merged or split into, which must have been judged. */
  heirs?: string[];
  /** The flawed code was gone by then, so this says nothing of content that has it. */
  isAfterRewrite?: boolean;
  grounds: Ground[];
}

export interface Ground {
  code: CodeMark;
  /**
   * `present` is cited or added code, and a `guard` must also stay above the flaw in the same definition. A
   * `call-guard` may instead stay above a use of that definition. `absent` is removed code. `unchanged` is the whole
   * file, for a fix whose edits cannot be seen, as in a masked value.
   */
  must: "present" | "guard" | "call-guard" | "absent" | "unchanged";
  /** Of a `guard`: how much deeper than the flaw it may be nested. */
  depth?: number;
}

/** The finding as it stood when it was decided on. */
export interface DecidedFinding {
  fingerprint: string;
  category: Category;
  severity: Severity;
  summary: string;
  /**
   * Other claims about the same lines, which share the fingerprint and were not meant. Each is here by its `claim`,
   * which no masking changes, and by its summary, in case it is raised afresh.
   */
  otherClaims?: string[];
}

interface Decided extends DecisionNote {
  /** The commit by which any clone knows its repository. */
  anchor?: string;
}

export interface FindingDecision extends Decided {
  finding: DecidedFinding;
  code: CodeMark;
}

export interface PathDecision extends Decided {
  path: string;
  /** Git's id for what the path held. Absent if the change deleted it. */
  contentId?: string;
}

/** It lets a change merge unreviewed. */
export interface WaiverDecision extends Decided {
  /** Its id, which is a digest of `files`. */
  waiver: string;
  /** By path, a digest of what the change does to the file. */
  files: Record<string, string>;
}

export type Decision = FindingDecision | PathDecision | WaiverDecision;

export function fileIn({ files }: Reading, path: string | undefined): FileReading | undefined {
  return path !== undefined && Object.hasOwn(files, path) ? files[path] : undefined;
}

/** Its own code, and then the grounds of its closures. */
export function marksOf({ code, closures }: FindingEntry): CodeMark[] {
  return [code, ...closures.flatMap(({ grounds }) => grounds.map((ground) => ground.code))];
}

export function newestFirst(a: Pick<Reading, "at">, b: Pick<Reading, "at">): number {
  return a.at < b.at ? 1 : a.at > b.at ? -1 : 0;
}
