// Which lines of a planned file an earlier review has read just as they are now.
import { lineCount, type LineRange, linesOf, overlaps, shifted } from "../../base/range.ts";
import { hunksOf } from "../../ledger/change.ts";
import { fileIn, type Reading } from "../../ledger/entries.ts";
import { aroundSites } from "../../plan/enclosing.ts";
import { addedBy, followRange, type Hunk, hunksBetween, removedBy, siteOf } from "../../plan/hunks.ts";
import { currentUnits, isRemoval, type PlannedFile } from "../../plan/plan.ts";
import { without } from "../../plan/units.ts";
import { MASK } from "../../secrets/values.ts";
import type { Judged } from "../ledger/judged.ts";
import { type SessionCode, textOfVersion, type Version } from "../session_code.ts";
import { withoutLayout } from "../units/layout.ts";
import { hunksSince, isExact, textOf } from "../units/plan_files.ts";
import { versionSeen } from "./past.ts";
import { isSparable } from "./take_over.ts";

/** A file in a review: its lines, its lines at that review's base, and the hunks between them. */
interface Side {
  lines: readonly string[];
  baseLines: readonly string[];
  hunks: readonly Hunk[];
}

/** How a file has changed since an earlier review. */
export interface EditsSince {
  before: Version;
  /** The file at that review's base. */
  baseLines: readonly string[];
  hunks: Hunk[];
  /** Those of `hunks` that did not come with a new base. */
  ownHunks: Hunk[];
}

/** Undefined if the version that it saw is lost. */
export async function editsSince(
  code: SessionCode,
  judged: Judged,
  path: string,
  earlier: Reading,
): Promise<EditsSince | undefined> {
  const before = await versionSeen(code, judged, earlier, path);
  if (!before) return undefined;
  const { change } = fileIn(earlier, path)!;
  const baseVersion = change?.baseHash &&
    await versionSeen(code, judged, earlier, change.from ?? path, change.baseHash);
  const baseLines = change ? baseVersion ? baseVersion.lines : [] : before.lines;
  const source = code.source(path);
  if (source?.hash === before.hash) return { before, baseLines, hunks: [], ownHunks: [] };
  const lines = source?.lines ?? [];
  const hunks = source ? hunksSince(before, source) : hunksBetween(before.lines, []);
  if (!judged.change.base) return { before, baseLines, hunks, ownHunks: hunks };

  const baseNow = judged.atBase.read(path)?.lines ?? [];
  const ofBase = new Set(hunksBetween(baseLines, baseNow).map((hunk) => wordingOf(hunk, baseLines, baseNow)));
  const ownHunks = hunks.filter((hunk) => !ofBase.has(wordingOf(hunk, before.lines, lines)));
  return { before, baseLines, hunks, ownHunks };
}

function wordingOf(hunk: Hunk, before: readonly string[], after: readonly string[]): string {
  return JSON.stringify([linesOf(before, removedBy(hunk)), linesOf(after, addedBy(hunk))]);
}

/**
 * The pending lines of `file` that `earlier` read, less the definitions in which anything is new to it. Those of the
 * definitions that are outside the change, as after an edit was taken back, are `unseen`.
 */
export async function seenBefore(
  code: SessionCode,
  file: PlannedFile,
  earlier: Reading,
  edits: EditsSince,
): Promise<{ seen: LineRange[]; unseen: LineRange[] }> {
  const source = code.source(file.path);
  const thenFile = fileIn(earlier, file.path)!;
  if (thenFile.change?.note !== file.change?.note) return { seen: [], unseen: [] };
  const baseLines = code.copyOf(file.change?.baseHash)?.lines ?? [];
  const now: Side = { lines: source?.lines ?? [], baseLines, hunks: file.change?.hunks ?? [] };
  const then: Side = { lines: edits.before.lines, baseLines: edits.baseLines, hunks: hunksOf(thenFile.change) };
  const hasSameBase = thenFile.change !== undefined && thenFile.change.baseHash === file.change?.baseHash;

  const pending = currentUnits(file).filter(isSparable);
  const readThen = thenFile.read.map(([startLine, endLine]) => ({ startLine, endLine }));
  const ownLines = { startLine: 1, endLine: thenFile.lines };
  const removalsThen = without(readThen, [ownLines]);
  const read = without(readThen, removalsThen)
    .map((range) => followRange(edits.hunks, range))
    .filter((range) => lineCount(range) > 0);
  const news = [
    ...await editsOfCode(code, file.path, edits),
    ...hasSameBase ? [] : unseenHunks(now, then, !earlier.base),
  ]
    .map((hunk) => siteOf(hunk, file.lines))
    .filter((site) => [...pending, ...earlier.base ? read : []].some((range) => overlaps(range, site)));
  const aroundNews = news.length > 0 ? aroundSites(await textOf(code, file.path, source!), news) : [];
  const toRead = [...without(pending, read), ...aroundNews];

  // Removed code that has units of its own is seen if the same lines were served as removed. One that says where
  // code went stands for more than its own line.
  const served = new Tally(removalsThen.flatMap((range) => linesOf(then.baseLines, shifted(range, -thenFile.lines))));
  const removals = file.units.filter((unit) =>
    isRemoval(unit, file) && (hasSameBase || !unit.about) &&
    served.takeAll(linesOf(baseLines, shifted(unit, -file.lines)))
  );
  return { seen: [...without(pending, toRead), ...removals], unseen: without(aroundNews, file.units) };
}

/** A push that only lays out anew what was read brings nothing to read. Two masks may hide different values. */
async function editsOfCode(code: SessionCode, path: string, { before, hunks }: EditsSince): Promise<Hunk[]> {
  const source = code.source(path);
  const text = textOfVersion(before);
  if (!source || !isExact(source) || hunks.length === 0 || text.includes(MASK)) return hunks;
  return await withoutLayout(code, path, { before: text, after: source.text }, hunks) ?? hunks;
}

/** The same text can be another change: against a new base, it may add or remove lines that it did not before. */
function unseenHunks(now: Side, then: Side, wasReadWhole: boolean): Hunk[] {
  const added = new Tally(wasReadWhole ? then.lines : then.hunks.flatMap((hunk) => linesOf(then.lines, addedBy(hunk))));
  const removed = new Tally(then.hunks.flatMap((hunk) => linesOf(then.baseLines, removedBy(hunk))));
  return now.hunks.flatMap((hunk) => {
    const unseen: Hunk[] = [];
    if (!removed.takeAll(linesOf(now.baseLines, removedBy(hunk)))) unseen.push({ ...hunk, newCount: 0 });
    for (let line = hunk.newStart; line < hunk.newStart + hunk.newCount; line++) {
      if (!added.takeAll([now.lines[line - 1]])) unseen.push({ ...hunk, newStart: line, newCount: 1 });
    }
    return unseen;
  });
}

/** Lines, each of which can be accounted for once. */
class Tally {
  readonly #left = new Map<string, number>();

  constructor(lines: readonly string[]) {
    for (const line of lines) this.#left.set(line, (this.#left.get(line) ?? 0) + 1);
  }

  /** Whether all were there. Two diffs of one change may differ in the blank lines and brackets that they pair. */
  takeAll(lines: readonly string[]): boolean {
    let hasAll = true;
    for (const line of lines.filter((line) => /[^\s(){}[\];,]/.test(line))) {
      const left = this.#left.get(line) ?? 0;
      this.#left.set(line, left - 1);
      if (left <= 0) hasAll = false;
    }
    return hasAll;
  }
}
