// Which lines `git diff` is sure to show. Equally short diffs can pair lines differently, and git chooses among them by
// heuristics that change between versions. So a line counts only if every shortest diff shows it.
import { type LineRange, mergeRanges } from "../base/range.ts";

export interface DiffRanges {
  /** Lines of the new file, added or context. Each range lies inside one hunk. */
  shown: LineRange[];
  /** Lines of the old file that are drawn as removed. Each range lies inside one hunk. */
  removed: LineRange[];
}

/** Git's default. */
const CONTEXT_LINES = 3;
/** The search is quadratic in the number of edits. Past this many, any two equal lines may be a pair. */
const MAX_EDITS = 1_000;

/** Indexes of the lines that some diff leaves unchanged in the old file, and leaves out of the new one. */
interface Doubts {
  kept: Set<number>;
  hidden: Set<number>;
}

/** Each line must keep its line end, since git tells `a\n` from `a\r\n` and from a last `a`. */
export function rangesGitShows(before: readonly string[], after: readonly string[]): DiffRanges {
  const { kept, hidden } = doubtsOfShortestDiffs(before, after) ?? doubtsOfAnyDiff(before, after);
  return { shown: rangesWithout(hidden, after.length), removed: rangesWithout(kept, before.length) };
}

function rangesWithout(indexes: ReadonlySet<number>, length: number): LineRange[] {
  const lines: LineRange[] = [];
  for (let line = 1; line <= length; line++) {
    if (!indexes.has(line - 1)) lines.push({ startLine: line, endLine: line });
  }
  return mergeRanges(lines);
}

/** Whatever the diff, a line that the other file lacks is an edit. */
function doubtsOfAnyDiff(before: readonly string[], after: readonly string[]): Doubts {
  const [oldTexts, newTexts] = [new Set(before), new Set(after)];
  const isFarFromEdits = (index: number) =>
    after.slice(Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1).every((text) => oldTexts.has(text));
  return {
    kept: new Set([...before.keys()].filter((index) => newTexts.has(before[index]))),
    hidden: new Set([...after.keys()].filter(isFarFromEdits)),
  };
}

function doubtsOfShortestDiffs(before: readonly string[], after: readonly string[]): Doubts | undefined {
  const fromTop = editDistances(before, after);
  const fromBottom = fromTop && editDistances(before.toReversed(), after.toReversed());
  if (!fromTop || !fromBottom) return undefined;
  const shortest = fromTop(before.length, after.length);

  /** Whether a shortest diff pairs these two lines, and also `margin` lines on each side of them. */
  const pairs = (old: number, now: number, margin: number) => {
    for (let step = -margin; step <= margin; step++) {
      if (before[old + step] !== after[now + step]) return false;
    }
    const above = Math.min(margin, old);
    const below = Math.min(margin, before.length - 1 - old);
    const editsBelow = fromBottom(before.length - 1 - old - below, after.length - 1 - now - below);
    return fromTop(old - above, now - above) + editsBelow === shortest;
  };

  const doubts: Doubts = { kept: new Set(), hidden: new Set() };
  for (const now of after.keys()) {
    const lastOld = Math.min(before.length - 1, now + shortest);
    for (let old = Math.max(0, now - shortest); old <= lastOld; old++) {
      if (!pairs(old, now, 0)) continue;
      doubts.kept.add(old);
      if (pairs(old, now, CONTEXT_LINES)) doubts.hidden.add(now);
    }
  }
  return doubts;
}

/**
 * A function for the fewest edits that turn the first `x` lines of `a` into the first `y` of `b`, as far as that is no
 * more than the whole files need. It is Myers' search, which keeps every step where a diff keeps only one path.
 */
function editDistances(a: readonly string[], b: readonly string[]): ((x: number, y: number) => number) | undefined {
  // For each diagonal `x - y`, the furthest `x` that is reached with the fewest edits, with two more, and so on.
  const furthest = new Map<number, number[]>();
  const latest = (diagonal: number) => furthest.get(diagonal)?.at(-1) ?? -1;
  for (let edits = 0; latest(a.length - b.length) < a.length; edits++) {
    if (edits > MAX_EDITS) return undefined;
    for (let diagonal = -edits; diagonal <= edits; diagonal += 2) {
      let x = Math.max(latest(diagonal - 1) + 1, latest(diagonal + 1));
      while (x < a.length && a[x] === b[x - diagonal]) x++;
      if (!furthest.has(diagonal)) furthest.set(diagonal, []);
      furthest.get(diagonal)!.push(x);
    }
  }
  return (x, y) => {
    const steps = furthest.get(x - y)?.findIndex((reached) => reached >= x) ?? -1;
    return steps < 0 ? Infinity : Math.abs(x - y) + 2 * steps;
  };
}
