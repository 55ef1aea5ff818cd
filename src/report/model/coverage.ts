import { hashOf } from "../../base/hash.ts";
import { lineCount } from "../../base/range.ts";
import { costsVerdict, type Skipped } from "../../base/skip.ts";
import {
  type FileChange,
  layoutChanges,
  type Plan,
  type PlannedFile,
  type Unit,
  unreadSource,
} from "../../plan/plan.ts";

/** What became of a line in scope. The first three count as read. */
export const LINE_STATES = [
  "served",
  "sampled",
  "cached",
  "baseline",
  "screened",
  "overBudget",
  "tooLong",
  "pending",
] as const;
export type LineState = typeof LINE_STATES[number];
export type LineCounts = Record<LineState, number>;

export interface FileCoverage {
  path: string;
  hash: string;
  change?: FileChange["status"];
  /** What the change does beside its lines, such as a change of mode. */
  note?: string;
  /** How the lines that were served differ from the file. */
  notice?: string;
  /** The changed lines in which something was masked. */
  maskedLines?: number[];
  linesInScope: number;
  linesRead: number;
  lines: Partial<LineCounts>;
}

export interface ReportCoverage {
  linesInScope: number;
  linesRead: number;
  /** Rounded down, so that 100 means all. Absent when no line is in scope. */
  percentRead?: number;
  lines: LineCounts;
  files: FileCoverage[];
  /** `source` marks what may be source code left unread, which rules out PASS. */
  skipped: (Skipped & { source: boolean })[];
  /** The files that were skipped or cut short although they may be source. Each rules out PASS. */
  unreadSource: { path: string; reason: string }[];
  /** Places that use a change and were left out of the plan, because there were too many. */
  affectedOmitted: number;
  /** How many changed lines had something masked. */
  maskedLines: number;
  /** The changed lines that were proven to be the same code laid out anew, and so were not served. */
  layoutOnly: { path: string; lines: number }[];
}

export function reportCoverageOf(plan: Plan, affectedOmitted = 0): ReportCoverage {
  const planned = inScope(plan);
  const lines = linesByState(planned.flatMap(({ units }) => units));
  const { linesInScope, linesRead } = totalsOf(lines);
  return {
    linesInScope,
    linesRead,
    percentRead: linesInScope > 0 ? Math.floor(100 * linesRead / linesInScope) : undefined,
    lines,
    files: planned.map(fileCoverageOf),
    skipped: plan.skipped.map((skipped) => ({ ...skipped, source: costsVerdict(skipped) })),
    unreadSource: unreadSource(plan),
    affectedOmitted,
    layoutOnly: layoutChanges(plan),
    maskedLines: planned.reduce((sum, { change }) => sum + (change?.maskedLines?.length ?? 0), 0),
  };
}

/** Whether some of its lines were read neither in this session nor in one that it relies on. */
export function hasUnreadLines({ linesRead, linesInScope, lines }: FileCoverage): boolean {
  return linesRead + (lines.baseline ?? 0) < linesInScope;
}

/** Names the content under review: the same for the same files, whatever the commit or the session. */
export function contentDigestOf(plan: Plan): string {
  return hashOf(JSON.stringify(inScope(plan).map(({ path, hash }) => [path, hash])));
}

/** Leaves out the files that a session tracks only because a finding cites them. */
function inScope(plan: Plan): PlannedFile[] {
  const files = [...plan.files.values()].filter(({ units, change }) => units.length > 0 || change);
  return files.sort((a, b) => a.path < b.path ? -1 : 1);
}

function fileCoverageOf({ path, hash, change, notice, units }: PlannedFile): FileCoverage {
  const lines = linesByState(units);
  const present = Object.fromEntries(Object.entries(lines).filter(([, count]) => count > 0));
  const { status, note, maskedLines } = change ?? {};
  return { path, hash, change: status, note, notice, maskedLines, ...totalsOf(lines), lines: present };
}

function totalsOf(lines: LineCounts): { linesInScope: number; linesRead: number } {
  const linesInScope = LINE_STATES.reduce((sum, state) => sum + lines[state], 0);
  return { linesInScope, linesRead: lines.served + lines.sampled + lines.cached };
}

function linesByState(units: readonly Unit[]): LineCounts {
  const lines = Object.fromEntries(LINE_STATES.map((state) => [state, 0])) as LineCounts;
  for (const unit of units) lines[lineStateOf(unit)] += lineCount(unit);
  return lines;
}

function lineStateOf({ state, reason, saving }: Unit): LineState {
  if (state === "served") return reason === "sampled" ? "sampled" : "served";
  if (state !== "skipped") return state;
  if (saving === "baseline") return "baseline";
  if (saving === "budget") return "overBudget";
  return saving === "too-long" ? "tooLong" : "screened";
}
