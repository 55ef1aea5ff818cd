// Which lines of a planned file an earlier review has read just as they are now.
import { lineCount, type LineRange, linesOf, mergeRanges, overlaps, shifted } from "../../base/range.ts";
import type { Session } from "../../debate/state/session.ts";
import { aroundSites } from "../../plan/enclosing.ts";
import { addedBy, followRange, type Hunk, hunksBetween, removedBy, siteOf } from "../../plan/hunks.ts";
import { currentUnits, isRead, isRemoval, type PlannedFile } from "../../plan/plan.ts";
import { without } from "../../plan/units.ts";
import type { Review, Version } from "../review.ts";
import { hunksSince, textOf } from "../units/plan_files.ts";
import { isSparable } from "./take_over.ts";

/** A file in a review: its plan, its lines, and its lines at that review's base. */
interface Side {
  file: PlannedFile;
  lines: readonly string[];
  baseLines: readonly string[];
}

/** How a file has changed since an earlier review. */
export interface EditsSince {
  before: Version;
  hunks: Hunk[];
  /** Those of `hunks` that did not come with a new base. */
  ownHunks: Hunk[];
}

/** Undefined if the earlier review's copy is lost. */
export function editsSince(review: Review, path: string, earlier: Session): EditsSince | undefined {
  const then = earlier.plan.files.get(path)!;
  const source = review.source(path);
  const before = then.lines === 0 ? { hash: then.hash, lines: [] } : review.copyOf(then.hash, earlier.id);
  if (!before) return undefined;
  if (source?.hash === then.hash) return { before, hunks: [], ownHunks: [] };
  const lines = source?.lines ?? [];
  const hunks = source ? hunksSince(before, source) : hunksBetween(before.lines, []);
  if (review.session.base?.kind !== "git") return { before, hunks, ownHunks: hunks };

  const now = review.session.plan.files.get(path);
  const baseThen = baseLinesOf(review, then, before.lines, earlier.id);
  const baseNow = now ? baseLinesOf(review, now, lines) : lines;
  const ofBase = new Set(hunksBetween(baseThen, baseNow).map((hunk) => wordingOf(hunk, baseThen, baseNow)));
  return { before, hunks, ownHunks: hunks.filter((hunk) => !ofBase.has(wordingOf(hunk, before.lines, lines))) };
}

function baseLinesOf(
  review: Review,
  { change }: PlannedFile,
  lines: readonly string[],
  sessionId?: string,
): readonly string[] {
  return change ? review.copyOf(change.baseHash, sessionId)?.lines ?? [] : lines;
}

function wordingOf(hunk: Hunk, before: readonly string[], after: readonly string[]): string {
  return JSON.stringify([linesOf(before, removedBy(hunk)), linesOf(after, addedBy(hunk))]);
}

/** The pending lines of `file` that `earlier` read, less the definitions in which anything is new to it. */
export async function seenBefore(
  review: Review,
  file: PlannedFile,
  earlier: Session,
  edits: EditsSince,
): Promise<LineRange[]> {
  const source = review.source(file.path);
  const lines = source?.lines ?? [];
  const thenFile = earlier.plan.files.get(file.path)!;
  if (thenFile.change?.note !== file.change?.note) return [];
  const now: Side = { file, lines, baseLines: baseLinesOf(review, file, lines) };
  const then: Side = {
    file: thenFile,
    lines: edits.before.lines,
    baseLines: baseLinesOf(review, thenFile, edits.before.lines, earlier.id),
  };

  const pending = currentUnits(file).filter(isSparable);
  const news = [...edits.hunks, ...unseenHunks(now, then, earlier)]
    .map((hunk) => siteOf(hunk, file.lines))
    .filter((site) => pending.some((unit) => overlaps(unit, site)));
  const aroundNews = news.length > 0 ? aroundSites(await textOf(review, file.path, source!), news) : [];
  const read = mergeRanges(currentUnits(thenFile).filter(isRead))
    .map((range) => followRange(edits.hunks, range))
    .filter((range) => lineCount(range) > 0);
  const toRead = [...without(pending, read), ...aroundNews];
  return [...without(pending, toRead), ...seenRemovals(now, then)];
}

/** The same text can be another change: against a new base, it may add or remove lines that it did not before. */
function unseenHunks(now: Side, then: Side, earlier: Session): Hunk[] {
  const hunks = now.file.change?.hunks ?? [];
  if (now.file.change?.baseHash === then.file.change?.baseHash && then.file.change) return [];
  const hunksThen = then.file.change?.hunks ?? [];
  // A review with no base reads every line as if it were new.
  const added = new Tally(earlier.base ? hunksThen.flatMap((hunk) => linesOf(then.lines, addedBy(hunk))) : then.lines);
  const removed = new Tally(hunksThen.flatMap((hunk) => linesOf(then.baseLines, removedBy(hunk))));
  return hunks.flatMap((hunk) => {
    const unseen: Hunk[] = [];
    if (!removed.takeAll(linesOf(now.baseLines, removedBy(hunk)))) unseen.push({ ...hunk, newCount: 0 });
    for (let line = hunk.newStart; line < hunk.newStart + hunk.newCount; line++) {
      if (!added.takeAll([now.lines[line - 1]])) unseen.push({ ...hunk, newStart: line, newCount: 1 });
    }
    return unseen;
  });
}

/** Removed code that has units of its own is seen if the same lines were served as removed. */
function seenRemovals(now: Side, then: Side): LineRange[] {
  const textOfUnit = (unit: LineRange, { file, baseLines }: Side) => linesOf(baseLines, shifted(unit, -file.lines));
  const readThen = then.file.units.filter((unit) => isRemoval(unit, then.file) && isRead(unit));
  const served = new Tally(readThen.flatMap((unit) => textOfUnit(unit, then)));
  return now.file.units.filter((unit) => isRemoval(unit, now.file) && served.takeAll(textOfUnit(unit, now)));
}

/** Lines, each of which can be accounted for once. */
class Tally {
  readonly #left = new Map<string, number>();

  constructor(lines: readonly string[]) {
    for (const line of lines) this.#left.set(line, (this.#left.get(line) ?? 0) + 1);
  }

  /** Whether all were there. Two diffs of one change may differ in the blank lines and brackets that they pair. */
  takeAll(lines: readonly string[]): boolean {
    let hasAll = true;
    for (const line of lines.filter((line) => /[^\s(){}[\];,]/.test(line))) {
      const left = this.#left.get(line) ?? 0;
      this.#left.set(line, left - 1);
      if (left <= 0) hasAll = false;
    }
    return hasAll;
  }
}
