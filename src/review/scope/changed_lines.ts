// The lines in which a file differs from an earlier version of it.
import { visibleLines } from "../../base/text.ts";
import { type Hunk, hunksBetween } from "../../plan/hunks.ts";
import { linesToCompare, type Source } from "../../workspace/source.ts";

/** Secrets are compared too. With no `before`, every line is added. */
export function hunksFrom(before: Source | undefined, now: Source): Hunk[] {
  const [oldLines, newLines] = [before ? linesToCompare(before) : [], linesToCompare(now)];
  return now.cells ? hunksOfCells(oldLines, newLines) : hunksBetween(oldLines, newLines);
}

/** Where a notebook has outputs its text has empty lines, so those are no part of its change. */
function hunksOfCells(before: readonly string[], after: readonly string[]): Hunk[] {
  const [oldNumbers, newNumbers] = [before, after].map((lines) =>
    lines.flatMap((text, index) => text ? [index + 1] : [])
  );
  const hunks: Hunk[] = [];
  for (const hunk of hunksBetween(before.filter(Boolean), after.filter(Boolean))) {
    const removed = oldNumbers.slice(hunk.oldStart - 1, hunk.oldStart - 1 + hunk.oldCount);
    const added = newNumbers.slice(hunk.newStart - 1, hunk.newStart - 1 + hunk.newCount);
    const oldStart = removed[0] ?? (oldNumbers[hunk.oldStart - 2] ?? 0) + 1;
    const newStart = added[0] ?? (newNumbers[hunk.newStart - 2] ?? 0) + 1;
    const oldCount = removed.length > 0 ? removed.at(-1)! - oldStart + 1 : 0;
    let open: Hunk = { oldStart, oldCount, newStart, newCount: 0 };
    hunks.push(open);
    for (const line of added) {
      if (line === open.newStart + open.newCount) open.newCount++;
      else hunks.push(open = { oldStart: oldStart + oldCount, oldCount: 0, newStart: line, newCount: 1 });
    }
  }
  return hunks;
}

/** Whether no line that a review would compare differs. */
export function hasSameLines(before: Source, now: Source): boolean {
  const compared = (source: Source) => linesToCompare(source).filter((line) => line !== "" || !now.cells).join("\n");
  return compared(before) === compared(now);
}

/** The lines that these hunks add, and that a reviewer sees only in part. */
export function maskedLinesIn(source: Source, hunks: readonly Hunk[]): number[] {
  if (hunks.length === 0) return [];
  const unmasked = visibleLines(source.text);
  const masked: number[] = [];
  for (const { newStart, newCount } of hunks) {
    for (let line = newStart; line < newStart + newCount; line++) {
      if (source.lines[line - 1] !== unmasked[line - 1]) masked.push(line);
    }
  }
  return masked;
}
