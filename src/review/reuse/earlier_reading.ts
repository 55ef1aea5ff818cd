// What the earlier reviews of a repository have read of a new plan, and what has come since.
import { contains, type LineRange } from "../../base/range.ts";
import { pacer } from "../../base/work.ts";
import { continues, type DueFile, likeness } from "../../ledger/change.ts";
import { closestFirst, type Coverage, type Surroundings, type Use } from "../../ledger/coverage.ts";
import { fileIn, type ReviewEntry } from "../../ledger/entries.ts";
import { followReading } from "../../ledger/imprint.ts";
import { holding } from "../../ledger/reading.ts";
import { followRange, siteOf } from "../../plan/hunks.ts";
import type { Place, PlannedFile } from "../../plan/plan.ts";
import { without } from "../../plan/units.ts";
import type { Alteration } from "../context/changed_file.ts";
import { chooseContext } from "../context/choose_context.ts";
import type { Judged } from "../ledger/judged.ts";
import type { SessionCode } from "../session_code.ts";
import { editsSince, seenBefore } from "./seen_before.ts";
import type { EditedPlace } from "./take_over.ts";

export interface EarlierReading {
  /** The reviews that it relies on, newest first. */
  readers: ReviewEntry[];
  /** What they read and is still the same: of the change, and of the context that they were given. */
  read: Place[];
  /** Code beside the change that they did not see as it is now. */
  unseen: Place[];
  /** Where the files that they read have been edited since. */
  edited: EditedPlace[];
  /** What the change has become since. Whatever uses that has to be judged again. */
  alterations: Alteration[];
}

/** A name on more new lines than this is too common to tell anything, and only its real users are served. */
const MAX_LINES_A_NAME = 5;
const LINES_AROUND_A_USE = 2;

/** The whole change, for a review that takes nothing over. */
export function alterationsOf(code: Pick<SessionCode, "copyOf">, files: Iterable<PlannedFile>): Alteration[] {
  return [...files].flatMap(({ path, change }) =>
    change ? [{ path, ...change, before: code.copyOf(change.baseHash) }] : []
  );
}

/** A file that is covered for the gate is spared whole. In any other, so are the definitions in which nothing is new. */
export async function earlierReading(
  code: SessionCode,
  judged: Judged,
  around: Surroundings,
  coverage: Coverage<ReviewEntry>,
): Promise<EarlierReading> {
  const { change } = judged;
  const planned = (due: DueFile) => code.session.plan.files.get(due.path)!;
  const reading: EarlierReading = { readers: [], read: [], unseen: [], edited: [], alterations: [] };
  const filesOf = new Map<ReviewEntry, DueFile[]>();
  const relyOn = (reader: ReviewEntry, due: DueFile) => filesOf.set(reader, [...filesOf.get(reader) ?? [], due]);
  const add = (path: string, ranges: readonly LineRange[]) =>
    reading.read.push(...ranges.map(({ startLine, endLine }) => ({ path, startLine, endLine })));

  for (const [due, steps] of coverage.covering) {
    if (steps.length > 0) add(due.path, [...planned(due).units, ...stillThere(code, steps[0], due.path)]);
    for (const reader of steps) relyOn(reader, due);
  }
  const candidates = closestFirst(judged.readings, change);
  const pace = pacer(code.work);
  for (const due of coverage.uncovered) {
    await pace();
    const reader = holding(candidates, due.path, around.demandOn(due.path), due.hash).find((earlier) => {
      const file = fileIn(earlier, due.path);
      return file?.read.length && (change.base ? continues(due, file) : file.extent);
    });
    const edits = reader && await editsSince(code, judged, due.path, reader);
    if (!edits) {
      reading.alterations.push(...alterationsOf(code, [planned(due)]));
      continue;
    }
    const { seen, unseen } = await seenBefore(code, planned(due), reader, edits);
    add(due.path, [...seen, ...without(stillThere(code, reader, due.path), planned(due).units)]);
    reading.unseen.push(...unseen.map((range) => ({ path: due.path, ...range })));
    relyOn(reader, due);
    for (const hunk of edits.ownHunks) {
      const removed = hunk.newCount === 0 ? hunk.oldCount : undefined;
      reading.edited.push({ path: due.path, ...siteOf(hunk, planned(due).lines), removed });
    }
    if (edits.ownHunks.length > 0) {
      reading.alterations.push({ path: due.path, before: edits.before, hunks: edits.ownHunks });
    }
  }

  reading.readers = judged.readings.filter((reader) => filesOf.has(reader));
  for (const reader of reading.readers) await followOtherFiles(code, judged, around, reader, reading);
  const uses = [...coverage.newUses];
  const met = uses.length > 0 ? [...coverage.uncovered] : [];
  for (const [reader, files] of filesOf) {
    const gained = await around.usesSince(reader);
    uses.push(...gained ?? []);
    if (gained?.length !== 0) met.push(...files);
  }
  reading.unseen.push(...await newUsers(code, [...new Set(met)].map(planned), uses, reading.read));
  return reading;
}

