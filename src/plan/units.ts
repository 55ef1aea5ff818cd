import { contains, intersection, lineCount, type LineRange, mergeRanges, overlaps } from "../base/range.ts";
import { chunk, type Chunking, type Text } from "./chunks.ts";
import { editsOldLines, followRange, type Hunk, siteOf } from "./hunks.ts";
import { isPending, isUnreadBy, type PlannedFile, type Reason, type Unit } from "./plan.ts";

/** The lines of `ranges` that are in none of `holes`. */
export function without(ranges: readonly LineRange[], holes: readonly LineRange[]): LineRange[] {
  const sortedHoles = mergeRanges(holes);
  return mergeRanges(ranges).flatMap((range) => {
    const parts: LineRange[] = [];
    let startLine = range.startLine;
    for (const hole of sortedHoles.filter((hole) => overlaps(hole, range))) {
      parts.push({ startLine, endLine: hole.startLine - 1 });
      startLine = hole.endLine + 1;
    }
    return [...parts, { startLine, endLine: range.endLine }].filter((part) => lineCount(part) > 0);
  });
}

/** Rewrites the lines of `range`, splitting the units that lie across its ends. */
export function rewriteRange(units: readonly Unit[], range: LineRange, change: (unit: Unit) => Unit): Unit[] {
  return units.flatMap((unit) => {
    if (!overlaps(unit, range)) return [unit];
    if (contains(range, unit)) return [change(unit)];
    const part = (lines: LineRange): Unit => ({
      ...unit,
      ...lines,
      bytes: Math.round(unit.bytes * lineCount(lines) / lineCount(unit)),
    });
    const inside = part(intersection(unit, range));
    const changed = change(inside);
    return changed === inside ? [unit] : sorted([changed, ...without([unit], [range]).map(part)]);
  });
}

export function markServed(file: PlannedFile, range: LineRange, { reader = 1, readers = 1 } = {}): PlannedFile {
  const units = rewriteRange(file.units, range, (unit) => {
    if (unit.state === "served" || unit.saving === "too-long") return unit;
    if (readers > 1 && !isUnreadBy(unit, reader)) return unit;
    const readBy = [...unit.readBy ?? [], reader];
    if (readBy.length < readers) return { ...unit, readBy };
    return {
      ...unit,
      state: "served",
      readBy: undefined,
      cause: undefined,
      saving: isPending(unit) ? unit.saving : undefined,
    };
  });
  const doubted = units.some((unit) => unit.cause === "confidence");
  return { ...file, units, doubt: doubted ? file.doubt : undefined };
}

/** Adds units for the lines of `ranges` that have none yet. */
export function addUnits(
  units: readonly Unit[],
  text: Text,
  wanted: { ranges: readonly LineRange[]; reason: Reason } & Pick<Unit, "cause" | "about">,
  chunking: Chunking,
): Unit[] {
  const added = chunk(text, without(wanted.ranges, units), wanted.reason, chunking);
  return sorted([
    ...units,
    ...added.map((unit) => isPending(unit) ? { ...unit, cause: wanted.cause, about: wanted.about } : unit),
  ]);
}

/** After an edit: the untouched units at their new lines, and the lines that must be read again. */
export function followEdit(
  units: readonly Unit[],
  hunks: readonly Hunk[],
  totalLines: number,
): { kept: Unit[]; dirty: LineRange[] } {
  const sites = hunks.map((hunk) => siteOf(hunk, totalLines));
  const kept: Unit[] = [];
  const dirty = [...sites];
  for (const unit of units) {
    const range = followRange(hunks, unit);
    const edited = editsOldLines(hunks, unit) || sites.some((site) => overlaps(site, range));
    if (edited) dirty.push(range);
    else kept.push({ ...unit, ...range });
  }
  return { kept, dirty: dirty.filter((range) => lineCount(range) > 0) };
}

function sorted(units: Unit[]): Unit[] {
  return units.sort((a, b) => a.startLine - b.startLine);
}
