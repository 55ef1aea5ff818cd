import { MAX_LINE_BYTES } from "../base/limits.ts";
import type { Definition, Lead } from "../base/outline.ts";
import { type LineRange, mergeRanges } from "../base/range.ts";
import { byteLength } from "../base/tokens.ts";
import type { Reason, Unit } from "./plan.ts";

export interface Chunking {
  maxLines: number;
  maxBytes: number;
}

/** What is known of a file's current text. */
export interface Text {
  lines: readonly string[];
  definitions: readonly Definition[];
  leads: readonly Lead[];
}

/** Cuts the ranges into pending units that hold each of their lines exactly once. */
export function chunk(text: Text, ranges: readonly LineRange[], reason: Reason, chunking: Chunking): Unit[] {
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

function isTooLong(line: string): boolean {
  return line.length * 3 > MAX_LINE_BYTES && byteLength(line) > MAX_LINE_BYTES;
}

export function hasTooLongLine(text: string): boolean {
  return text.split("\n").some(isTooLong);
}

function unitOf(text: Text, range: LineRange, reason: Reason): Unit {
  const bytes = byteLength(text.lines.slice(range.startLine - 1, range.endLine).join("\n")) + 1;
  const unit: Unit = { ...range, reason, state: "pending", bytes };
  if (isTooLong(text.lines[range.startLine - 1])) return { ...unit, state: "skipped", saving: "too-long" };
  const leads = text.leads.filter(({ line }) => range.startLine <= line && line <= range.endLine);
  return leads.length > 0 ? { ...unit, leads: leads.reduce((sum, lead) => sum + lead.weight, 0) } : unit;
}

/** The last line that the size limits allow. A line that is too long to serve stands alone. */
function furthestEnd(lines: readonly string[], range: LineRange, { maxLines, maxBytes }: Chunking): number {
  let end = range.startLine;
  if (isTooLong(lines[end - 1])) return end;
  let bytes = byteLength(lines[end - 1]) + 1;
  while (end < range.endLine && end - range.startLine + 1 < maxLines && !isTooLong(lines[end])) {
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
