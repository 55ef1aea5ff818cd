// Finds code that a change removed in one place and added in another.
import { remember } from "../base/collections.ts";
import { lineCount, type LineRange, linesOf } from "../base/range.ts";
import { startsAsComment } from "../base/text.ts";
import { addedBy, type Hunk, hunksBetween, removedBy } from "./hunks.ts";
import type { Move } from "./plan.ts";

/** One file of a change. A line that is undefined equals no other. */
export interface Rewrite {
  path: string;
  before: readonly (string | undefined)[];
  after: readonly (string | undefined)[];
  hunks: readonly Hunk[];
}

/** Where a removed line is. */
interface Origin {
  file: Rewrite;
  hunk: LineRange;
  line: number;
  /** The lines of its file that have been found elsewhere. */
  taken: Set<number>;
}

/** Equal lines in a row. */
interface Run {
  origin: Origin;
  line: number;
  length: number;
  /** The indentation of its first line that has any text, before and after. */
  shift: Shift;
}

interface Shift {
  before: string;
  after: string;
}

/** A shorter line, such as a brace, is everywhere, and starts no run. */
const LEAST_LINE_CHARS = 8;
/** Less takes longer to explain than to show twice. */
const LEAST_MOVE = { lines: 3, chars: 80 };
/** Code that is only nested anew in its file reads better as an edit, unless it is long. */
const LEAST_RENESTED_CHARS = 400;
/** Runs that are further apart were moved separately. */
const MAX_EDIT_LINES = 12;
/** Bounds the work where one line is removed many times. */
const MAX_ORIGINS = 20;
/** Past this, the shortest are shown as what they also are: a removal and an addition. */
const MAX_MOVES = 500;

export function movesAmong(files: readonly Rewrite[]): Move[] {
  const origins = originsIn(files);
  const moves: Move[] = [];
  if (origins.size === 0) return moves;
  for (const file of files) {
    for (const hunk of file.hunks) moves.push(...movesInto(file, hunk, origins));
  }
  return moves.sort((a, b) => lineCount(b.to) - lineCount(a.to)).slice(0, MAX_MOVES);
}

function originsIn(files: readonly Rewrite[]): Map<string, Origin[]> {
  const origins = new Map<string, Origin[]>();
  for (const file of files) {
    const taken = new Set<number>();
    for (const hunk of file.hunks.map(removedBy)) {
      for (let line = hunk.startLine; line <= hunk.endLine; line++) {
        const text = file.before[line - 1]?.trim() ?? "";
        if (text.length >= LEAST_LINE_CHARS) remember(origins, text, () => []).push({ file, hunk, line, taken });
      }
    }
  }
  return origins;
}

function movesInto(file: Rewrite, hunk: Hunk, origins: Map<string, Origin[]>): Move[] {
  const added = addedBy(hunk);
  const moves: Move[] = [];
  let chain: Run[] = [];
  const close = () => {
    if (isWorthTelling(file, chain)) moves.push(moveOf(file, chain));
    chain = [];
  };
  for (let line = added.startLine; line <= added.endLine; line++) {
    const candidates = origins.get(file.after[line - 1]?.trim() ?? "") ?? [];
    const runs = candidates.slice(0, MAX_ORIGINS).map((origin) => runFrom(origin, file, { ...added, startLine: line }));
    const found = runs.filter(({ length }) => length > 0).sort((a, b) => b.length - a.length);
    const last = chain.at(-1);
    let run = last && found.find((run) => continues(last, run));
    if (!run) {
      // A stray line that stands elsewhere too is an edit of the code around it.
      if (found.length === 0 || (last && found[0].length === 1 && line - endOf(last) <= MAX_EDIT_LINES)) continue;
      close();
      run = runFrom(found[0].origin, file, { ...added, startLine: line });
      if (run.length === 0) continue;
    }
    chain.push(run);
    line = endOf(run);
  }
  close();
  return moves;
}

function endOf({ line, length }: Run): number {
  return line + length - 1;
}

function runFrom(origin: Origin, file: Rewrite, added: LineRange): Run {
  const { before } = origin.file;
  const shift = shiftBetween(before[origin.line - 1]!, file.after[added.startLine - 1]!);
  const most = Math.min(lineCount(added), origin.hunk.endLine - origin.line + 1);
  let length = 0;
  while (length < most && !origin.taken.has(origin.line + length)) {
    const old = unshifted(before[origin.line + length - 1], shift.before);
    if (old === undefined || old !== unshifted(file.after[added.startLine + length - 1], shift.after)) break;
    length++;
  }
  return { origin, line: added.startLine, length, shift };
}

/** Only what the two indentations do not share, so that a line that is further out can shift alike. */
function shiftBetween(old: string, now: string): Shift {
  let [before, after] = [old, now].map((line) => /^\s*/.exec(line)![0]);
  while (before && before.at(-1) === after.at(-1)) [before, after] = [before.slice(0, -1), after.slice(0, -1)];
  return { before, after };
}

function unshifted(line: string | undefined, indent: string): string | undefined {
  if (line?.trim() === "") return "";
  return line?.startsWith(indent) ? line.slice(indent.length) : undefined;
}

function continues(last: Run, run: Run): boolean {
  const skipped = run.origin.line - (last.origin.line + last.length);
  if (run.origin.hunk !== last.origin.hunk || skipped < 0 || skipped > MAX_EDIT_LINES) return false;
  for (let line = run.origin.line - skipped; line < run.origin.line; line++) {
    if (run.origin.taken.has(line)) return false;
  }
  const isShiftedAlike = run.shift.before === last.shift.before && run.shift.after === last.shift.after;
  return isShiftedAlike && run.line - endOf(last) - 1 <= MAX_EDIT_LINES;
}

function isWorthTelling(file: Rewrite, chain: readonly Run[]): boolean {
  const equal = chain.flatMap((run) => file.after.slice(run.line - 1, endOf(run))).map((line) => line!.trim());
  // Unrelated files share comments, such as a licence.
  const lines = equal.filter((line) => line !== "" && !startsAsComment(line));
  if (lines.length < LEAST_MOVE.lines) return false;
  const [{ origin, shift }] = chain;
  const isRenested = origin.file === file && shift.before !== shift.after;
  return lines.join("").length >= (isRenested ? LEAST_RENESTED_CHARS : LEAST_MOVE.chars);
}

/** Takes the lines of its origin, so that a second copy of them is new code. */
function moveOf(file: Rewrite, chain: readonly Run[]): Move {
  const [first, last] = [chain[0], chain.at(-1)!];
  const { origin, shift } = first;
  const from = { path: origin.file.path, startLine: origin.line, endLine: last.origin.line + last.length - 1 };
  const to = { path: file.path, startLine: first.line, endLine: endOf(last) };
  for (let line = from.startLine; line <= from.endLine; line++) origin.taken.add(line);

  // No line holds a line break, so one that starts with it equals no other.
  const before = linesOf(origin.file.before, from).map((line) => unshifted(line, shift.before) ?? "\nremoved");
  const after = linesOf(file.after, to).map((line) => unshifted(line, shift.after) ?? "\nadded");
  const edits = hunksBetween(before, after).map((hunk) => ({
    ...hunk,
    oldStart: hunk.oldStart + from.startLine - 1,
    newStart: hunk.newStart + to.startLine - 1,
  }));
  return { from, to, edits };
}
