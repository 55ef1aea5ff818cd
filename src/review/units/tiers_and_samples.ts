import type { Draft } from "../../debate/state/draft.ts";
import type { Tier } from "../../plan/plan.ts";
import { isWithin } from "../../base/is_within.ts";
import { drawSamples, isSampleable } from "../../plan/sampling.ts";
import { openTier } from "../../plan/tiers.ts";
import { globMatcher } from "../../base/glob.ts";
import type { SessionCode } from "../session_code.ts";

const DAY_MS = 86_400_000;

/** Opens a tier for the whole plan, or for the paths and globs of `scope`. Returns the files that it brought in. */
export function escalate(
  draft: Draft,
  tier: Tier,
  { reason, scope, budgeted }: { reason?: string; scope?: string[]; budgeted: boolean },
): string[] {
  const { session } = draft;
  const { maxTotalTokens, exhaustivePatterns } = session.settings.pipeline!;
  const opened = openTier(session.plan, tier, {
    maxTotalTokens: budgeted ? maxTotalTokens : undefined,
    isExhaustive: globMatcher(exhaustivePatterns),
    inScope: scope ? scopeMatcher(scope) : () => true,
  });
  draft.record({ type: "tierSet", tier, reason, scope });
  draft.replan(opened);
  return opened.filter((file) => file.units.some(({ state }) => state === "pending")).map(({ path }) => path);
}

export function scopeMatcher(scope: readonly string[]): (path: string) => boolean {
  const matches = globMatcher(scope);
  return (path) => matches(path) || scope.some((folder) => isWithin(path, folder));
}

/** Draws the session's samples, once. The screen tier serves no code, and a git ref is scope that the user chose. */
export function sample(draft: Draft, code: Pick<SessionCode, "workspace">): void {
  const { id, plan, base, settings: { sampling } } = draft.session;
  const files = [...plan.files.values()];
  if (!sampling || base?.kind === "git" || plan.tier === "screen") return;
  if (files.some((file) => file.units.some(({ reason }) => reason === "sampled"))) return;
  if (!files.some((file) => file.units.some(isSampleable))) return;
  const ageOf = (path: string) => Math.max(0, Date.now() - (code.workspace.stat(path)?.mtimeMs ?? 0)) / DAY_MS;
  const factsOf = (path: string) => ({
    dependents: plan.files.get(path)?.dependents ?? 0,
    age: sampling.strategy === "CHANGE_WEIGHTED" ? ageOf(path) : 0,
  });
  draft.replan(drawSamples(plan, sampling, { seed: id, factsOf }));
}
