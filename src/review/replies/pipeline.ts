// Where a review in tiers stands.
import { estimateTokens } from "../../base/tokens.ts";
import { type Next, nextOf } from "../../debate/progress/next.ts";
import type { Session } from "../../debate/state/session.ts";
import { bytesOf, type Coverage, coverageOf, filesWith, isToRead, type Tier } from "../../plan/plan.ts";
import { awaitingOutline } from "../../plan/tiers.ts";

export interface PipelineReply extends Next {
  enabled: boolean;
  currentTier: Tier;
  autoEscalate?: boolean;
  escalations: Session["escalations"];
  coverage: Coverage;
  outlinesPending: number;
  budget?: {
    maxTotalTokens: number;
    estimatedTokensPlanned: number;
    estimatedTokensServed: number;
    filesOverBudget: string[];
  };
}

export function pipelineReply(session: Session): PipelineReply {
  const { plan, settings: { pipeline }, escalations } = session;
  const files = [...plan.files.values()];
  return {
    enabled: pipeline !== undefined,
    currentTier: plan.tier ?? "exhaustive",
    autoEscalate: pipeline?.autoEscalate,
    escalations,
    coverage: coverageOf(files),
    outlinesPending: awaitingOutline(plan).length,
    budget: pipeline && {
      maxTotalTokens: pipeline.maxTotalTokens,
      estimatedTokensPlanned: estimateTokens(bytesOf(files, isToRead)),
      estimatedTokensServed: estimateTokens(session.bytesServed),
      filesOverBudget: filesWith(plan, ({ saving }) => saving === "budget").map(({ path }) => path),
    },
    ...nextOf(session),
  };
}
