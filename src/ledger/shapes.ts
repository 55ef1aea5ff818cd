// The shapes of the ledger's entries. Pruned sessions and decisions are stored in them: add to them, and change none.
// A fetched record is checked against them, since a signature says who wrote it, and not that it is safe to use.
import * as z from "zod";
import { MODES, SEVERITIES } from "../base/grades.ts";
import type { TokenMark } from "../code/shape/find_tokens.ts";
import type { BlockerCode } from "../debate/state/blocker.ts";
import type { Citation } from "../debate/state/citation.ts";
import { CATEGORIES, ROLES } from "../debate/state/issue.ts";
import { ANSWERS } from "../debate/state/question.ts";
import { type FileImprint, VERDICTS } from "../debate/state/session.ts";
import { TIERS } from "../plan/plan.ts";

const TEXT = z.string();
const TEXTS = z.array(TEXT);
const FLAG = z.boolean().optional();
const COUNT = z.int().min(0).max(2 ** 32);
const TIME = z.iso.datetime();
/** It may become the name of a file in the data directory. */
const HASH = z.string().regex(/^[0-9a-f]{0,64}$/);
const SEVERITY = z.enum(SEVERITIES);
const LINES = { startLine: COUNT, endLine: COUNT };

const SETTING = z.object({ ...LINES, before: TEXTS, after: TEXTS, nesting: TEXT });
const TOKEN = z.object({ ...LINES, text: TEXT, link: TEXT, closes: z.int(), scope: z.int().optional() });
const TOKENS: z.ZodType<TokenMark> = z.object({
  tokens: z.array(TOKEN).min(1),
  linkAfter: TEXT,
  bound: z.record(TEXT, TEXTS),
  setting: SETTING,
  twins: z.array(SETTING),
  syntaxErrors: COUNT,
}).refine(({ tokens, bound }) => tokens.every(({ scope }) => scope === undefined || scope in bound));

const CITATION: z.ZodType<Citation> = z.object({
  ...LINES,
  path: TEXT,
  hash: HASH,
  code: TEXTS,
  digest: TEXT,
  base: FLAG,
  note: TEXT.optional(),
});

/** Code that can be found again, whatever its layout. Without `tokens`, as for a comment, only the same lines will do. */
export type CodeMark = z.infer<typeof MARK>;
const MARK = z.object({
  citation: CITATION,
  tokens: TOKENS.optional(),
  /** Its own tokens are digests too, and not only those around it. */
  isBlind: FLAG,
  /** Words that any file with this code holds, so that the others need no parsing. */
  words: TEXTS.optional(),
  /** The other files of its review that held the same code, which therefore has not moved there. */
  twinFiles: TEXTS.optional(),
});

export type Ground = z.infer<typeof GROUND>;
const GROUND = z.object({
  code: MARK,
  /**
   * `present` is cited or added code, and a `guard` must also stay above the flaw in the same definition. A
   * `call-guard` may instead stay above a use of that definition. `absent` is removed code. `unchanged` is the whole
   * file, for a fix whose edits cannot be seen, as in a masked value.
   */
  must: z.enum(["present", "guard", "call-guard", "absent", "unchanged"]),
  /** Of a `guard`: how much deeper than the flaw it may be nested. */
  depth: z.number().optional(),
});

/** A judge's ruling that a finding weighs less, or nothing. It holds only for content that has all its grounds. */
export type Closure = z.infer<typeof CLOSURE>;
const CLOSURE = z.object({
  kind: z.enum(["dismissed", "withdrawn", "resolved", "lowered", "minor", "handed-on"]),
  at: TIME,
  /** Of `lowered`. */
  severity: z.object({ from: SEVERITY, to: SEVERITY }).optional(),
  /** Of `handed-on`: the claims that it was merged or split into, which must have been judged. */
  heirs: TEXTS.optional(),
  /** The flawed code was gone by then, so this says nothing of content that has it. */
  isAfterRewrite: FLAG,
  grounds: z.array(GROUND),
});

const CLAIM = { fingerprint: TEXT, category: z.enum(CATEGORIES), severity: SEVERITY, summary: TEXT };
const QUESTION = { text: TEXT, rulesFile: TEXT.optional() };

/** A finding as one review left it. Its `severity` is the gravest that it had there: a lower grade is a closure. */
export type FindingEntry = z.infer<typeof FINDING>;
const FINDING = z.object({
  ...CLAIM,
  /** The same in each review that carries it. Claims about the same lines share a fingerprint, and not this. */
  claim: TEXT,
  id: TEXT,
  status: z.enum(["RAISED", "CHALLENGED", "CONFIRMED", "DISMISSED", "MERGED", "SPLIT", "RESOLVED"]),
  raisedBy: z.enum(ROLES),
  raisedAt: TIME,
  /** When a judge last upheld it. */
  confirmedAt: TIME.optional(),
  isUnproven: FLAG,
  /** The settings that its review ran under accepted it, which those of the gate need not. */
  wasAccepted: FLAG,
  /** A rollback took it out of the debate, which refutes nothing. */
  isUndone: FLAG,
  /** Its review carried it on the guess that the change had moved and rewritten the code behind it. */
  isGuessed: FLAG,
  /** It outlives its review: a judge upheld it, or it is a reviewer's CRITICAL or HIGH. */
  isHeld: z.boolean(),
  code: MARK,
  /** The question that it says is unmet. It has no code, and stands for as long as its change does. */
  question: z.object(QUESTION).optional(),
  /** The names of the definitions around the code, outermost first. */
  scope: TEXTS,
  /** Its judge ruled it older than the change, and showed this code of the base if the change had rewritten it. */
  preExisting: z.object({ code: MARK.optional() }).optional(),
  closures: z.array(CLOSURE),
  /** The times of the earlier closures whose grounds its content lacked. Upholding it there overrules none of them. */
  lapsed: TEXTS.optional(),
});

