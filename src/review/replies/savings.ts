// What a session saved against a full review, and what one is expected to.
import { BYTES_PER_TOKEN, estimateTokens } from "../../base/tokens.ts";
import { bytesOf, type Coverage, coverageOf, isToRead } from "../../plan/plan.ts";
import type { Optimization } from "../optimization.ts";
import { OUTLINE_SHARE } from "../serve/serve_outlines.ts";
import type { SessionCode } from "../session_code.ts";

export interface SavingsReply {
  bytesServed: number;
  bytesPlanned: number;
  fullReviewBytes: number;
  bytesSaved: number;
  savedPercent: number;
  estimatedTokensServed: number;
  estimatedTokensSaved: number;
  method: string;
  coverage: Coverage;
  config: Optimization;
}

export interface EstimateReply {
  isEstimate: true;
  sessionType: SessionType;
  baselineTokens: number;
  estimatedTokens: number;
  estimatedSavings: number;
  method: string;
}

const ASSUMPTIONS = {
  full: { share: 1, why: "all of the code" },
  differential: { share: 0.1, why: "an assumed 10% that changed or uses what changed" },
  cached: { share: 0.1, why: "samples at the default 10%, if nothing changed" },
  screen: { share: OUTLINE_SHARE, why: "outlines at their largest" },
};

type SessionType = keyof typeof ASSUMPTIONS;
export const SESSION_TYPES = Object.keys(ASSUMPTIONS) as SessionType[];

export async function savingsReply(code: SessionCode, config: Optimization): Promise<SavingsReply> {
  const { session } = code;
  const files = [...session.plan.files.values()];
  const fullReviewBytes = await targetBytes(code);
  const bytesSaved = Math.max(0, fullReviewBytes - bytesOf(files, isToRead));
  return {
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
    config,
  };
}

/** Against a git ref the plan holds only what changed, so the rest is measured on disk. */
async function targetBytes(code: SessionCode): Promise<number> {
  const { base, plan, target, project } = code.session;
  if (base?.kind !== "git") return bytesOf(plan.files.values(), () => true);
  const { files } = await code.workspace.walk(target, { ...code.work, exclude: project.exclude });
  return files.reduce((sum, path) => sum + (code.workspace.stat(path)?.size ?? 0), 0);
}

export function estimateReply(totalTokens: number, expectedRounds: number, type: SessionType = "full"): EstimateReply {
  const { share, why } = ASSUMPTIONS[type];
  const baselineTokens = totalTokens * expectedRounds;
  const estimatedTokens = Math.ceil(totalTokens * share);
  return {
    isEstimate: true,
    sessionType: type,
    baselineTokens,
    estimatedTokens,
    estimatedSavings: baselineTokens - estimatedTokens,
    method: `The baseline sends totalTokens in every round. Elenchus serves, once, ${why}. Briefs and the debate ` +
      "are not counted; elenchus_get_optimization_stats counts a real session.",
  };
}
