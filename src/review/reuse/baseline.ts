// What a saved baseline offers to a review.
import { isWithin } from "../../base/is_within.ts";
import { type Demand, holding, shortfallsOf } from "../../ledger/reading.ts";
import type { Ledger } from "../ledger/open_ledger.ts";
import { type Baseline, baselineEntry } from "../saved_baseline.ts";
import type { EarlierFinding } from "./carry_findings.ts";

/** Why the baseline's reading of these files does not hold. A review that the ledger has forgotten is taken on trust. */
export async function whyBaselineLapsed(
  baseline: Baseline,
  paths: readonly string[],
  ledger: Ledger,
  demandOn: (path: string) => Demand,
): Promise<string | undefined> {
  const versions = paths.flatMap((path) => {
    const entry = baselineEntry(baseline, path);
    return entry ? [{ path, ...entry }] : [];
  });
  const readings = await ledger.readingsOfVersions(versions);
  for (const { path, sessionId } of versions) {
    const reader = readings.find(({ id }) => id === sessionId);
    if (!reader || holding(readings, path, demandOn(path)).length > 0) continue;
    return shortfallsOf(reader, demandOn(path))[0]?.message ??
      `A review has doubted the baseline's reading of ${path}.`;
  }
}

/** Those whose session was deleted by hand. The ledger has the others. */
export function findingsOnlyIn(baseline: Baseline, target: string, ledger: Ledger): EarlierFinding[] {
  return baseline.findings.filter((found) =>
    !ledger.rowOf(found.sessionId) && (isWithin(found.issue.citation.path, target) || isWithin(found.target, target))
  );
}
