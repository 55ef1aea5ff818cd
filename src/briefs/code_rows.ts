// The rows in which a file's lines are shown, with what a change added and removed.
import { isNotebook } from "../base/file_kinds.ts";
import { MAX_LINE_BYTES } from "../base/limits.ts";
import { lineToServe } from "../base/long_lines.ts";
import { contains, lineCount, type LineRange, linesOf } from "../base/range.ts";
import { clip, oneLine } from "../base/text.ts";
import { byteLength } from "../base/tokens.ts";
import { formatLocation } from "../debate/state/location.ts";
import { addedBy, type Hunk, removedBy } from "../plan/hunks.ts";
import { type FileChange, type Move, type MovedIn, NOTE_PLACE } from "../plan/plan.ts";
import { without } from "../plan/units.ts";
import { numbered, row } from "./code.ts";

export interface ShownFile {
  path: string;
  /** Of the base version, if `base`. */
  lines: readonly string[];
  base?: boolean;
  /** To mark what the change added, and show what it removed. */
  diff?: Diff;
}

export interface Diff {
  hunks: readonly Hunk[];
  baseLines: readonly string[];
  note?: string;
  movedIn?: readonly (MovedIn & { baseLines(): readonly string[] })[];
  movedOut?: FileChange["movedOut"];
}

const INLINE_REMOVAL_BYTES = 4_000;

/** The lines that a hunk removed, less those that are shown where they went. */
export function goneLines(hunk: Hunk, movedOut: Diff["movedOut"] = []): LineRange[] {
  return hunk.oldCount > 0 ? without([removedBy(hunk)], movedOut.map(({ from }) => from)) : [];
}

/** Such a removal has units of its own in the plan. */
export function isLongRemoval(baseLines: readonly string[], removed: readonly LineRange[]): boolean {
  return byteLength(removed.map((range) => numbered(baseLines, range)).join("\n")) > INLINE_REMOVAL_BYTES;
}

export function describeMoveOut({ from, to }: Pick<Move, "from" | "to">): string {
  return oneLine(`lines ${from.startLine}-${from.endLine} moved to ${formatLocation(to)}`);
}

function describeMoveIn({ from, to, edits, conditions }: MovedIn): string {
  const move = `... lines ${to.startLine}-${to.endLine} moved here from ${formatLocation({ ...from, base: true })}`;
  const edited = edits.length > 0 ? "the same but for + and -" : "unchanged";
  return oneLine([`${move}, ${edited}`, conditions].filter(Boolean).join("; "));
}

/** Set apart from the file's own first line, whose number it shares. */
export function shownNote(note: string): string {
  return `[not a line of the file: ${note}]`;
}

/** Gives the rows for a line number: the line, and the removed lines that stood beside it, in at most `maxBytes`. */
export function rowMaker({ path, lines, base, diff }: ShownFile, maxBytes: number): (line: number) => string[] {
  const longest = Math.min(maxBytes, MAX_LINE_BYTES * 1.25);
  const shown = (text = "") => byteLength(text) > longest ? clip(text, MAX_LINE_BYTES / 4) : text;
  // A notebook's empty lines stand for its outputs and the rest of its JSON.
  const skipsEmpty = isNotebook(path);
  const rowOf = (line: number, text: string, mark: "" | "+" | "-") =>
    skipsEmpty && !text ? [] : [row(line, shown(text && lineToServe(text, path)), mark)];
  if (!diff) return (line) => rowOf(line, lines[line - 1], base ? "-" : "");

  const { hunks, baseLines, note, movedIn = [], movedOut = [] } = diff;
  const hunkAt = new Map(hunks.map((hunk) => [hunk.newStart, hunk]));
  const moveAt = new Map(movedIn.map((move) => [move.to.startLine, move]));
  const editAt = new Map(movedIn.flatMap((move) => move.edits.map((edit) => [edit.newStart, { move, edit }] as const)));
  const added = new Set<number>();
  const newLines = without(hunks.map(addedBy).filter((range) => lineCount(range) > 0), movedIn.map(({ to }) => to));
  for (const { startLine, endLine } of [...newLines, ...movedIn.flatMap(({ edits }) => edits.map(addedBy))]) {
    for (let line = startLine; line <= endLine; line++) added.add(line);
  }

  const removedRows = (texts: readonly string[], range: LineRange, hasRoom: boolean): string[] => {
    if (!hasRoom) {
      return [`-…| removed lines ${range.startLine}-${range.endLine} do not fit here, and are served apart`];
    }
    return linesOf(texts, range).flatMap((text, index) => rowOf(range.startLine + index, text, "-"));
  };
  const removedBeside = (hunk: Hunk, hasRoom: boolean): string[] => {
    const gone = goneLines(hunk, movedOut);
    const fits = hasRoom && !isLongRemoval(baseLines, gone);
    const parts = gone.map((range) => ({ line: range.startLine, rows: removedRows(baseLines, range, fits) }));
    for (const move of movedOut) {
      // Code that was only indented anew is right below.
      const staysHere = move.to.path === path && contains(addedBy(hunk), move.to);
      if (staysHere || !contains(removedBy(hunk), move.from)) continue;
      parts.push({ line: move.from.startLine, rows: [`-…| ${describeMoveOut(move)}`] });
    }
    return parts.sort((a, b) => a.line - b.line).flatMap(({ rows }) => rows);
  };
  const removedAt = (line: number, hasRoom: boolean): string[] => {
    const [hunk, move, edited] = [hunkAt.get(line), moveAt.get(line), editAt.get(line)];
    const rows = hunk ? removedBeside(hunk, hasRoom) : [];
    if (move) rows.push(describeMoveIn(move));
    if (edited?.edit.oldCount) rows.push(...removedRows(edited.move.baseLines(), removedBy(edited.edit), hasRoom));
    return rows;
  };
  const rowsAt = (line: number, hasRoom: boolean): string[] => [
    ...note && line === NOTE_PLACE.startLine ? [row(line, shownNote(note), "+")] : [],
    ...removedAt(line, hasRoom),
    ...rowOf(line, lines[line - 1], added.has(line) ? "+" : ""),
    ...(line === lines.length ? removedAt(line + 1, hasRoom) : []),
  ];
  return (line) => {
    const rows = rowsAt(line, true);
    return rows.length > 1 && byteLength(rows.join("\n")) > maxBytes ? rowsAt(line, false) : rows;
  };
}
