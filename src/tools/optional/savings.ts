import * as z from "zod";
import { Refusal } from "../../base/refusal.ts";
import { openWorkspace } from "../../review/open_project.ts";
import { changeOptimization, COMPRESSION_MODES, readOptimization, withChanges } from "../../review/optimization.ts";
import { estimateReply, savingsReply, SESSION_TYPES } from "../../review/replies/savings.ts";
import { cacheStats } from "../../review/reuse/cache.ts";
import { sessionQuery } from "../frame/session_tool.ts";
import { flag, tool } from "../frame/tool.ts";

const mode = z.enum(COMPRESSION_MODES);
const size = z.number().int().min(1);

export const getCacheStats = tool({
  name: "elenchus_get_cache_stats",
  description: "Cache hits and misses (units) and entries (files), for one project or all.",
  effect: "reads",
  input: { workingDir: z.string().optional() },
  run({ workingDir }, { services }) {
    return { json: cacheStats(services.store, workingDir ? openWorkspace(services, workingDir).root : undefined) };
  },
});

export const clearCache = tool({
  name: "elenchus_clear_cache",
  description: "Empty the cache. Sessions and baselines stay.",
  effect: "deletes",
  input: { confirm: z.boolean() },
  run({ confirm }, { services: { store } }) {
    if (!confirm) {
      const problem = "Nothing was cleared, because confirm is false.";
      throw new Refusal("NOT_CONFIRMED", { problem, next: "Call elenchus_clear_cache with confirm true." });
    }
    const { entries } = cacheStats(store);
    store.clearCache();
    return { json: { success: true, entriesCleared: entries } };
  },
});

export const setCompressionMode = tool({
  name: "elenchus_set_compression_mode",
  description: "Shrink later replies. Code and evidence are never cut.",
  effect: "overwrites",
  input: { mode },
  async run({ mode }, { services }) {
    await changeOptimization(services.store, (current) => ({ ...current, compression: { mode } }));
    return { json: { success: true, mode } };
  },
});

export const configureOptimization = tool({
  name: "elenchus_configure_optimization",
  description: "Set reply limits and the page size; let the cache overlook reformatting.",
  effect: "overwrites",
  input: {
    compression: z.object({ mode: mode.optional(), maxArrayItems: size.optional(), maxStringLength: size.optional() })
      .optional(),
    context: z.object({ maxContextTokens: size.optional() }).optional(),
    semanticCache: z.object({ enabled: flag }).optional(),
  },
  async run(input, { services }) {
    const config = await changeOptimization(services.store, (current) => withChanges(current, input));
    return { json: { success: true, config } };
  },
});

export const getOptimizationStats = sessionQuery({
  name: "elenchus_get_optimization_stats",
  description: "Bytes that this session served, against a full review of its target.",
  input: {},
  run: async (review) => ({ json: await savingsReply(review, readOptimization(review.services.store)) }),
});

export const estimateSavings = tool({
  name: "elenchus_estimate_savings",
  description: "Estimate the tokens saved against sending all the code in every round.",
  effect: "reads",
  input: {
    totalTokens: z.number().min(0),
    expectedRounds: size,
    sessionType: z.string().optional().describe(SESSION_TYPES.join(", ")),
  },
  run({ totalTokens, expectedRounds, sessionType }) {
    const known = SESSION_TYPES.find((type) => type === sessionType?.toLowerCase());
    const json = estimateReply(totalTokens, expectedRounds, known);
    return { json, ignored: sessionType && !known ? ["sessionType"] : [] };
  },
});
