// The one way in which a review builds on earlier ones. Each source says what it offers, and this applies the offers.
import { type Mode, weakestMode } from "../../debate/state/session.ts";
import { isPending, type Place, type Saving, spared, type Unit } from "../../plan/plan.ts";
import { rewriteRange } from "../../plan/units.ts";
import type { Review } from "../review.ts";
import { carryFindings, type EarlierFinding } from "./carry_findings.ts";

/** How thoroughly some code was reviewed. */
export interface Rigour {
  mode: Mode;
  /** False if the code was read and its debate was not finished. */
  debated: boolean;
}

/** What earlier reviews offer to a new one. */
export interface EarlierWork {
  saving: Saving;
  /** Lines of the new plan that they have read. */
  read: Place[];
  /** Of each review whose reading the new one relies on. */
  rigours: Rigour[];
  findings: EarlierFinding[];
}

/** Whether earlier reading can stand in for the unit. */
export function isSparable(unit: Unit): boolean {
  return isPending(unit) && unit.reason !== "always-full";
}

/** Spares what was read, carries the findings in, and makes the review no more rigorous than those it relies on. */
export async function takeOver(review: Review, offers: readonly EarlierWork[]): Promise<void> {
  for (const offer of offers) spareReading(review, offer);
  const rigours = offers.flatMap(({ rigours }) => rigours);
  const inheritedMode = weakestMode(rigours.map(({ mode }) => mode));
  const owesDebate = rigours.some(({ debated }) => !debated) || undefined;
  review.draft.record({ type: "termsSettled", terms: { inheritedMode, owesDebate } });
  await carryFindings(review, offers.flatMap(({ findings }) => findings));
}

function spareReading({ session, draft }: Review, { saving, read }: EarlierWork): void {
  const spare = (unit: Unit) => isSparable(unit) ? spared(unit, saving) : unit;
  const files = [];
  for (const [path, places] of Map.groupBy(read, ({ path }) => path)) {
    const file = session.plan.files.get(path)!;
    let { units } = file;
    for (const place of places) units = rewriteRange(units, place, spare);
    files.push({ ...file, units });
  }
  draft.replan(files);
}
