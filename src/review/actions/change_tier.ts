// The two ways in which a client moves a review to another tier.
import * as z from "zod";
import { Refusal } from "../../base/refusal.ts";
import { listSome } from "../../base/text.ts";
import { estimateTokens } from "../../base/tokens.ts";
import { nextOf } from "../../debate/progress/next.ts";
import type { Draft } from "../../debate/state/draft.ts";
import { counts, type Severity } from "../../debate/state/issue.ts";
import { issuesOf, type Session } from "../../debate/state/session.ts";
import { filesWith, isRead, type Tier, TIERS } from "../../plan/plan.ts";
import { hasUnserved } from "../../plan/tiers.ts";
import { severeFindings } from "../evidence/after_findings.ts";
import type { SessionCode } from "../session_code.ts";
import { escalate, sample, scopeMatcher } from "../units/tiers_and_samples.ts";

export interface RaisedTier {
  previousTier: Tier;
  filesAdded: string[];
}

const figure = z.number().optional();
export const TIER_COUNTS = {
  filesVerified: figure,
  issuesFound: figure,
  criticalIssues: figure,
  highIssues: figure,
  tokensUsed: figure,
  timeMs: figure,
};
type TierCounts = Record<keyof typeof TIER_COUNTS, number>;

export interface ClosedTier {
  completedTier: Tier;
  counted: TierCounts;
  /** The client's counts that differ from the server's. */
  overruled: string[];
}

export function raiseTier(
  draft: Draft,
  code: SessionCode,
  { targetTier, reason, scope: written }: { targetTier: Tier; reason: string; scope?: string[] },
): RaisedTier {
  const { session } = draft;
  const previousTier = requireTier(session);
  if (targetTier === "screen" || TIERS.indexOf(targetTier) < TIERS.indexOf(previousTier)) {
    const higher = previousTier === "screen" ? "focused or exhaustive" : "exhaustive";
    throw new Refusal("NOT_AN_ESCALATION", {
      problem: `The session is at the ${previousTier} tier, and a tier only goes up.`,
      next: `Call elenchus_escalate_tier with targetTier ${higher}.`,
    });
  }
  const scope = written?.length ? written.map((path) => code.workspace.relative(path)) : undefined;
  const unmatched = scope?.filter((entry) => ![...session.plan.files.keys()].some(scopeMatcher([entry]))) ?? [];
  if (unmatched.length > 0) {
    throw new Refusal("FILE_NOT_FOUND", {
      problem: `No file of the plan matches ${listSome(unmatched)}.`,
      next: "Call elenchus_escalate_tier with paths or globs within the target, or with no scope.",
    });
  }
  const filesAdded = escalate(draft, targetTier, { reason: code.withoutSecrets(reason), scope, budgeted: false });
  sample(draft, code);
  return { previousTier, filesAdded };
}

export function closeTier(draft: Draft, code: SessionCode, claimed: Partial<TierCounts>): ClosedTier {
  const { session } = draft;
  const tier = requireTier(session);
  if (hasUnserved(session.plan)) {
    throw new Refusal("TIER_UNREAD", {
      problem: `The ${tier} tier has not all been served.`,
      next: nextOf(code.session).next,
    });
  }
  const counted = countsOf(session, draft.at);
  const keys = Object.keys(counted) as (keyof TierCounts)[];
  const overruled = keys.filter((key) => claimed[key] !== undefined && claimed[key] !== counted[key]);
  const [severe] = session.settings.pipeline?.autoEscalate ? severeFindings(session) : [];
  if (tier === "screen") escalate(draft, "focused", { reason: "The screen is complete.", budgeted: true });
  else if (tier === "focused" && severe) {
    escalate(draft, "exhaustive", { reason: `${severe.id} is ${severe.severity}.`, budgeted: true });
  }
  sample(draft, code);
  return { completedTier: tier, counted, overruled };
}

function requireTier({ plan }: Session): Tier {
  if (plan.tier) return plan.tier;
  throw new Refusal("NO_PIPELINE", {
    problem: "This session has no pipeline: it reads all of its plan.",
    next: "Call elenchus_start_session with pipelineConfig for a review in tiers.",
  });
}

function countsOf(session: Session, now: string): TierCounts {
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
