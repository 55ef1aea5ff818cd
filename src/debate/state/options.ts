// The options of `start_session`. Their schema is also their type.
import * as z from "zod";
import { count, flag, text } from "../../base/fields.ts";
import { MAX_DESCRIPTION_CHARS, MAX_QUESTION_CHARS, MAX_QUESTIONS, MAX_READERS } from "../../base/limits.ts";
import { TIERS } from "../../plan/plan.ts";
import { STRATEGIES } from "../../plan/sampling.ts";
import { MODES } from "./session.ts";
import { DEFAULT_MAX_ROUNDS } from "./settings.ts";

export const rounds = z.number().int().min(1).max(1_000);
const amount = z.number().min(0).optional();
const positive = z.number().int().min(1).optional();
const globs = z.array(text).optional();
/** A config that is given is on, unless it says otherwise. */
const config = <Fields extends z.ZodRawShape>(fields: Fields) => z.object({ enabled: flag, ...fields }).optional();

export const reader = z.number().int().min(1).max(MAX_READERS).optional();

export const START_OPTIONS = {
  criteria: z.array(z.string().max(MAX_QUESTION_CHARS)).max(MAX_QUESTIONS).optional()
    .describe("What the change must do, in the ticket's words"),
  description: z.string().max(MAX_DESCRIPTION_CHARS).optional().describe("The pull request's text"),
  readers: reader.describe("Verifiers that each read all of it"),
  maxRounds: rounds.default(DEFAULT_MAX_ROUNDS),
  verificationMode: z.object({
    mode: z.enum([...MODES].reverse()).optional(),
    skipCriticForCleanCode: flag,
    minRounds: rounds.optional(),
    stableRoundsRequired: count.optional(),
  }).optional(),
  differentialConfig: config({
    baseRef: text.optional().describe("A git ref, auto or last-verified"),
    resume: flag.describe("Serve only what earlier reviews did not read"),
    includeAffectedDependencies: flag,
    maxAffectedDepth: count.optional(),
    skipUnchangedTests: flag,
    fallbackToFullIfNoBaseline: flag,
  }),
  chunkingConfig: config({ maxChunkSize: positive, maxTokensPerChunk: positive }),
  cacheConfig: config({ ttlSeconds: amount, maxEntries: count.optional() }),
  pipelineConfig: config({
    startTier: z.enum(TIERS).optional(),
    autoEscalate: flag,
    maxTotalTokens: positive,
    exhaustivePatterns: globs,
  }),
  safeguardsConfig: config({
    sampling: config({
      rate: z.number().min(0).max(100).optional(),
      minSamples: count.optional(),
      strategy: z.enum(STRATEGIES).optional(),
    }),
    periodic: config({
      incrementalThreshold: count.optional(),
      maxHoursSinceFull: amount,
      alwaysFullPatterns: globs,
    }),
    confidence: z.object({ minimumAcceptable: z.number().min(0).max(1).optional() }).optional(),
  }),
  llmEvalConfig: config({ convergenceEval: flag, severityEval: flag, edgeCaseEval: flag, falsePositiveEval: flag }),
  dynamicRoleConfig: config({}),
};

export type StartOptions = z.input<z.ZodObject<typeof START_OPTIONS>>;
