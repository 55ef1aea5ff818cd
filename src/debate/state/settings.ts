import { BYTES_PER_TOKEN } from "../../base/tokens.ts";
import type { StartOptions } from "./options.ts";
import { EVALUATION_TYPES } from "./debate.ts";
import { type Mode, MODE_ROUNDS, MODES, type Settings } from "./session.ts";

export const DEFAULT_MAX_ROUNDS = 10;
/** Leaves room for line numbers within the default page. */
const DEFAULT_CHUNK_TOKENS = 4_500;

export function ifOn<T extends { enabled?: boolean }>(config: T | undefined): T | undefined {
  return config?.enabled === false ? undefined : config;
}

export function settingsOf(options: StartOptions): Settings {
  const { verificationMode: rules = {}, chunkingConfig } = options;
  const mode = rules.mode ?? "standard";
  const differential = ifOn(options.differentialConfig);
  const cache = ifOn(options.cacheConfig);
  const pipeline = ifOn(options.pipelineConfig);
  return {
    maxRounds: options.maxRounds ?? DEFAULT_MAX_ROUNDS,
    mode,
    minRounds: rules.minRounds ?? MODE_ROUNDS[mode].minRounds,
    stableRounds: rules.stableRoundsRequired ?? MODE_ROUNDS[mode].stableRounds,
    skipCriticForCleanCode: rules.skipCriticForCleanCode ?? true,
    readers: options.readers === 1 ? undefined : options.readers,
    chunking: chunkingOf(chunkingConfig ?? {}),
    listsUnits: ifOn(chunkingConfig) && true,
    differential: differential && {
      maxAffectedDepth: differential.includeAffectedDependencies === false ? 0 : differential.maxAffectedDepth ?? 2,
      skipUnchangedTests: differential.skipUnchangedTests ?? false,
    },
    cache: cache && { ttlSeconds: cache.ttlSeconds ?? 86_400, maxEntries: cache.maxEntries ?? 20_000 },
    pipeline: pipeline && {
      startTier: pipeline.startTier ?? "screen",
      autoEscalate: pipeline.autoEscalate ?? true,
      maxTotalTokens: pipeline.maxTotalTokens ?? 50_000,
      exhaustivePatterns: pipeline.exhaustivePatterns ?? [],
    },
    ...safeguardsOf(options),
    evaluations: evaluationsOf(ifOn(options.llmEvalConfig)),
    dynamicRoles: ifOn(options.dynamicRoleConfig) !== undefined,
  };
}

/** The settings of a project that asks for `minMode`: no weaker mode, and no fewer rounds than that one holds. */
export function atLeast(minMode: Mode | undefined, settings: Settings): Settings {
  if (!minMode || MODES.indexOf(settings.mode) > MODES.indexOf(minMode)) return settings;
  const { minRounds, stableRounds } = MODE_ROUNDS[minMode];
  return {
    ...settings,
    mode: minMode,
    minRounds: Math.max(settings.minRounds, minRounds),
    stableRounds: Math.max(settings.stableRounds, stableRounds),
    maxRounds: settings.mode === minMode ? settings.maxRounds : Math.max(settings.maxRounds, DEFAULT_MAX_ROUNDS),
  };
}

/** Without chunking a file is one unit, and pages cut it wherever they fill. */
function chunkingOf(config: NonNullable<StartOptions["chunkingConfig"]>): Settings["chunking"] {
  if (!ifOn(config)) return { maxLines: Number.MAX_SAFE_INTEGER, maxBytes: Number.MAX_SAFE_INTEGER };
  const maxBytes = (config.maxTokensPerChunk ?? DEFAULT_CHUNK_TOKENS) * BYTES_PER_TOKEN;
  return { maxLines: config.maxChunkSize ?? 300, maxBytes };
}

function safeguardsOf(
  options: StartOptions,
): Pick<Settings, "sampling" | "periodic" | "alwaysFullPatterns" | "minimumConfidence"> {
  const safeguards = ifOn(options.safeguardsConfig ?? {});
  const sampling = safeguards && ifOn(safeguards.sampling ?? {});
  const periodic = safeguards && ifOn(safeguards.periodic ?? {});
  return {
    sampling: sampling && {
      rate: sampling.rate ?? 10,
      minSamples: sampling.minSamples ?? 2,
      strategy: sampling.strategy ?? "RISK_WEIGHTED",
    },
    periodic: periodic && {
      incrementalThreshold: periodic.incrementalThreshold ?? 5,
      maxHoursSinceFull: periodic.maxHoursSinceFull ?? 24,
    },
    alwaysFullPatterns: safeguards?.periodic?.alwaysFullPatterns ?? [],
    minimumConfidence: safeguards ? safeguards.confidence?.minimumAcceptable ?? 0.7 : 0,
  };
}

/** Naming some evaluations asks for those alone; naming none asks for all. */
function evaluationsOf(config: StartOptions["llmEvalConfig"]): Settings["evaluations"] {
  if (!config) return [];
  const { convergenceEval, severityEval, edgeCaseEval, falsePositiveEval } = config;
  const asked = {
    convergence: convergenceEval,
    severity: severityEval,
    edgeCases: edgeCaseEval,
    falsePositive: falsePositiveEval,
  };
  const byDefault = !Object.values(asked).includes(true);
  return EVALUATION_TYPES.filter((type) => asked[type] ?? byDefault);
}
