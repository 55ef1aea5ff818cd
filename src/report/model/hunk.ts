// The lines around a finding, as a diff where the change touched them.
import { holdsLine, type LineRange } from "../../base/range.ts";
import { clip } from "../../base/text.ts";
import type { Citation } from "../../debate/state/citation.ts";
import type { Session } from "../../debate/state/session.ts";
import type { CopyOf } from "../../debate/views/report_sources.ts";
import { addedBy, followRange, type Hunk, removedBy } from "../../plan/hunks.ts";

export interface HunkLine {
  kind: "context" | "added" | "removed";
  /** In the merge base for a removed line, and else in the file as it is now. */
  line: number;
  text: string;
  /** The finding cites it. */
  cited?: true;
}

const CONTEXT_LINES = 3;
/** Of one run of removed lines that the finding does not cite. */
const MAX_REMOVED_LINES = 12;
const LINE_CHARS = 400;

/** A row of the whole file's diff. An unchanged row has both numbers. */
interface Row {
  oldLine?: number;
  newLine?: number;
}

export function hunkAround(citation: Citation, { plan }: Session, copyOf: CopyOf): HunkLine[] {
  const file = plan.files.get(citation.path);
  const change = (citation.base ? file?.change?.baseHash : file?.hash) === citation.hash ? file?.change : undefined;
  const cited = { startLine: citation.startLine, endLine: citation.startLine + citation.code.length - 1 };
  const now = citation.base ? change && copyOf(file?.hash) : copyOf(citation.hash);
  const before = copyOf(change?.baseHash);
  if (!(citation.base ? before : now)) return citedAlone(citation, change?.hunks ?? []);

  const isCited = (row: Row) => holdsLine(cited, citation.base ? row.oldLine : row.newLine);
  const hunks = change?.hunks ?? [];
  const rows = rowsNear(citation.base ? followRange(hunks, cited) : cited, hunks, change ? file!.lines : now!.length);
  const lines: HunkLine[] = [];
  for (const row of surroundingRows(rows, isCited, cited.endLine === citation.endLine)) {
    const line = row.newLine ?? row.oldLine!;
    const text = (row.newLine ? now : before)?.[line - 1];
    if (text === undefined) continue;
    lines.push({ kind: kindOf(row), line, text: clip(text, LINE_CHARS), cited: isCited(row) || undefined });
  }
  return lines;
}

/** The hunk with the numbers that its lines have now. What no longer stands around the cited lines is left out. */
export function hunkMovedTo(now: Citation, hunk: readonly HunkLine[], lines: readonly string[]): HunkLine[] {
  const shift = now.startLine - (hunk.find(({ cited }) => cited)?.line ?? now.startLine);
  const moved: HunkLine[] = [];
  for (const row of hunk) {
    const line = row.line + shift;
    const text = lines[line - 1];
    if (row.kind === "removed") moved.push(row);
    else if (text !== undefined && clip(text, LINE_CHARS) === row.text) moved.push({ ...row, line });
    else if (row.cited) return citedAlone(now, []);
  }
  return moved;
}

function kindOf({ oldLine, newLine }: Row): HunkLine["kind"] {
  if (newLine === undefined) return "removed";
  return oldLine === undefined ? "added" : "context";
}

/** Without a copy of the file, the citation's own lines are all that is known. */
function citedAlone({ code, startLine, base }: Citation, hunks: readonly Hunk[]): HunkLine[] {
  return code.map((text, index) => {
    const line = startLine + index;
    const isChanged = hunks.some((hunk) => holdsLine(base ? removedBy(hunk) : addedBy(hunk), line));
    const changedKind = base ? "removed" : "added";
    const isRemovedForAllWeKnow = base && hunks.length === 0;
    return { kind: isChanged || isRemovedForAllWeKnow ? changedKind : "context", line, text, cited: true };
  });
}

/** The rows of the file's diff that lie in this range of the new file, or within the context around it. */
function rowsNear(range: LineRange, hunks: readonly Hunk[], newLength: number): Row[] {
  const from = Math.max(1, range.startLine - CONTEXT_LINES);
  const to = Math.min(newLength, range.endLine + CONTEXT_LINES);
  const rows: Row[] = [];
  for (let newLine = from; newLine <= to + 1; newLine++) {
    const hunk = hunks.findLast(({ newStart }) => newStart <= newLine);
    if (hunk?.newStart === newLine) {
      for (let count = 0; count < hunk.oldCount; count++) rows.push({ oldLine: hunk.oldStart + count });
    }
    if (newLine > to) break;
    const pastHunk = newLine - (hunk ? addedBy(hunk).endLine : 0);
    rows.push(pastHunk > 0 ? { oldLine: (hunk ? removedBy(hunk).endLine : 0) + pastHunk, newLine } : { newLine });
  }
  return rows;
}

/** The cited rows with their context. Lines that they replaced come on top of the context, up to a limit. */
function surroundingRows(rows: readonly Row[], isCited: (row: Row) => boolean, showsEnd: boolean): Row[] {
  const [first, last] = [rows.findIndex(isCited), rows.findLastIndex(isCited)];
  if (first < 0) return [];
  const reach = (from: number, step: 1 | -1) => {
    const isFree = (row: Row) => kindOf(rows[from]) === "added" && kindOf(row) === "removed";
    let [at, context, removed] = [from, 0, 0];
    for (let next = rows[at + step]; next; next = rows[at + step]) {
      if (isFree(next) ? ++removed > MAX_REMOVED_LINES : ++context > CONTEXT_LINES) break;
      at += step;
    }
    return at;
  };
  return rows.slice(reach(first, -1), (showsEnd ? reach(last, 1) : last) + 1);
}

export function numbered(texts: readonly string[], startLine: number, kind: HunkLine["kind"]): HunkLine[] {
  return texts.map((text, index) => ({ kind, line: startLine + index, text }));
}
