import * as z from "zod";
import { MAX_PAGE_TOKENS } from "../../base/limits.ts";
import { Refusal } from "../../base/refusal.ts";
import { BYTES_PER_TOKEN, estimateTokens } from "../../base/tokens.ts";
import type { Session } from "../../debate/state/session.ts";
import { bytesOf, coverageOf, isToRead } from "../../plan/plan.ts";
import { changeOptimization, COMPRESSION_MODES } from "../../review/optimization.ts";
import { sessionQuery } from "../frame/session_tool.ts";
import { flag, tool } from "../frame/tool.ts";
import { openWorkspace } from "../../review/open_project.ts";
import { cacheStats } from "../../review/reuse/cache.ts";
import { OUTLINE_SHARE } from "../../review/serve/serve_outlines.ts";
import type { Review } from "../../review/review.ts";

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
      throw new Refusal("NOT_CONFIRMED", {
        problem: "Nothing was cleared, because confirm is false.",
        next: "Call elenchus_clear_cache with confirm true.",
      });
    }
    const { entries } = cacheStats(store);
    store.clearCache();
    return { json: { success: true, entriesCleared: entries } };
  },
});

export const setCompressionMode = tool({
  name: "elenchus_set_compression_mode",
  description: "Shrink later replies. Code and evidence are never cut.",
  effect: "records",
  input: { mode },
  async run({ mode }, { services }) {
    await changeOptimization(services.store, (current) => ({ ...current, compression: { mode } }));
    return { json: { success: true, mode } };
  },
});

export const configureOptimization = tool({
  name: "elenchus_configure_optimization",
  description: "Set reply limits and the page size; let the cache overlook reformatting.",
  effect: "records",
  input: {
    compression: z.object({ mode: mode.optional(), maxArrayItems: size.optional(), maxStringLength: size.optional() })
      .optional(),
    context: z.object({ maxContextTokens: size.optional() }).optional(),
    semanticCache: z.object({ enabled: flag }).optional(),
  },
  async run({ compression, context, semanticCache }, { services }) {
    const config = await changeOptimization(services.store, (current) => ({
      compression: { ...current.compression, ...compression, mode: compression?.mode ?? current.compression.mode },
      context: {
        maxContextTokens: Math.min(MAX_PAGE_TOKENS, context?.maxContextTokens ?? current.context.maxContextTokens),
      },
      semanticCache: { enabled: semanticCache?.enabled ?? current.semanticCache.enabled },
    }));
    return { json: { success: true, config } };
  },
});

export const getOptimizationStats = sessionQuery({
  name: "elenchus_get_optimization_stats",
  description: "Bytes that this session served, against a full review of its target.",
  input: {},
  async run(review) {
    const { session, call } = review;
    const files = [...session.plan.files.values()];
    const fullReviewBytes = await targetBytes(review, session);
    const bytesSaved = Math.max(0, fullReviewBytes - bytesOf(files, isToRead));
    const json = {
      bytesServed: session.bytesServed,
      bytesPlanned: bytesOf(files, isToRead),
      fullReviewBytes,
      bytesSaved,
      savedPercent: fullReviewBytes === 0 ? 0 : Math.round(100 * bytesSaved / fullReviewBytes),
      estimatedTokensServed: estimateTokens(session.bytesServed),
      estimatedTokensSaved: estimateTokens(bytesSaved),
      method: "bytesServed counts the code and outlines sent, with line numbers and repeats. The other bytes are of " +
        `source: the saving is the target less what is planned. Tokens are estimated at ${BYTES_PER_TOKEN} bytes each.`,
      coverage: coverageOf(files),
      config: call.optimization,
    };
    return { json };
  },
});

/** Against a git ref the plan holds only what changed, so the rest is measured on disk. */
async function targetBytes(review: Review, { base, plan, target, project }: Session): Promise<number> {
  if (base?.kind !== "git") return bytesOf(plan.files.values(), () => true);
  const { files } = await review.workspace.walk(target, { ...review.work, exclude: project.exclude });
  return files.reduce((sum, path) => sum + (review.workspace.stat(path)?.size ?? 0), 0);
}

const ASSUMPTIONS = {
  full: { share: 1, why: "all of the code" },
  differential: { share: 0.1, why: "an assumed 10% that changed or uses what changed" },
  cached: { share: 0.1, why: "samples at the default 10%, if nothing changed" },
  screen: { share: OUTLINE_SHARE, why: "outlines at their largest" },
};

export const estimateSavings = tool({
  name: "elenchus_estimate_savings",
  description: "Estimate the tokens saved against sending all the code in every round.",
  effect: "reads",
  input: {
    totalTokens: z.number().min(0),
    expectedRounds: size,
    sessionType: z.string().optional().describe(Object.keys(ASSUMPTIONS).join(", ")),
  },
  run({ totalTokens, expectedRounds, sessionType }) {
    const known = Object.entries(ASSUMPTIONS).find(([type]) => type === sessionType?.toLowerCase());
    const [type, { share, why }] = known ?? ["full", ASSUMPTIONS.full];
    const baselineTokens = totalTokens * expectedRounds;
    const estimatedTokens = Math.ceil(totalTokens * share);
    const json = {
      isEstimate: true,
      sessionType: type,
      baselineTokens,
      estimatedTokens,
      estimatedSavings: baselineTokens - estimatedTokens,
      method: `The baseline sends totalTokens in every round. Elenchus serves, once, ${why}. Briefs and the debate ` +
        "are not counted; elenchus_get_optimization_stats counts a real session.",
    };
    return { json, ignored: sessionType && !known ? ["sessionType"] : [] };
  },
});
