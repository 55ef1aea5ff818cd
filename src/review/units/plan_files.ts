// Plans files as they are on disk: whole, or as their changes from the base.
import { posix } from "node:path";
import type { Lead } from "../../base/outline.ts";
import { type LineRange, shifted } from "../../base/range.ts";
import type { Skipped } from "../../base/skip.ts";
import { isTestPath } from "../../base/file_kinds.ts";
import { listSome, visibleLines } from "../../base/text.ts";
import { byteLength } from "../../base/tokens.ts";
import { pacer } from "../../base/work.ts";
import type { Session } from "../../debate/state/session.ts";
import { chunk, type Text } from "../../plan/chunks.ts";
import { aroundSites } from "../../plan/enclosing.ts";
import { type Hunk, hunksBetween, isAdded } from "../../plan/hunks.ts";
import {
  type FileChange,
  GONE,
  hunksToRead,
  NOTE_PLACE,
  type PlannedFile,
  type Reason,
  sitesToRead,
  spared,
} from "../../plan/plan.ts";
import { isWithin } from "../../base/is_within.ts";
import { readingOrder } from "../../plan/order.ts";
import { riskOf } from "../../plan/risk.ts";
import { globMatcher } from "../../base/glob.ts";
import { linesToCompare, skipReasonOf, type Source } from "../../workspace/source.ts";
import { describeMoveOut, goneLines, isLongRemoval } from "../../briefs/code_rows.ts";
import { hunksFrom, maskedLinesIn } from "../scope/changed_lines.ts";
import { isSource } from "../../workspace/read_content.ts";
import { learnSecrets } from "../scope/recall_secrets.ts";
import { type BaseVersion, type Subject, withBase } from "../scope/scope.ts";
import type { SessionCode, Version } from "../session_code.ts";
import { withDeletionsOutlined } from "./deleted_files.ts";
import { withoutLayout } from "./layout.ts";
import { withMoves } from "./moved_code.ts";

const LISTED_MOVES = 8;

/** The lines of a file, unmasked, to measure and compare. Masking all of a large target would be wasted work. */
function plainLines({ text }: Source): string[] {
  return visibleLines(text);
}

export function wholeOf(lines: readonly string[]): LineRange[] {
  return lines.length > 0 ? [{ startLine: 1, endLine: lines.length }] : [];
}

export async function textOf(code: SessionCode, path: string, source: Source): Promise<Text> {
  const definitions = await code.index.outlineOfText(path, source.text, code.work);
  return { path, lines: plainLines(source), definitions, leads: [] };
}

/** A file in the plan that has no units yet: the session follows its changes. */
export function tracked(
  session: Session,
  path: string,
  source: Source,
  lines: readonly string[] = plainLines(source),
): PlannedFile {
  return {
    path,
    hash: source.hash,
    // An empty stamp makes the next call compare the content.
    stamp: "",
    lines: lines.length,
    bytes: byteLength(source.text),
    risk: session.plan.files.get(path)?.risk ?? riskOf({ path }),
    units: [],
    notice: source.notice,
    isRenumbered: source.cells === "renumbered" || undefined,
  };
}

