// Where a code host is to show a finding, and whether its suggested fix can be applied there.
import { contains, intersection, lineCount, type LineRange, linesOf, overlaps } from "../../base/range.ts";
import { byteLength } from "../../base/tokens.ts";
import { type Citation, citationAt, locate } from "../../debate/state/citation.ts";
import type { Session } from "../../debate/state/session.ts";
import type { Checkout, DiffFile, ShownFile } from "../../debate/views/report_sources.ts";
import { followRange } from "../../plan/hunks.ts";
import { GONE, type Place } from "../../plan/plan.ts";
import { hasLine } from "./cited_lines.ts";

export interface Placement extends LineRange {
  /**
   * From the top of the repository. The lines are those of the file on disk; for removed code, where it was; for a
   * finding with no line, a stand-in.
   */
  path: string;
  /** Just past the last line, in UTF-8 bytes from 1. Present only if a fix may replace these lines. */
  endColumn?: number;
  /** Absent if no line of the finding is sure to be in the pull request's diff. */
  inDiff?: DiffLines;
}

export interface DiffLines extends LineRange {
  side: "LEFT" | "RIGHT";
  /** They are exactly the cited lines, so a fix may replace them. */
  replaceable: boolean;
}

/** `nowAt` is where the gate found the code, which may have been moved or laid out anew since it was cited. */
export function placementOf(cited: Citation, session: Session, checkout?: Checkout, nowAt?: Place): Placement {
  if (!hasLine(cited)) return standInFor(cited, session, checkout?.folder ?? "");
  const movedTo = nowAt && !cited.base ? checkout?.onDisk.get(nowAt.path) : undefined;
  const citation = movedTo ? citationAt(nowAt!, { hash: cited.hash, lines: movedTo.lines }) : cited;
  const path = (checkout?.folder ?? "") + citation.path;
  if (session.plan.files.get(citation.path)?.isRenumbered) return { path, startLine: 1, endLine: 1 };
  const diff = checkout?.diff.get(citation.path);
  const inDiff = diff && linesInDiff(citation, diff, cited);
  if (citation.base) return { path, ...siteOfRemoval(citation, session), inDiff };

  const file = checkout?.onDisk.get(citation.path);
  const found = file && locate(citation, file.lines);
  const { startLine, endLine } = found ?? citation;
  const endColumn = found && isReplaceable(cited, found, file) ? byteLength(file.lines[endLine - 1]) + 1 : undefined;
  return { path, startLine, endLine, endColumn, inDiff };
}

/** Code hosts drop a result that has no place. It goes to the top of its file, or else to the first changed line. */
function standInFor({ path }: Citation, { plan }: Session, folder: string): Placement {
  if (path) return { path: folder + path, startLine: 1, endLine: 1 };
  const planned = [...plan.files.values()].sort((a, b) => a.path < b.path ? -1 : 1);
  const present = planned.filter(({ hash }) => hash !== GONE);
  const file = present.find(({ change }) => change?.hunks.length) ?? present[0] ?? planned[0];
  const line = Math.max(1, Math.min(file?.change?.hunks[0]?.newStart ?? 1, file?.lines ?? 1));
  return { path: folder + (file?.path ?? "."), startLine: line, endLine: line };
}

function siteOfRemoval(citation: Citation, { plan }: Session): LineRange {
  const file = plan.files.get(citation.path);
  const followed = followRange(file?.change?.hunks ?? [], citation).startLine;
  const line = Math.max(1, Math.min(followed, file?.lines ?? 1));
  return { startLine: line, endLine: line };
}

function linesInDiff(citation: Citation, diff: DiffFile, asReviewed: Citation): DiffLines | undefined {
  const file = citation.base ? diff.before : diff.after;
  const cited = file && locate(citation, file.lines);
  if (!cited) return undefined;
  const part = largestPart(cited, citation.base ? diff.removed : diff.shown);
  if (!part) return undefined;
  if (citation.base) return { ...part, side: "LEFT", replaceable: false };
  return { ...part, side: "RIGHT", replaceable: contains(part, cited) && isReplaceable(asReviewed, cited, file) };
}

/** The most lines of `cited` that lie in one of the ranges. */
function largestPart(cited: LineRange, ranges: readonly LineRange[]): LineRange | undefined {
  const parts = ranges.filter((range) => overlaps(range, cited)).map((range) => intersection(range, cited));
  return parts.sort((a, b) => lineCount(b) - lineCount(a))[0];
}

/** A fix was written for the lines as they were shown, indentation included. The file must hold just those. */
function isReplaceable(citation: Citation, place: LineRange, file: ShownFile): boolean {
  const lines = linesOf(file.lines, place);
  if (lines.some((_, index) => file.altered.has(place.startLine + index))) return false;
  return lines.length === lineCount(citation) && citation.code.every((cited, index) => cited === lines[index]);
}
