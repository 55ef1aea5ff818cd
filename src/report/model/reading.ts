import { hashOf } from "../../base/hash.ts";
import { lineCount } from "../../base/range.ts";
import { costsVerdict, type Skipped } from "../../base/skip.ts";
import type { FileChange, Plan, PlannedFile, Unit } from "../../plan/plan.ts";

/** What became of a line in scope. The first three count as read. */
export const FATES = [
  "served",
  "sampled",
  "cached",
  "baseline",
  "screened",
  "overBudget",
  "tooLong",
  "pending",
] as const;
export type Fate = typeof FATES[number];
export type Lines = Record<Fate, number>;

export interface FileReading {
  path: string;
  hash: string;
  change?: FileChange["status"];
  linesInScope: number;
  linesRead: number;
  lines: Partial<Lines>;
}

export interface Reading {
  linesInScope: number;
  linesRead: number;
  /** Rounded down, so that 100 means all. Absent when no line is in scope. */
  percentRead?: number;
  lines: Lines;
  files: FileReading[];
  /** `source` marks what may be source code left unread, which rules out PASS. */
  skipped: (Skipped & { source: boolean })[];
  /** Places that use a change and were left out of the plan, because there were too many. */
  affectedOmitted: number;
}

export function readingOf(plan: Plan, affectedOmitted = 0): Reading {
  const planned = inScope(plan);
  const lines = linesByFate(planned.flatMap(({ units }) => units));
  const { linesInScope, linesRead } = totalsOf(lines);
  return {
    linesInScope,
    linesRead,
    percentRead: linesInScope > 0 ? Math.floor(100 * linesRead / linesInScope) : undefined,
    lines,
    files: planned.map(fileReadingOf),
    skipped: plan.skipped.map((skipped) => ({ ...skipped, source: costsVerdict(skipped) })),
    affectedOmitted,
  };
}

/** Whether some of its lines were read neither in this session nor in one that it relies on. */
export function hasUnreadLines({ linesRead, linesInScope, lines }: FileReading): boolean {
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

function fileReadingOf({ path, hash, change, units }: PlannedFile): FileReading {
  const lines = linesByFate(units);
  const present = Object.fromEntries(Object.entries(lines).filter(([, count]) => count > 0));
  return { path, hash, change: change?.status, ...totalsOf(lines), lines: present };
}

function totalsOf(lines: Lines): { linesInScope: number; linesRead: number } {
  const linesInScope = FATES.reduce((sum, fate) => sum + lines[fate], 0);
  return { linesInScope, linesRead: lines.served + lines.sampled + lines.cached };
}

function linesByFate(units: readonly Unit[]): Lines {
  const lines = Object.fromEntries(FATES.map((fate) => [fate, 0])) as Lines;
  for (const unit of units) lines[fateOf(unit)] += lineCount(unit);
  return lines;
}

function fateOf({ state, reason, saving }: Unit): Fate {
  if (state === "served") return reason === "sampled" ? "sampled" : "served";
  if (state !== "skipped") return state;
  if (saving === "baseline") return "baseline";
  if (saving === "budget") return "overBudget";
  return saving === "too-long" ? "tooLong" : "screened";
}
