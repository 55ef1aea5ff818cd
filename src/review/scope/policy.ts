import { isAtLeast } from "../../debate/state/issue.ts";
import { MODES } from "../../debate/state/session.ts";
import type { Policy } from "../../debate/views/gate_view.ts";

/** Where flags, the team's settings and a folder's all speak, the strictest wins. */
export function strictest(policies: readonly Partial<Policy>[]): Partial<Policy> {
  const severities = policies.flatMap(({ failOn }) => failOn ?? []);
  const readers = Math.max(1, ...policies.map(({ readers = 1 }) => readers));
  return {
    failOn: severities.find((one) => severities.every((other) => isAtLeast(other, one))),
    minMode: MODES.findLast((mode) => policies.some(({ minMode }) => minMode === mode)),
    minTier: policies.find(({ minTier }) => minTier)?.minTier,
    strict: policies.some(({ strict }) => strict) || undefined,
    readers: readers > 1 ? readers : undefined,
  };
}

/** A folder can only tighten what applies around it, be that the default. */
export function policyOf(chosen: readonly Partial<Policy>[], ofFolders: readonly Partial<Policy>[] = []): Policy {
  const { failOn = "HIGH", minMode = "fast-track", minTier = "exhaustive", strict, readers } = strictest(chosen);
  const tightened = strictest([{ failOn, minMode, strict, readers }, ...ofFolders]);
  return {
    failOn: tightened.failOn!,
    minMode: tightened.minMode!,
    minTier,
    strict: tightened.strict === true,
    ...tightened.readers && { readers: tightened.readers },
  };
}
