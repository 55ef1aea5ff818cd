import * as z from "zod";
import { Refusal } from "../../base/refusal.ts";
import { listSome } from "../../base/text.ts";
import { estimateTokens } from "../../base/tokens.ts";
import { counts, type Severity } from "../../debate/state/issue.ts";
import { issuesOf, type Session } from "../../debate/state/session.ts";
import { bytesOf, coverageOf, filesWith, isRead, isToRead, type Tier, TIERS } from "../../plan/plan.ts";
import { awaitingOutline, hasUnserved } from "../../plan/tiers.ts";
import { sessionCommand, sessionQuery } from "../frame/session_tool.ts";
import { text } from "../frame/tool.ts";
import { severeFindings } from "../../review/evidence/finding_impact.ts";
import { escalate, sample, scopeMatcher } from "../../review/units/tiers_and_samples.ts";

function requireTier({ plan }: Session): Tier {
  if (plan.tier) return plan.tier;
  throw new Refusal("NO_PIPELINE", {
    problem: "This session has no pipeline: it reads all of its plan.",
    next: "Call elenchus_start_session with pipelineConfig for a review in tiers.",
  });
}

function pipelineView(session: Session): object {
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
  };
}

export const getPipelineStatus = sessionQuery({
  name: "elenchus_get_pipeline_status",
  description: "The session's tier, escalations, coverage and token budget.",
  input: {},
  run: ({ session, onward }) => ({ json: { ...pipelineView(session), ...onward } }),
});

export const escalateTier = sessionCommand({
  name: "elenchus_escalate_tier",
  description: "Raise the tier, past the budget if need be. With scope, only for those paths.",
  input: { targetTier: z.enum(TIERS), reason: text, scope: z.array(text).optional() },
  run(review, { targetTier, reason, scope: written }) {
    const { session } = review;
    const previousTier = requireTier(session);
    if (targetTier === "screen" || TIERS.indexOf(targetTier) < TIERS.indexOf(previousTier)) {
      throw new Refusal("NOT_AN_ESCALATION", {
        problem: `The session is at the ${previousTier} tier, and a tier only goes up.`,
        next: `Call elenchus_escalate_tier with targetTier ${
          previousTier === "screen" ? "focused or " : ""
        }exhaustive.`,
      });
    }
    const scope = written?.length ? written.map((path) => review.workspace.relative(path)) : undefined;
    const unmatched = scope?.filter((entry) => ![...session.plan.files.keys()].some(scopeMatcher([entry]))) ?? [];
    if (unmatched.length > 0) {
      throw new Refusal("FILE_NOT_FOUND", {
        problem: `No file of the plan matches ${listSome(unmatched)}.`,
        next: "Call elenchus_escalate_tier with paths or globs within the target, or with no scope.",
      });
    }
    const filesAdded = escalate(review, targetTier, { reason: review.withoutSecrets(reason), scope, budgeted: false });
    sample(review);
    return { json: { success: true, previousTier, ...pipelineView(session), filesAdded, ...review.onward } };
  },
});

const claimed = z.number().optional();
const CLAIMS = {
  filesVerified: claimed,
  issuesFound: claimed,
  criticalIssues: claimed,
  highIssues: claimed,
  tokensUsed: claimed,
  timeMs: claimed,
};

export const completeTier = sessionCommand({
  name: "elenchus_complete_tier",
  description: "Close the current tier and move on. The server's counts overrule yours.",
  input: CLAIMS,
  // The same empty call closes one tier after another.
  replays: false,
  run(review, input) {
    const { session } = review;
    const tier = requireTier(session);
    if (hasUnserved(session.plan)) {
      throw new Refusal("TIER_UNREAD", {
        problem: `The ${tier} tier has not all been served.`,
        next: review.onward.next,
      });
    }
    const counted = countsOf(session, review.draft.at);
    const overruled = Object.keys(counted).filter((key) => {
      const claim = input[key as keyof typeof counted];
      return claim !== undefined && claim !== counted[key as keyof typeof counted];
    });
    const [severe] = session.settings.pipeline?.autoEscalate ? severeFindings(review) : [];
    if (tier === "screen") escalate(review, "focused", { reason: "The screen is complete.", budgeted: true });
    else if (tier === "focused" && severe) {
      escalate(review, "exhaustive", { reason: `${severe.id} is ${severe.severity}.`, budgeted: true });
    }
    sample(review);
    const json = {
      success: true,
      completedTier: tier,
      counted,
      overruled,
      ...pipelineView(session),
      ...review.onward,
    };
    return { json };
  },
});

function countsOf(session: Session, now: string): Record<keyof typeof CLAIMS, number> {
  const open = issuesOf(session).filter(counts);
  const graded = (severity: Severity) => open.filter((issue) => issue.severity === severity).length;
  return {
    filesVerified: filesWith(session.plan, isRead).length,
    issuesFound: open.length,
    criticalIssues: graded("CRITICAL"),
    highIssues: graded("HIGH"),
    tokensUsed: estimateTokens(session.bytesServed),
    timeMs: Date.parse(now) - Date.parse(session.createdAt),
  };
}
