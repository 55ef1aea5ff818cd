// What a saved baseline offers to a review.
import type { Session } from "../../debate/state/session.ts";
import { isWithin } from "../../base/is_within.ts";
import { type Baseline, baselineEntry } from "../scope/saved_baseline.ts";
import type { EarlierWork } from "./take_over.ts";

/**
 * The baseline is the review's base, so what it read is outside the change and is not pending to begin with. A full
 * review that has fallen due has no base: it relies on none of that reading, and still takes over the findings.
 */
export function workInBaseline({ base, target, plan }: Session, baseline: Baseline): EarlierWork {
  const reliedOn = base ? [...plan.files.keys()] : [];
  return {
    saving: "baseline",
    read: [],
    rigours: reliedOn.flatMap((path) => baselineEntry(baseline, path) ?? []),
    findings: baseline.findings.filter((found) =>
      isWithin(found.issue.citation.path, target) || isWithin(found.target, target)
    ),
  };
}