export async function planFiles(
  code: SessionCode,
  subjects: readonly Subject[],
): Promise<{ files: PlannedFile[]; skipped: Skipped[] }> {
  const { session, index, work } = code;
  const paths = subjects.map(({ path }) => path);
  if (session.settings.differential?.maxAffectedDepth && subjects.length > 0) index.readWordsAhead(work);
  // Leads first: that parse yields the outlines too. A search for secrets need not wait for the parser.
  const parse = async () => ({ leads: await index.leads(paths, work), outlines: await index.outlines(paths, work) });
  const [{ leads, outlines }] = await Promise.all([parse(), learnSecrets(code, paths)]);
  const isAlwaysFull = globMatcher(session.settings.alwaysFullPatterns);
  const pace = pacer(work);
  const files: PlannedFile[] = [];
  const skipped: Skipped[] = [];
  const shownLeads = new Map<string, readonly Lead[]>();

  await withBase(code, async (readBase) => {
    for (const [done, subject] of subjects.entries()) {
      await pace();
      const { path, from } = subject;
      work.progress?.(done, subjects.length, "Planning");
      const { stamp, read } = code.stamped(path);
      const before = isWithin(path, session.target) ? readBase(from ?? path) : undefined;
      const isInReview = path === session.target || session.plan.files.has(path);
      const reason = whySkipped(subject, read, before, isInReview);
      if (reason) skipped.push({ path, reason });
      else if (isSource(read)) {
        const text: Text = { path, lines: plainLines(read), definitions: [], leads: [] };
        const file = tracked(code.session, path, read, text.lines);
        // Of a link, the stamp and the index describe the file that it leads to.
        if (!read.describes) {
          file.stamp = stamp;
          text.definitions = outlines.get(path) ?? [];
          text.leads = leads.get(path) ?? [];
        }
        const change = await changeOf(code, subject, read, before);
        // What was there before is not this review's lead.
        const newLeads = text.leads.filter(({ line }) => change && isAdded(hunksToRead(change), line));
        if (change && !isAlwaysFull(path)) text.leads = newLeads;
        if (change && newLeads.length > 0) change.leads = newLeads;
        shownLeads.set(path, text.leads);
        files.push(withUnits(code.session, { ...file, change }, text, isAlwaysFull(path)));
      } else if (before) files.push(deletedFile(code, path, before));
      // Deleted, and not text at the base.
      else if (session.base?.kind === "git" && !session.plan.files.has(path)) skipped.push({ path, reason: "deleted" });
    }
  });
  const complete = withMoves(code, files).map((file) => withRemovals(code, file));
  return { files: await ranked(code, await withDeletionsOutlined(code, complete), shownLeads), skipped };
}

/** With their risk and their order. A file that is planned again keeps what it had of the others. */
async function ranked(
  { session, index, work }: SessionCode,
  files: PlannedFile[],
  leads: Map<string, readonly Lead[]>,
): Promise<PlannedFile[]> {
  const paths = files.map(({ path }) => path);
  const { edges } = await index.graph(paths, work);
  const importCounts = await index.importCounts(paths, work);
  const withRisks = files.map((file) => {
    const { path } = file;
    const dependents = session.plan.files.get(path)?.dependents ?? importCounts.get(path);
    return { ...file, dependents, risk: riskOf({ path, leads: leads.get(path), dependents }) };
  });
  const importsOf = (path: string) => Object.hasOwn(edges, path) ? edges[path] : [];
  const isFirstPlan = session.plan.files.size === 0;
  const order = readingOrder(withRisks.filter(({ change }) => change && isFirstPlan), importsOf);
  return withRisks.map((file) => ({
    ...file,
    order: order.get(file.path) ?? session.plan.files.get(file.path)?.order,
  }));
}

export function whySkipped(
  { path, from, isChanged }: Subject,
  read: ReturnType<SessionCode["read"]>,
  before: BaseVersion | undefined,
  isInReview: boolean,
): Skipped["reason"] | undefined {
  // A file cannot leave a review that it is part of, or that names it, by calling itself generated.
  if (read && !isSource(read)) {
    return read.skipped === "generated" && (isInReview || before) ? "too-large" : read.skipped;
  }
  if (isInReview || isChanged) return undefined;
  const skippedBefore = before?.source && skipReasonOf(from ?? path, before.source);
  if (!read) return skippedBefore;
  return before && !skippedBefore ? undefined : skipReasonOf(path, read);
}

async function changeOf(
  code: SessionCode,
  { path, from, note }: Subject,
  source: Source,
  before: BaseVersion | undefined,
): Promise<FileChange | undefined> {
  const { base, target } = code.session;
  if (!base || !isWithin(path, target) || (before?.hash === source.hash && !from && !note)) return undefined;
  const status = !before ? "added" : from ? "renamed" : "modified";
  const copy = before?.copy;
  const hunks = copy && !before.source ? hunksSince(copy, source) : hunksFrom(before?.source, source);
  const masked = maskedLinesIn(source, hunks);
  const change: FileChange = { status, hunks, note, maskedLines: masked.length > 0 ? masked : undefined };
  if (!copy) return change;
  code.keep(path, copy);
  const codeHunks = before.source && await codeHunksOf(code, { path, from }, before.source, source, hunks);
  return { ...change, from, baseHash: copy.hash, codeHunks };
}

