import type { Lead } from "../base/outline.ts";
import { holdsLine, lineCount, type LineRange } from "../base/range.ts";
import { costsVerdict, type Skipped } from "../base/skip.ts";
import { type Hunk, isAdded, linesIn, siteOf } from "./hunks.ts";

export type Reason = "target" | "changed" | "affected" | "sampled" | "always-full";
export type UnitState = "pending" | "served" | "cached" | "skipped";

/** Why a unit is not served in this session. `previous` is the session that a re-verification continues. */
export type Saving = "cache" | "previous" | "baseline" | "tier" | "budget" | "too-long";

export const TIERS = ["screen", "focused", "exhaustive"] as const;
export type Tier = typeof TIERS[number];

/** The piece in which code is served, counted and cached. */
export interface Unit extends LineRange {
  reason: Reason;
  state: UnitState;
  bytes: number;
  /** For a sample, the saving that it checks. */
  saving?: Saving;
  /** Why a pending unit is asked for, when it is not simply unread. */
  cause?: "stale" | "confidence" | "impact";
  /** Of several readers, those that have been served it. It is pending until all have. */
  readBy?: number[];
  /** Why context is here, such as "calls charge". It is shown above the lines. */
  about?: string;
  /** The summed weight of its leads. */
  leads?: number;
}

/** How a file differs from the base of a differential review. */
export interface FileChange {
  status: "added" | "modified" | "deleted" | "renamed";
  from?: string;
  /** Names the session's copy of the base version. Absent if there is none. */
  baseHash?: string;
  hunks: Hunk[];
  /** What is left of `hunks` once layout is overlooked. Absent where that is all of them. */
  codeHunks?: Hunk[];
  /** Added lines that stood elsewhere in the base. */
  movedIn?: MovedIn[];
  /** Removed lines that are served in their new place. */
  movedOut?: Pick<Move, "from" | "to">[];
  /** What it does beside the lines, such as a change of mode. It is served with line 1, and may be quoted there. */
  note?: string;
  /** The added lines in which something was masked. */
  maskedLines?: number[];
  /** Those on added lines. A report lists the ones that no reviewer took up. */
  leads?: Lead[];
}

export interface Move {
  /** Lines of the base. */
  from: Place;
  to: Place;
  /** What was edited on the way, in the line numbers of both places. The other lines differ at most by one indent. */
  edits: Hunk[];
}

export interface MovedIn extends Move {
  /** Names the session's copy of the file that it came from. */
  baseHash: string;
  /** Says how the conditions under which it is built have changed. */
  conditions?: string;
}

/** Where a change's note is served and cited. */
export const NOTE_PLACE: LineRange = { startLine: 1, endLine: 1 };

/** The hash of a file that does not exist. */
export const GONE = "";

export interface PlannedFile {
  path: string;
  hash: string;
  /** Size and times when hashed, to notice an edit without reading. */
  stamp: string;
  lines: number;
  bytes: number;
  risk: number;
  /** How many files of the plan import it. Kept, so that its risk is the same when it alone is planned again. */
  dependents?: number;
  /** Its place among the changed files: after those that it imports. */
  order?: number;
  /** Sorted and disjoint. Removed code too long to show in place has units past the end: `lines + n` is base line n. */
  units: Unit[];
  change?: FileChange;
  /** How the lines that are served differ from the file, as when it is not valid in its encoding. */
  notice?: string;
  /** Its line numbers are not the file's own, as for a large notebook that is saved on one line. */
  isRenumbered?: boolean;
  /** Its outline was served in the screen tier. */
  outlined?: boolean;
  /** The client's doubt about it, until it is served again. */
  doubt?: { score: number; source: string };
}

export interface Plan {
  files: Map<string, PlannedFile>;
  skipped: Skipped[];
  /** Absent when the session has no pipeline, which reads as much as `exhaustive`. */
  tier?: Tier;
}

/** Stands among the skipped files while the workspace cannot be opened. */
export const WORKSPACE_GONE: Skipped = { path: "./", reason: "unreadable" };

export interface Place extends LineRange {
  path: string;
}

export interface Coverage {
  /** Lines of the units that are pending, served or cached. */
  linesRequired: number;
  /** Lines served or cached. */
  linesRead: number;
  linesCached: number;
  linesSampled: number;
  /** Lines in scope that a tier, a budget or a baseline left out. */
  linesSkipped: number;
}

export function isRead(unit: Unit): boolean {
  return unit.state === "served" || unit.state === "cached";
}

export function isPending(unit: Unit): boolean {
  return unit.state === "pending";
}

