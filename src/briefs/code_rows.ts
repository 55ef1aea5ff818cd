// The rows in which a file's lines are shown, with what a change added and removed.
import { isNotebook } from "../base/file_kinds.ts";
import { MAX_LINE_BYTES } from "../base/limits.ts";
import { lineToServe } from "../base/long_lines.ts";
import type { LineRange } from "../base/range.ts";
import { clip } from "../base/text.ts";
import { byteLength } from "../base/tokens.ts";
import { type Hunk, removedBy } from "../plan/hunks.ts";
import { NOTE_PLACE } from "../plan/plan.ts";
import { numbered, row } from "./code.ts";

export interface ShownFile {
  path: string;
  /** Of the base version, if `base`. */
  lines: readonly string[];
  base?: boolean;
  /** To mark what the change added, and show what it removed. */
  diff?: { hunks: readonly Hunk[]; baseLines: readonly string[]; note?: string };
}

const INLINE_REMOVAL_BYTES = 4_000;

/** Such a removal has units of its own in the plan. */
export function isLongRemoval(baseLines: readonly string[], removed: LineRange): boolean {
  return byteLength(numbered(baseLines, removed)) > INLINE_REMOVAL_BYTES;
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

  const { hunks, baseLines, note } = diff;
  const hunkAt = new Map(hunks.map((hunk) => [hunk.newStart, hunk]));
  const added = new Set<number>();
  for (const { newStart, newCount } of hunks) {
    for (let line = newStart; line < newStart + newCount; line++) added.add(line);
  }

  const removedAt = (line: number, hasRoom: boolean): string[] => {
    const hunk = hunkAt.get(line);
    const removed = hunk && removedBy(hunk);
    if (!removed || removed.endLine < removed.startLine) return [];
    if (!hasRoom || isLongRemoval(baseLines, removed)) {
      return [`-…| removed lines ${removed.startLine}-${removed.endLine}, too long to show here`];
    }
    const texts = baseLines.slice(removed.startLine - 1, removed.endLine);
    return texts.flatMap((text, index) => rowOf(removed.startLine + index, text, "-"));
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
