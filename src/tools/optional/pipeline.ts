import * as z from "zod";
import { TIERS } from "../../plan/plan.ts";
import { closeTier, raiseTier, TIER_COUNTS } from "../../review/actions/change_tier.ts";
import { pipelineReply } from "../../review/replies/pipeline.ts";
import { sessionCommand, sessionQuery } from "../frame/session_tool.ts";
import { text } from "../frame/tool.ts";

export const getPipelineStatus = sessionQuery({
  name: "elenchus_get_pipeline_status",
  description: "The session's tier, escalations, coverage and token budget.",
  input: {},
  run: (review) => ({ json: pipelineReply(review.session) }),
});

export const escalateTier = sessionCommand({
  name: "elenchus_escalate_tier",
  description: "Raise the tier, past the budget if need be. With scope, only for those paths.",
  input: { targetTier: z.enum(TIERS), reason: text, scope: z.array(text).optional() },
  run(review, input) {
    const raised = raiseTier(review.draft, review, input);
    return { json: { success: true, ...raised, ...pipelineReply(review.session) } };
  },
});

export const completeTier = sessionCommand({
  name: "elenchus_complete_tier",
  description: "Close the current tier and move on. The server's counts overrule yours.",
  input: TIER_COUNTS,
  // The same empty call closes one tier after another.
  replays: false,
  run(review, input) {
    const closed = closeTier(review.draft, review, input);
    return { json: { success: true, ...closed, ...pipelineReply(review.session) } };
  },
});
