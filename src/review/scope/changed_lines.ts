// The lines in which a file differs from an earlier version of it.
import { visibleLines } from "../../base/text.ts";
import { type Hunk, hunksBetween } from "../../plan/hunks.ts";
import { linesToCompare, type Source } from "../../workspace/source.ts";

/** Secrets are compared too. With no `before`, every line is added. */
export function hunksFrom(before: Source | undefined, now: Source): Hunk[] {
  return hunksBetween(before ? linesToCompare(before) : [], linesToCompare(now));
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
