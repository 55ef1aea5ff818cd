// What a fetched record must look like. A signature says who wrote it, and not that it is safe to use.
import * as z from "zod";
import { MODES, SEVERITIES } from "../base/grades.ts";
import { CATEGORIES, ROLES } from "../debate/state/issue.ts";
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
const TOKENS = z.object({
  tokens: z.array(TOKEN).min(1),
  linkAfter: TEXT,
  bound: z.record(TEXT, TEXTS),
  setting: SETTING,
  twins: z.array(SETTING),
  syntaxErrors: COUNT,
}).refine(({ tokens, bound }) => tokens.every(({ scope }) => scope === undefined || scope in bound));

const MARK = z.object({
  citation: z.object({
    ...LINES,
    path: TEXT,
    hash: HASH,
    code: TEXTS,
    digest: TEXT,
    base: FLAG,
    note: TEXT.optional(),
  }),
  tokens: TOKENS.optional(),
  isBlind: FLAG,
  words: TEXTS.optional(),
  twinFiles: TEXTS.optional(),
});

const CLOSURE = z.object({
  kind: z.enum(["dismissed", "withdrawn", "resolved", "lowered", "minor", "handed-on"]),
  at: TIME,
  severity: z.object({ from: SEVERITY, to: SEVERITY }).optional(),
  heirs: TEXTS.optional(),
  isAfterRewrite: FLAG,
  grounds: z.array(
    z.object({
      code: MARK,
      must: z.enum(["present", "guard", "call-guard", "absent", "unchanged"]),
      depth: z.number().optional(),
    }),
  ),
});

const CLAIM = { fingerprint: TEXT, category: z.enum(CATEGORIES), severity: SEVERITY, summary: TEXT };
const QUESTION = { text: TEXT, rulesFile: TEXT.optional() };

const FINDING = z.object({
  ...CLAIM,
  claim: TEXT,
  id: TEXT,
  status: z.enum(["RAISED", "CHALLENGED", "CONFIRMED", "DISMISSED", "MERGED", "SPLIT", "RESOLVED"]),
  raisedBy: z.enum(ROLES),
  raisedAt: TIME,
  confirmedAt: TIME.optional(),
  isHeld: z.boolean(),
  code: MARK,
  question: z.object(QUESTION).optional(),
  scope: TEXTS,
  preExisting: z.object({ code: MARK.optional() }).optional(),
  closures: z.array(CLOSURE),
  lapsed: TEXTS.optional(),
});

const FILE = z.object({
  hash: HASH,
  lines: COUNT,
  read: z.array(z.tuple([COUNT, COUNT])),
  extent: z.enum(["all", "all-that-can-be-served", "part"]).optional(),
  change: z.object({
    baseHash: HASH.optional(),
    from: TEXT.optional(),
    note: TEXT.optional(),
    hunks: z.array(z.tuple([COUNT, COUNT, COUNT, COUNT])),
    edits: z.array(COUNT),
    words: z.array(COUNT).optional(),
  }).optional(),
  imprint: z.object({
    read: z.array(z.object({ startLine: COUNT, endLine: COUNT, first: COUNT, seal: TEXT })),
    edits: TEXTS.optional(),
    shape: TEXT.optional(),
    names: z.array(COUNT).optional(),
  }).optional(),
});

export const REVIEW = z.object({
  id: TEXT,
  startedAt: TIME,
  at: TIME,
  target: TEXT,
  commit: HASH.optional(),
  base: HASH.optional(),
  ending: z.object({
    verdict: z.enum(["PASS", "CONDITIONAL", "FAIL"]),
    blockers: z.array(z.object({ code: TEXT, message: TEXT })),
  }).optional(),
  mode: z.enum(MODES),
  modeNote: TEXT.optional(),
  tier: z.enum(TIERS),
  readers: z.int().min(1).max(3).optional(),
  requirements: TEXT,
  rules: z.record(TEXT, z.array(COUNT)),
  unrecorded: TEXTS.optional(),
  vouchers: TEXTS.optional(),
  files: z.record(TEXT, FILE),
  uses: z.array(COUNT).optional(),
  unread: z.array(z.object({ path: TEXT, reason: TEXT })),
  findings: z.array(FINDING),
  isSealed: FLAG,
  affectedOmitted: z.int().min(0).optional(),
  questions: z.array(z.object({ ...QUESTION, id: TEXT, answer: TEXT.optional(), code: MARK.optional() })).optional(),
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
  z.strictObject({ ...NOTE, finding: z.object({ ...CLAIM, otherClaims: TEXTS.optional() }), code: MARK }),
  z.strictObject({ ...NOTE, path: TEXT, contentId: HASH.optional() }),
  z.strictObject({ ...NOTE, waiver: TEXT, files: z.record(TEXT, TEXT) }),
]);
