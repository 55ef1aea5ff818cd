// The one way in which a review builds on earlier reading. Each source says what it offers, and this applies the offers.
import { lineCount } from "../../base/range.ts";
import { plural } from "../../base/text.ts";
import type { Draft } from "../../debate/state/draft.ts";
import { type Mode, type Terms, weakestMode } from "../../debate/state/session.ts";
import { isPending, type Place, type Saving, spared, type Unit } from "../../plan/plan.ts";
import { rewriteRange } from "../../plan/units.ts";

/** How thoroughly some code was reviewed. */
export interface Rigour {
  mode: Mode;
  /** False if the code was read and its debate was not finished. */
  debated: boolean;
}

/** Reading that the ledger has found to hold. */
export interface EarlierWork {
  saving: Saving;
  /** Lines of the new plan. */
  read: Place[];
  /** Of each review whose reading the new one relies on. */
  rigours: Rigour[];
}

/** Whether earlier reading can stand in for the unit. */
export function isSparable(unit: Unit): boolean {
  return isPending(unit) && unit.reason !== "always-full";
}

/** The terms that make a review no more rigorous than those it relies on. */
export function rigourOfAll(offers: readonly EarlierWork[]): Pick<Terms, "inheritedMode" | "owesDebate"> {
  const rigours = offers.flatMap(({ rigours }) => rigours);
  return {
    inheritedMode: weakestMode(rigours.map(({ mode }) => mode)),
    owesDebate: rigours.some(({ debated }) => !debated) || undefined,
  };
}

export function spareReading(draft: Draft, { saving, read }: EarlierWork): void {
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
