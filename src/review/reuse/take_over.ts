// The one way in which a review builds on earlier reading. Each source says what was read, and this spares it.
import { lineCount } from "../../base/range.ts";
import { plural } from "../../base/text.ts";
import type { Draft } from "../../debate/state/draft.ts";
import { isPending, type Place, type Saving, spared, type Unit } from "../../plan/plan.ts";
import { rewriteRange } from "../../plan/units.ts";

/** Whether earlier reading can stand in for the unit. */
export function isSparable(unit: Unit): boolean {
  return isPending(unit) && unit.reason !== "always-full";
}

export function spareReading(draft: Draft, read: readonly Place[], saving: Saving): void {
  rewritePlaces(draft, read, (unit) => isSparable(unit) ? spared(unit, saving) : unit);
}

export interface EditedPlace extends Place {
  /** How many lines went from beside these, which are themselves as they were. */
  removed?: number;
}

/** A page marks all that differs from the base, so it takes words to show what a later push did. */
export function markEdited(draft: Draft, edited: readonly EditedPlace[]): void {
  rewritePlaces(draft, edited, (unit, { removed }) => {
    const next = `the next ${plural(lineCount(unit), "line")}`;
    const about = removed
      ? `removed since the last review: ${plural(removed, "line")} beside ${next}`
      : `edited since the last review: ${next}`;
    return isPending(unit) ? { ...unit, about } : unit;
  });
}

function rewritePlaces<P extends Place>(draft: Draft, all: readonly P[], change: (unit: Unit, place: P) => Unit): void {
  const files = [];
  for (const [path, places] of Map.groupBy(all, ({ path }) => path)) {
    const file = draft.session.plan.files.get(path);
    if (!file) continue;
    let { units } = file;
    for (const place of places) units = rewriteRange(units, place, (unit) => change(unit, place));
    files.push({ ...file, units });
  }
  draft.replan(files);
}
