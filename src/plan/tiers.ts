import { BYTES_PER_TOKEN } from "../base/tokens.ts";
import { riskiestFirst } from "./order.ts";
import {
  bytesOf,
  filesWith,
  isPending,
  isToRead,
  mapUnits,
  type Plan,
  type PlannedFile,
  reopened,
  spared,
  type Tier,
  TIERS,
  type Unit,
} from "./plan.ts";
import { RISKY } from "./risk.ts";

export interface TierRules {
  /** Absent when the caller has chosen to pay for the tier. */
  maxTotalTokens?: number;
  /** Files that the focused tier reads whole. */
  isExhaustive(path: string): boolean;
  /** Files that the tier applies to. */
  inScope(path: string): boolean;
}

export function tierAfter(tier: Tier): Tier | undefined {
  return TIERS[TIERS.indexOf(tier) + 1];
}

/** Sets aside all that a pipeline may leave out. `openTier` then brings back what its tier reads. */
export function closeTiers(plan: Plan): PlannedFile[] {
  const closes = (unit: Unit) => isPending(unit) && unit.reason !== "always-full";
  return mapUnits(plan.files.values(), (unit) => closes(unit) ? spared(unit, "tier") : unit);
}

function isSetAside(unit: Unit): boolean {
  return unit.state === "skipped" && (unit.saving === "tier" || unit.saving === "budget");
}

/** Makes pending the units that the tier reads, riskiest first, while the budget lasts. */
export function openTier(plan: Plan, tier: Tier, rules: TierRules): PlannedFile[] {
  if (tier === "screen") return [];
  const files = riskiestFirst(plan.files.values()).filter((file) => rules.inScope(file.path));
  const wanted = tier === "exhaustive" ? () => true : focusOf(files, rules);
  let budget = (rules.maxTotalTokens ?? Infinity) * BYTES_PER_TOKEN - bytesOf(plan.files.values(), isToRead);
  return mapUnits(files, (unit, file) => {
    if (!isSetAside(unit) || !wanted(unit, file)) return unit;
    if (unit.bytes > budget) return spared(unit, "budget");
    budget -= unit.bytes;
    return reopened(unit);
  });
}

/** Units that changed or have leads, and risky files that have none. Where nothing stands out, the riskiest file. */
function focusOf(files: readonly PlannedFile[], rules: TierRules): (unit: Unit, file: PlannedFile) => boolean {
  const isRisky = (unit: Unit, file: PlannedFile) =>
    unit.leads !== undefined || unit.reason === "changed" || rules.isExhaustive(file.path) ||
    (file.risk >= RISKY && file.units.every(({ leads }) => leads === undefined));
  if (files.some((file) => file.units.some((unit) => isSetAside(unit) && isRisky(unit, file)))) return isRisky;
  const riskiest = files.find((file) => file.units.some(isSetAside));
  return (_, file) => file === riskiest;
}

/** Files whose outline the screen tier has yet to serve. */
export function awaitingOutline(plan: Plan): PlannedFile[] {
  if (plan.tier !== "screen") return [];
  return [...plan.files.values()].filter((file) => !file.outlined && file.units.some(isSetAside));
}

/** Whether `get_context` has anything left to serve: code, or in the screen tier outlines. */
export function hasUnserved(plan: Plan): boolean {
  return filesWith(plan, isPending).length > 0 || awaitingOutline(plan).length > 0;
}