/** A question as one review left it. Its `code` is what the answer cites. */
export type QuestionEntry = z.infer<typeof ASKED>;
const ASKED = z.object({ ...QUESTION, id: TEXT, answer: z.enum(ANSWERS).optional(), code: MARK.optional() });

export type ChangeReading = z.infer<typeof CHANGE>;
const CHANGE = z.object({
  baseHash: HASH.optional(),
  from: TEXT.optional(),
  note: TEXT.optional(),
  /** `oldStart`, `oldCount`, `newStart` and `newCount` of each. */
  hunks: z.array(z.tuple([COUNT, COUNT, COUNT, COUNT])),
  /** The digests of a few lines that it added or removed, by which the change is known on another base. */
  edits: z.array(COUNT),
  /** The same without comments, if it has any. */
  codeEdits: z.array(COUNT).optional(),
  /** If it adds only a few lines, the digests of the words of the longest, by which that is known once rewritten. */
  words: z.array(COUNT).optional(),
});

const IMPRINT: z.ZodType<FileImprint> = z.object({
  read: z.array(z.object({ ...LINES, first: COUNT, seal: TEXT })),
  edits: TEXTS.optional(),
  shape: TEXT.optional(),
  names: z.array(COUNT).optional(),
  defined: z.array(z.object({ name: COUNT, words: z.array(COUNT) })).optional(),
});

export type FileReading = z.infer<typeof FILE>;
const FILE = z.object({
  hash: HASH,
  lines: COUNT,
  /** First and last lines. Those past the end stand for removed code, as in a plan. */
  read: z.array(z.tuple([COUNT, COUNT])),
  /** Absent for context, which was read only for the sake of other files. */
  extent: z.enum(["all", "all-that-can-be-served", "part"]).optional(),
  /** Its reader did not trust this reading, or an earlier one. */
  isDoubted: FLAG,
  change: CHANGE.optional(),
  imprint: IMPRINT.optional(),
});

/** A later release may know more codes. */
const BLOCKER = z.object({ code: TEXT as z.ZodType<BlockerCode>, message: TEXT });

export const REVIEW = z.object({
  id: TEXT,
  startedAt: TIME,
  /** When it ended, or else when it last changed. */
  at: TIME,
  target: TEXT,
  /** It ruled on another tool's results, and read no code in order to judge it. */
  isTriage: FLAG,
  /** What was checked out. The files that it read may differ from that. */
  commit: HASH.optional(),
  /** The merge base that it compared with. Without one it answers for whole files. */
  base: HASH.optional(),
  /** Absent while it is unfinished. */
  ending: z.object({ verdict: z.enum(VERDICTS), blockers: z.array(BLOCKER) }).optional(),
  /** The weakest that any of its reading was debated in. */
  mode: z.enum(MODES),
  /** Why that is weaker than the mode that was asked for. */
  modeNote: TEXT.optional(),
  tier: z.enum(TIERS),
  /** How many Verifiers read all of it, if more than one. */
  readers: z.int().min(1).max(3).optional(),
  /** The public keys of those whose shared reading it took over. */
  vouchers: TEXTS.optional(),
  requirements: TEXT,
  rules: z.record(TEXT, z.array(COUNT)),
  /** What its release did not record: "folder-rules", and for 2.0.0 the "notes" on what a change does beside its lines. */
  unrecorded: TEXTS.optional(),
  /** By path. */
  files: z.record(TEXT, FILE),
  /** Digests of the lines that named what its change alters, for a clone that lacks its base. */
  uses: z.array(COUNT).optional(),
  /** How many places that its change affects were left out of its context. */
  affectedOmitted: z.int().min(0).optional(),
  /** Source that it could not read, or had no budget for. */
  unread: z.array(z.object({ path: TEXT, reason: TEXT })),
  findings: z.array(FINDING),
  questions: z.array(ASKED).optional(),
  /** Its readers were still blind to each other. Its findings count, and are not for a reviewer to see. */
  isSealed: FLAG,
});

/** The finding as it stood when it was decided on. */
export type DecidedFinding = z.infer<typeof DECIDED>;
const DECIDED = z.object({
  ...CLAIM,
  /** The summaries of other claims about the same lines, which share the fingerprint and were not meant. */
  otherClaims: TEXTS.optional(),
  /** The `claim` of each. Masking may change a summary, and a claim that is raised afresh has another id. */
  otherClaimIds: TEXTS.optional(),
});

const NOTE = {
  kind: z.enum(["accept", "dismiss", "reopen", "waive"]),
  reason: TEXT,
  by: TEXT,
  at: TIME,
  until: TIME.optional(),
};

/** Which of the three it is, is told by its keys. */
export const DECISION = z.union([
  z.strictObject({ ...NOTE, finding: DECIDED, code: MARK }),
  // `contentId` is git's id for what the path held. It is absent if the change deleted it.
  z.strictObject({ ...NOTE, path: TEXT, contentId: HASH.optional() }),
  // It lets a change merge unreviewed. `files` has a digest of what that does to each file, and `waiver` one of those.
  z.strictObject({ ...NOTE, waiver: TEXT, files: z.record(TEXT, TEXT) }),
]);