export function isUnreadBy(unit: Unit, reader = 1): boolean {
  return isPending(unit) && !unit.readBy?.includes(reader);
}

/** Served in this session, or still to be. */
export function isToRead(unit: Unit): boolean {
  return unit.state === "pending" || unit.state === "served";
}

/** The hunks that a review must be shown. */
export function hunksToRead({ hunks, codeHunks }: Pick<FileChange, "hunks" | "codeHunks">): Hunk[] {
  return codeHunks ?? hunks;
}

/** The lines that a review must be served to have seen the file's change, or all of a file that has none. */
export function sitesToRead({ change, lines }: PlannedFile): LineRange[] {
  const sites = change ? hunksToRead(change).map((hunk) => siteOf(hunk, lines)) : [{ startLine: 1, endLine: lines }];
  return sites.filter((site) => lineCount(site) > 0);
}

/** The files in which a change has lines that only lay the code out anew, with how many it added or removed. */
export function layoutChanges({ files }: Plan): { path: string; lines: number }[] {
  const changes: { path: string; lines: number }[] = [];
  for (const { path, change } of files.values()) {
    if (change?.codeHunks) changes.push({ path, lines: linesIn(change.hunks) - linesIn(change.codeHunks) });
  }
  return changes;
}

/** Whether these lines of a file's plan stand for code that the change removed. */
export function isRemoval(range: LineRange, file: PlannedFile): boolean {
  return range.startLine > file.lines;
}

/** The units on the file's own lines. */
export function currentUnits(file: PlannedFile): Unit[] {
  return file.units.filter((unit) => !isRemoval(unit, file));
}

/** In a review of a change, a lead is shown only on a line that the change wrote. */
export function showsLeadAt({ units, change }: PlannedFile, line: number): boolean {
  const reason = units.find((unit) => holdsLine(unit, line))?.reason;
  if (change && reason !== "always-full") return isAdded(hunksToRead(change), line);
  return reason !== "affected";
}

export function coverageOf(files: Iterable<PlannedFile>): Coverage {
  const coverage = { linesRequired: 0, linesRead: 0, linesCached: 0, linesSampled: 0, linesSkipped: 0 };
  for (const file of files) {
    for (const unit of file.units) {
      const lines = lineCount(unit);
      if (unit.state === "skipped") coverage.linesSkipped += lines;
      else coverage.linesRequired += lines;
      if (isRead(unit)) coverage.linesRead += lines;
      if (unit.state === "cached") coverage.linesCached += lines;
      if (unit.reason === "sampled" && unit.state === "served") coverage.linesSampled += lines;
    }
  }
  return coverage;
}

export function bytesOf(files: Iterable<PlannedFile>, wanted: (unit: Unit) => boolean): number {
  let bytes = 0;
  for (const file of files) for (const unit of file.units) if (wanted(unit)) bytes += unit.bytes;
  return bytes;
}

export function filesWith(plan: Plan, wanted: (unit: Unit) => boolean): PlannedFile[] {
  return [...plan.files.values()].filter((file) => file.units.some(wanted));
}

/** Source in scope that this session will never read. Each entry rules out PASS. */
export function unreadSource(plan: Plan): { path: string; reason: string }[] {
  const leftOut = (saving: Saving, reason: string) =>
    filesWith(plan, (unit) => unit.state === "skipped" && unit.saving === saving).map(({ path }) => ({ path, reason }));
  return [
    ...plan.skipped.filter(costsVerdict),
    ...leftOut("too-long", "line-too-long"),
    ...leftOut("budget", "over-budget"),
  ];
}

/** Rewrites units, and returns only the files in which one changed. */
export function mapUnits(files: Iterable<PlannedFile>, change: (unit: Unit, file: PlannedFile) => Unit): PlannedFile[] {
  const changed: PlannedFile[] = [];
  for (const file of files) {
    const units = file.units.map((unit) => change(unit, file));
    if (units.some((unit, index) => unit !== file.units[index])) changed.push({ ...file, units });
  }
  return changed;
}

/** The unit, to be read whatever spared it before. A line that is too long can never be. */
export function reopened(unit: Unit, cause?: Unit["cause"]): Unit {
  if (unit.saving === "too-long") return unit;
  return { ...unit, state: "pending", saving: undefined, readBy: undefined, cause };
}

export function spared(unit: Unit, saving: Saving): Unit {
  if (unit.saving === "too-long") return unit;
  const state = saving === "cache" || saving === "previous" ? "cached" : "skipped";
  return { ...unit, state, saving, cause: undefined };
}