/** What is left of `hunks` once layout is overlooked. Undefined if none is proven to be layout. */
export async function codeHunksOf(
  parser: Parameters<typeof withoutLayout>[0],
  { path, from }: Subject,
  before: Source,
  now: Source,
  hunks: readonly Hunk[],
): Promise<Hunk[] | undefined> {
  // A file that gets another type is read by another grammar.
  const isComparable = posix.extname(from ?? path) === posix.extname(path) && isExact(before) && isExact(now);
  return isComparable ? await withoutLayout(parser, path, { before: before.text, after: now.text }, hunks) : undefined;
}

/** Whether its text is all that the file holds. */
export function isExact(source: Source): boolean {
  return !source.undecoded && !source.describes && !source.cells;
}

/** The hunks from a masked copy, or from nothing, to the file now. Where only a secret changed, the masked lines. */
export function hunksSince(copy: Version | undefined, source: Source): Hunk[] {
  const hunks = hunksBetween(copy?.lines ?? [], source.lines);
  return hunks.length > 0 || !copy || copy.hash === source.hash
    ? hunks
    : hunksBetween(copy.lines, linesToCompare(source));
}

function withUnits(session: Session, file: PlannedFile, text: Text, alwaysFull: boolean): PlannedFile {
  const { base, target, settings } = session;
  const units = (ranges: LineRange[], reason: Reason) => chunk(text, ranges, reason, settings.chunking);
  if (!isWithin(file.path, target)) return file;
  if (alwaysFull) return { ...file, units: units(wholeOf(text.lines), "always-full") };
  if (!base) return { ...file, units: units(wholeOf(text.lines), "target") };
  if (file.change) {
    const ranges = aroundSites(text, sitesToRead(file));
    if (file.change.note && file.lines > 0) ranges.push(NOTE_PLACE);
    const { hunks } = file.change;
    const isContext = (line: number) => !isAdded(hunks, line);
    return { ...file, units: chunk({ ...text, isContext }, ranges, "changed", settings.chunking) };
  }
  if (base.kind === "git" || (settings.differential?.skipUnchangedTests && isTestPath(file.path))) return file;
  return { ...file, units: units(wholeOf(text.lines), "target").map((unit) => spared(unit, "baseline")) };
}

function deletedFile(code: SessionCode, path: string, before: BaseVersion): PlannedFile {
  const { copy } = before;
  if (copy) code.keep(path, copy);
  const change: FileChange = { status: "deleted", baseHash: copy?.hash, hunks: hunksBetween(copy?.lines ?? [], []) };
  const risk = riskOf({ path });
  return { path, hash: GONE, stamp: "", lines: 0, bytes: 0, risk, units: [], change };
}

/** Removed lines are shown where they stood, unless they are too many for that or no line is left to show them by. */
function withRemovals(code: SessionCode, file: PlannedFile): PlannedFile {
  const lines = code.copyOf(file.change?.baseHash)?.lines;
  if (!lines) return file;
  const { movedOut } = file.change!;
  const apart = hunksToRead(file.change!).map((hunk) => goneLines(hunk, movedOut))
    .filter((gone) => file.lines === 0 || isLongRemoval(lines, gone)).flat();
  // With no line left to say it beside, the first one of the base says where the code went.
  const about = file.lines === 0 && movedOut ? listSome(movedOut.map(describeMoveOut), LISTED_MOVES) : undefined;
  if (about) apart.push({ startLine: 1, endLine: 1 });
  const text = { path: file.path, lines, definitions: [], leads: [] };
  const units = chunk(text, apart, "changed", code.session.settings.chunking);
  if (about) units[0].about = about;
  return { ...file, units: [...file.units, ...units.map((unit) => shifted(unit, file.lines))] };
}
