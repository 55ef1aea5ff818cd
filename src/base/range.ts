/** Lines count from 1, and both ends are included. */
export interface LineRange {
  startLine: number;
  endLine: number;
}

export function lineCount(range: LineRange): number {
  return range.endLine - range.startLine + 1;
}

export function overlaps(a: LineRange, b: LineRange): boolean {
  return a.startLine <= b.endLine && b.startLine <= a.endLine;
}

export function contains(outer: LineRange, inner: LineRange): boolean {
  return outer.startLine <= inner.startLine && inner.endLine <= outer.endLine;
}

export function holdsLine({ startLine, endLine }: LineRange, line: number | undefined): boolean {
  return line !== undefined && startLine <= line && line <= endLine;
}

/** With `by` more lines on each side, as far as `within` reaches. */
export function widened({ startLine, endLine }: LineRange, by: number, within?: Partial<LineRange>): LineRange {
  return {
    startLine: Math.max(within?.startLine ?? 1, startLine - by),
    endLine: Math.min(within?.endLine ?? Infinity, endLine + by),
  };
}

export function linesOf<Line = string>(lines: readonly Line[], range: LineRange): Line[] {
  return lines.slice(range.startLine - 1, range.endLine);
}

/** The same lines as sorted ranges, none of which overlaps or touches another. */
export function mergeRanges(ranges: readonly LineRange[]): LineRange[] {
  const merged: LineRange[] = [];
  for (const { startLine, endLine } of [...ranges].sort((a, b) => a.startLine - b.startLine)) {
    const last = merged.at(-1);
    if (last && startLine <= last.endLine + 1) last.endLine = Math.max(last.endLine, endLine);
    else merged.push({ startLine, endLine });
  }
  return merged;
}

export function shifted<Range extends LineRange>(range: Range, by: number): Range {
  return { ...range, startLine: range.startLine + by, endLine: range.endLine + by };
}

/** The lines that two overlapping ranges share. */
export function intersection(a: LineRange, b: LineRange): LineRange {
  return { startLine: Math.max(a.startLine, b.startLine), endLine: Math.min(a.endLine, b.endLine) };
}

export function isSameRange(one: LineRange, other: LineRange): boolean {
  return one.startLine === other.startLine && one.endLine === other.endLine;
}
