import { MAX_LINE_BYTES } from "../base/limits.ts";
import { isTooLongLine, lineToServe } from "../base/long_lines.ts";
import type { Definition, Lead } from "../base/outline.ts";
import { holdsLine, type LineRange, mergeRanges } from "../base/range.ts";
import { clip } from "../base/text.ts";
import { byteLength } from "../base/tokens.ts";
import type { Reason, Unit } from "./plan.ts";

export interface Chunking {
  maxLines: number;
  maxBytes: number;
}

/** What is known of a file's current text. */
export interface Text {
  path?: string;
  lines: readonly string[];
  definitions: readonly Definition[];
  leads: readonly Lead[];
  /** Whether a line is shown only to explain others, so that its start will do if it is too long. */
  isContext?(line: number): boolean;
}

/** Cuts the ranges into pending units that hold each of their lines exactly once. */
export function chunk(whole: Text, ranges: readonly LineRange[], reason: Reason, chunking: Chunking): Unit[] {
  const text = { ...whole, lines: servedLines(whole) };
  const cutCosts = costsOfCutting(text);
  const units: Unit[] = [];
  for (const range of mergeRanges(ranges)) {
    for (let startLine = range.startLine; startLine <= range.endLine;) {
      const furthest = furthestEnd(text.lines, { startLine, endLine: range.endLine }, chunking);
      const endLine = furthest < range.endLine ? cheapestCut(cutCosts, startLine, furthest) : furthest;
      units.push(unitOf(text, { startLine, endLine }, reason));
      startLine = endLine + 1;
    }
  }
  return units;
}

function servedLines({ path, lines, isContext }: Text): string[] {
  return lines.map((line, index) => {
    const served = lineToServe(line, path);
    return isTooLongLine(served) && isContext?.(index + 1) ? clip(served, MAX_LINE_BYTES / 4) : served;
  });
}

function unitOf(text: Text, range: LineRange, reason: Reason): Unit {
  const bytes = byteLength(text.lines.slice(range.startLine - 1, range.endLine).join("\n")) + 1;
  const unit: Unit = { ...range, reason, state: "pending", bytes };
  if (isTooLongLine(text.lines[range.startLine - 1])) return { ...unit, state: "skipped", saving: "too-long" };
  const leads = text.leads.filter(({ line }) => holdsLine(range, line));
  return leads.length > 0 ? { ...unit, leads: leads.reduce((sum, lead) => sum + lead.weight, 0) } : unit;
}

/** The last line that the size limits allow. A line that is too long to serve stands alone. */
function furthestEnd(lines: readonly string[], range: LineRange, { maxLines, maxBytes }: Chunking): number {
  let end = range.startLine;
  if (isTooLongLine(lines[end - 1])) return end;
  let bytes = byteLength(lines[end - 1]) + 1;
  while (end < range.endLine && end - range.startLine + 1 < maxLines && !isTooLongLine(lines[end])) {
    bytes += byteLength(lines[end]) + 1;
    if (bytes > maxBytes) break;
    end++;
  }
  return end;
}

/**
 * The cost of a cut after each line: above all the number of definitions that it splits. Among equals, the end of
 * a definition or a blank line is better, which keeps a comment with the definition that it describes.
 */
function costsOfCutting({ lines, definitions }: Text): number[] {
  const opened = new Array<number>(lines.length + 2).fill(0);
  const ends = new Set<number>();
  for (const { startLine, endLine } of definitions) {
    opened[startLine]++;
    opened[Math.min(endLine, lines.length)]--;
    ends.add(endLine);
  }
  const costs = [0];
  for (let line = 1, depth = 0; line <= lines.length; line++) {
    depth += opened[line];
    costs.push(2 * depth + (ends.has(line) || lines[line - 1].trim() === "" ? 0 : 1));
  }
  return costs;
}

function cheapestCut(costs: readonly number[], startLine: number, furthest: number): number {
  let best = furthest;
  for (let line = furthest - 1; line >= startLine; line--) if (costs[line] < costs[best]) best = line;
  return best;
}