/** The context of these files that no review has read, and the few lines that may be users by their words alone. */
async function newUsers(
  code: SessionCode,
  files: PlannedFile[],
  uses: readonly Use[],
  read: readonly Place[],
): Promise<Place[]> {
  if (files.length === 0) return [];
  const depth = code.session.settings.differential?.maxAffectedDepth ?? 1;
  const readIn = Map.groupBy(read, ({ path }) => path);
  const places: Place[] = [];
  for (const place of (await chooseContext(code, alterationsOf(code, files), depth)).places) {
    const isNew = uses.length === 0 ||
      uses.some(({ path, line }) => path === place.path && contains(place, { startLine: line, endLine: line }));
    if (isNew && without([place], readIn.get(place.path) ?? []).length > 0) places.push(place);
  }
  return [...places, ...linesAround(uses)];
}

function linesAround(uses: readonly Use[]): Place[] {
  const places: Place[] = [];
  for (const ofName of Map.groupBy(uses, ({ name }) => name).values()) {
    for (const { path, line } of ofName.length <= MAX_LINES_A_NAME ? ofName : []) {
      places.push({ path, startLine: Math.max(1, line - LINES_AROUND_A_USE), endLine: line + LINES_AROUND_A_USE });
    }
  }
  return places;
}

function rangesRead(code: SessionCode, reader: ReviewEntry, path: string): ReturnType<typeof followReading> {
  const file = fileIn(reader, path);
  return file ? followReading(file, { hash: code.source(path)?.hash, lines: code.plainLinesOf(path) }) : [];
}

function stillThere(code: SessionCode, reader: ReviewEntry, path: string): LineRange[] {
  return rangesRead(code, reader, path).flatMap(({ now }) => now ?? []);
}

/** The files outside the change: the context that the reader was given, and changes that have been taken back. */
async function followOtherFiles(
  code: SessionCode,
  judged: Judged,
  around: Surroundings,
  reader: ReviewEntry,
  reading: EarlierReading,
): Promise<void> {
  for (const [path, file] of Object.entries(reader.files)) {
    if (judged.dueAt(path) || reading.alterations.some((alteration) => alteration.path === path)) continue;
    if (!file.extent) {
      const ranges = rangesRead(code, reader, path);
      const edits = ranges.some(({ now }) => !now) ? await editsSince(code, judged, path, reader) : undefined;
      for (const { then, now } of ranges) {
        if (now) reading.read.push({ path, ...now });
        else reading.unseen.push({ path, ...followRange(edits?.hunks ?? [], then) });
      }
      continue;
    }
    const uses = judged.change.hashOf(path) === file.hash ? [] : around.usesOfUndone(reader, path);
    if (uses?.length === 0 || !file.change || likeness(reader, judged.change) === 0) continue;
    reading.unseen.push(...linesAround(uses ?? []));
    const edits = await editsSince(code, judged, path, reader);
    if (edits?.ownHunks.length) reading.alterations.push({ path, before: edits.before, hunks: edits.ownHunks });
  }
}
