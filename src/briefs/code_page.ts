// Fills one page of a reply with code, and says exactly which lines it holds.
import { MAX_LINE_BYTES } from "../base/limits.ts";
import type { LineRange } from "../base/range.ts";
import { clip } from "../base/text.ts";
import { byteLength } from "../base/tokens.ts";
import { excerpt, numbered, row } from "./code.ts";
import { formatLocation } from "../debate/state/location.ts";
import { type Hunk, removedBy } from "../plan/hunks.ts";
import type { Place } from "../plan/plan.ts";

/** Lines to serve, with what is needed to show them. */
export interface Stretch extends Place {
  reason: string;
  /** Of the base version, if `base`. */
  lines: readonly string[];
  base?: boolean;
  /** To mark what the change added, and show what it removed. */
  diff?: { hunks: readonly Hunk[]; baseLines: readonly string[] };
  /** Said under the heading, where the line is among those served. */
  notes?: readonly { line: number; text: string }[];
  /** Said of the whole file, once on a page. */
  notice?: string;
}

export type Served = Omit<Stretch, "lines" | "diff" | "notes" | "notice">;

/** A heading, two fences and an entry in the reply's `files`, without the path that two of them hold. */
const OVERHEAD_BYTES = 110;
const MAX_NOTES = 8;
const INLINE_REMOVAL_BYTES = 4_000;

export class Page {
  readonly served: Served[] = [];
  readonly excerpts: string[] = [];
  #room: number;

  constructor(maxBytes: number) {
    this.#room = maxBytes;
  }

  /** Whether the stretch would fit whole. */
  holds(stretch: Stretch): boolean {
    return this.#fill(stretch).endLine === stretch.endLine;
  }

  /** Adds as much of the stretch as fits, and returns the last line added. An empty page takes at least one. */
  add(stretch: Stretch): number {
    const { rows, endLine, bytes } = this.#fill(stretch);
    if (endLine < stretch.startLine) return endLine;
    const { path, startLine, reason, base } = stretch;
    const served = { path, startLine, endLine, reason, base };
    const notes = [...this.#noticeOf(stretch), ...notesOn(stretch, served)];
    this.#room -= bytes;
    this.served.push(served);
    this.excerpts.push([excerpt(`${formatLocation(served)} (${reason})`, rows.join("\n")), ...notes].join("\n"));
    return endLine;
  }

  #noticeOf({ path, notice }: Stretch): string[] {
    return notice && !this.served.some((served) => served.path === path) ? [notice] : [];
  }

  #fill(stretch: Stretch): { rows: string[]; endLine: number; bytes: number } {
    const rows: string[] = [];
    const rowsAt = rowMaker(stretch);
    const notes = [...this.#noticeOf(stretch), ...notesOn(stretch, stretch)];
    let bytes = OVERHEAD_BYTES + 2 * byteLength(stretch.path) + byteLength(notes.join("\n"));
    let endLine = stretch.startLine - 1;
    while (endLine < stretch.endLine) {
      const next = rowsAt(endLine + 1);
      // Counted as it travels, with its quotes, tabs and line breaks escaped.
      const size = byteLength(JSON.stringify(next));
      if (bytes + size > this.#room && (rows.length > 0 || this.served.length > 0)) break;
      bytes += size;
      rows.push(next);
      endLine++;
    }
    return { rows, endLine, bytes };
  }
}

function notesOn({ notes = [] }: Stretch, range: LineRange): string[] {
  const within = notes.filter(({ line }) => range.startLine <= line && line <= range.endLine);
  return within.slice(0, MAX_NOTES).map(({ text }) => text);
}

/** The text for a line number: the line, and the removed lines that stood beside it. */
function rowMaker({ lines, base, diff }: Stretch): (line: number) => string {
  const shown = (text = "") => byteLength(text) > MAX_LINE_BYTES * 1.25 ? clip(text, MAX_LINE_BYTES / 4) : text;
  if (!diff) return (line) => row(line, shown(lines[line - 1]), base ? "-" : "");
  const hunkAt = new Map(diff.hunks.map((hunk) => [hunk.newStart, hunk]));
  const removedAt = (line: number) => {
    const removed = hunkAt.has(line) ? removedBy(hunkAt.get(line)!) : undefined;
    if (!removed || removed.endLine < removed.startLine) return [];
    if (isLongRemoval(diff.baseLines, removed)) {
      return [`-…| removed lines ${removed.startLine}-${removed.endLine}, too long to show here`];
    }
    return diff.baseLines.slice(removed.startLine - 1, removed.endLine)
      .map((text, index) => row(removed.startLine + index, text, "-"));
  };
  const added = new Set(
    diff.hunks.flatMap(({ newStart, newCount }) => Array.from({ length: newCount }, (_, i) => newStart + i)),
  );
  return (line) =>
    [
      ...removedAt(line),
      row(line, shown(lines[line - 1]), added.has(line) ? "+" : ""),
      ...(line === lines.length ? removedAt(line + 1) : []),
    ].join("\n");
}

/** Such a removal has units of its own in the plan. */
export function isLongRemoval(baseLines: readonly string[], removed: LineRange): boolean {
  return byteLength(numbered(baseLines, removed)) > INLINE_REMOVAL_BYTES;
}
