import { diffArrays } from "diff";
import { type LineRange, overlaps } from "../base/range.ts";

/** `oldCount` lines from `oldStart` became `newCount` lines from `newStart`. An empty side starts at the next line. */
export interface Hunk {
  oldStart: number;
  oldCount: number;
  newStart: number;
  newCount: number;
}

/** The search is quadratic in the number of edits, so past this many a differing stretch is one hunk. */
const MAX_EDITS = 1_000;

/**
 * Lines that occur once in each version are paired first. Left to itself, the shortest edit script pairs braces and
 * repeated statements of unrelated functions, and a finding would follow the wrong ones.
 */
export function hunksBetween(before: readonly string[], after: readonly string[]): Hunk[] {
  let [oldFrom, newFrom] = [0, 0];
  return [...anchorsOf(before, after), [before.length, after.length]].flatMap(([oldAt, newAt]) => {
    const hunks = hunksOfGap(before.slice(oldFrom, oldAt), after.slice(newFrom, newAt), oldFrom + 1, newFrom + 1);
    [oldFrom, newFrom] = [oldAt + 1, newAt + 1];
    return hunks;
  });
}

/** The longest run, in order on both sides, of lines that are unique on both. */
function anchorsOf(before: readonly string[], after: readonly string[]): number[][] {
  const uniquePlaces = (lines: readonly string[]) => {
    const places = new Map<string, number>();
    lines.forEach((line, index) => places.set(line, places.has(line) ? -1 : index));
    return places;
  };
  const newPlaces = uniquePlaces(after);
  type Link = { pair: number[]; previous?: Link };
  const tails: Link[] = [];
  for (const [line, oldAt] of uniquePlaces(before)) {
    const newAt = newPlaces.get(line) ?? -1;
    if (oldAt < 0 || newAt < 0) continue;
    let [low, high] = [0, tails.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (tails[middle].pair[1] < newAt) low = middle + 1;
      else high = middle;
    }
    tails[low] = { pair: [oldAt, newAt], previous: tails[low - 1] };
  }
  const anchors: number[][] = [];
  for (let link = tails.at(-1); link; link = link.previous) anchors.push(link.pair);
  return anchors.reverse();
}

function hunksOfGap(before: string[], after: string[], oldStart: number, newStart: number): Hunk[] {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const oldLines = before.slice(head, before.length - tail);
  const newLines = after.slice(head, after.length - tail);
  if (oldLines.length + newLines.length === 0) return [];
  let [oldLine, newLine] = [oldStart + head, newStart + head];

  const parts = oldLines.length * newLines.length > 0 && diffArrays(oldLines, newLines, { maxEditLength: MAX_EDITS });
  if (!parts) return [{ oldStart: oldLine, oldCount: oldLines.length, newStart: newLine, newCount: newLines.length }];
  const hunks: Hunk[] = [];
  let open: Hunk | undefined;
  for (const { added, removed, count } of parts) {
    if (!added && !removed) open = undefined;
    else if (!open) hunks.push(open = { oldStart: oldLine, oldCount: 0, newStart: newLine, newCount: 0 });
    if (open && removed) open.oldCount += count;
    if (open && added) open.newCount += count;
    if (!added) oldLine += count;
    if (!removed) newLine += count;
  }
  return hunks;
}

/** The lines that the hunk added. With none, the range is empty and ends just before it starts. */
export function addedBy(hunk: Hunk): LineRange {
  return { startLine: hunk.newStart, endLine: hunk.newStart + hunk.newCount - 1 };
}

export function removedBy(hunk: Hunk): LineRange {
  return { startLine: hunk.oldStart, endLine: hunk.oldStart + hunk.oldCount - 1 };
}

/** Added and removed lines together. */
export function linesIn(hunks: readonly Hunk[]): number {
  return hunks.reduce((sum, { oldCount, newCount }) => sum + oldCount + newCount, 0);
}

/** Where to look at a hunk in the new file: its lines, or for a pure removal the lines on either side. */
export function siteOf(hunk: Hunk, totalLines: number): LineRange {
  if (hunk.newCount > 0) return addedBy(hunk);
  return { startLine: Math.max(1, hunk.newStart - 1), endLine: Math.min(totalLines, hunk.newStart) };
}

/** Whether a hunk changes these lines of the old file, or inserts between two of them. */
export function editsOldLines(hunks: readonly Hunk[], range: LineRange): boolean {
  return hunks.some((hunk) => overlaps(removedBy(hunk), range));
}

/** Whether a hunk wrote these lines of the new file, or removed something between two of them. */
export function editsNewLines(hunks: readonly Hunk[], range: LineRange): boolean {
  return hunks.some((hunk) => overlaps(addedBy(hunk), range));
}

export function isAdded(hunks: readonly Hunk[], line: number): boolean {
  return hunks.some(({ newStart, newCount }) => newStart <= line && line < newStart + newCount);
}

/** Where old lines are now. An edited end takes in its whole hunk; the range is empty if all of it was removed. */
export function followRange(hunks: readonly Hunk[], range: LineRange): LineRange {
  const follow = (line: number, end: keyof LineRange) => {
    const hunk = hunks.findLast(({ oldStart }) => oldStart <= line);
    if (!hunk) return line;
    const past = line - removedBy(hunk).endLine;
    return past > 0 ? addedBy(hunk).endLine + past : addedBy(hunk)[end];
  };
  return { startLine: follow(range.startLine, "startLine"), endLine: follow(range.endLine, "endLine") };
}
