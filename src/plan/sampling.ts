import { posix } from "node:path";
import { hashOf } from "../base/hash.ts";
import { mapUnits, type Plan, type PlannedFile, reopened, type Saving, type Unit } from "./plan.ts";

export const STRATEGIES = ["UNIFORM", "RISK_WEIGHTED", "CHANGE_WEIGHTED", "DEPENDENCY_WEIGHTED"] as const;
export type Strategy = typeof STRATEGIES[number];

export interface Sampling {
  /** Percent of the spared units. */
  rate: number;
  minSamples: number;
  strategy: Strategy;
}

export interface FileFacts {
  dependents: number;
  /** Days since it was last modified. */
  age: number;
}

const MAX_SAMPLES = 10;
const SAMPLED_SAVINGS: readonly (Saving | undefined)[] = ["cache", "baseline", "tier"];

const WEIGHTS: Record<Strategy, (file: PlannedFile, facts: FileFacts) => number> = {
  UNIFORM: () => 1,
  RISK_WEIGHTED: (file) => (0.1 + file.risk) ** 2,
  CHANGE_WEIGHTED: (_, { age }) => 1 / (1 + age),
  DEPENDENCY_WEIGHTED: (_, { dependents }) => (1 + dependents) ** 2,
};

export function isSampleable(unit: Unit): boolean {
  return (unit.state === "cached" || unit.state === "skipped") && SAMPLED_SAVINGS.includes(unit.saving);
}

/** Makes pending a weighted draw of the spared units. The same seed gives the same draw. */
export function drawSamples(
  plan: Plan,
  sampling: Sampling,
  draw: { seed: string; factsOf(path: string): FileFacts },
): PlannedFile[] {
  const candidates = [...plan.files.values()].flatMap((file) =>
    file.units.filter(isSampleable).map((unit) => {
      const chance = (parseInt(hashOf(`${draw.seed}:${file.path}:${unit.startLine}`).slice(0, 8), 16) + 1) / 2 ** 32;
      // Sorting by this key samples without replacement, in proportion to weight.
      return { unit, key: Math.log(chance) / WEIGHTS[sampling.strategy](file, draw.factsOf(file.path)) };
    })
  ).sort((a, b) => b.key - a.key);

  const share = sampling.rate / 100;
  const count = Math.min(MAX_SAMPLES, Math.max(sampling.minSamples, Math.ceil(share * candidates.length)));
  // The rate bounds bytes too, so that a few large units cannot undo the saving.
  let room = share * candidates.reduce((sum, { unit }) => sum + unit.bytes, 0);
  const drawn = new Set<Unit>();
  for (const { unit } of candidates) {
    if (drawn.size >= count) break;
    if (unit.bytes > room && drawn.size >= sampling.minSamples) continue;
    room -= unit.bytes;
    drawn.add(unit);
  }
  return mapUnits(
    plan.files.values(),
    (unit) => drawn.has(unit) ? { ...unit, state: "pending", reason: "sampled" } : unit,
  );
}

/** A flaw in a sample discredits the saving: everywhere if it is severe, else in the sample's folder. */
export function widenAround(plan: Plan, samplePath: string, severe: boolean): PlannedFile[] {
  const near = (file: PlannedFile) => severe || posix.dirname(file.path) === posix.dirname(samplePath);
  return mapUnits([...plan.files.values()].filter(near), (unit) => isSampleable(unit) ? reopened(unit) : unit);
}
