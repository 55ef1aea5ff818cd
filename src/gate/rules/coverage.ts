// Which reviews speak for the content, and in words what they leave open.
import { distinct } from "../../base/collections.ts";
import { listSome } from "../../base/text.ts";
import type { GateReason } from "../../debate/views/gate_view.ts";
import { type Change, type DueFile, likeness } from "../../ledger/change.ts";
import { closestFirst, coverageOf, editedElsewhere, type Surroundings } from "../../ledger/coverage.ts";
import { fileIn, type Reading, type ReviewEntry } from "../../ledger/entries.ts";
import { hasRead, shortfallsOf } from "../../ledger/reading.ts";
import { GONE } from "../../plan/plan.ts";

export interface Reviews {
  /** Absent if none has seen any of this change. */
  main?: ReviewEntry;
  /** The reviews that cover some of it, by the files that they cover. */
  covering: Map<DueFile, ReviewEntry[]>;
  uncovered: DueFile[];
  gaps: GateReason[];
  /** Source that a review that speaks for it had to leave unread. */
  unread: Reading["unread"];
}

/** By whichever reviews cover it. A `named` one must be sound in itself, and others may help it. */
export async function reviewsOfChange(
  change: Change,
  readings: readonly ReviewEntry[],
  around: Surroundings,
  named?: ReviewEntry,
): Promise<Reviews> {
  const { covering, uncovered } = await coverageOf(change, readings, around, named);
  const vouching = new Set([...covering.values()].flat());
  const unread = [...covering].flatMap(([due, steps]) => unreadIn(steps, [due]));
  const ranked = closestFirst(readings, change);
  if (uncovered.length === 0 && !named) {
    return { main: readings.find((reading) => vouching.has(reading)), covering, uncovered, gaps: [], unread };
  }

  const isNear = (reading: Reading) => uncovered.some(({ path }) => fileIn(reading, path)?.extent);
  const related = ranked.filter((reading) => likeness(reading, change) > 0);
  const main = named ?? related.find(isNear) ?? ranked.find((reading) => vouching.has(reading)) ?? related[0];
  const gaps = main
    ? gapsOf(main, uncovered, change, around)
    : listing("NOT_REVIEWED", "Changed, and covered by no review", uncovered.map(({ path }) => path));
  return { main, covering, uncovered, gaps, unread: [...unread, ...unreadIn(main ? [main] : [], uncovered)] };
}

/** Why `main` does not cover the rest. There is a reason whenever some file is left. */
function gapsOf(main: Reading, uncovered: readonly DueFile[], change: Change, around: Surroundings): GateReason[] {
  const shortfalls = shortfallsOn(main, uncovered, around);
  const isEdited = ({ path, hash }: DueFile) => (fileIn(main, path)?.hash ?? hash) !== hash;
  const elsewhere = editedElsewhere(main, change, around);
  const isExplained = (due: DueFile) => {
    if (isEdited(due)) return true;
    const isUnfinished = fileIn(main, due.path)?.extent === "part" && shortfalls.length > 0;
    return isUnfinished || (hasRead(main, due) && shortfalls.length + elsewhere.length > 0);
  };
  const unseen = uncovered.filter((due) => !isExplained(due)).map(({ path }) => path);
  const gaps = [
    ...shortfalls,
    ...listing("EDITED", "Edited or deleted since the review", [
      ...uncovered.filter(isEdited).map(({ path }) => path),
      ...elsewhere,
    ]),
    ...listing("NOT_REVIEWED", "Changed, and covered by no review", unseen),
  ];
  if (main.base && main.base !== change.base && uncovered.some((due) => !isEdited(due))) {
    gaps.push({ code: "OTHER_BASE", message: "The review compared the code with another merge base." });
  }
  return gaps;
}

/** By one review alone, which answers for its own target. */
export function reviewOfTarget(named: ReviewEntry, change: Change, around: Surroundings): Reviews {
  const isSeen = ({ path, note }: DueFile) => {
    const file = fileIn(named, path);
    return file && (!named.base || file.change?.note === note || named.unrecorded?.includes("notes"));
  };
  const unseen = named.isTriage ? [] : change.files.filter((due) => !isSeen(due));
  const edited = Object.entries(named.files).filter(([path, file]) =>
    file.hash !== change.hashOf(path) && (file.extent || !around.hasSameLines(path, file))
  );
  const gaps = [
    ...shortfallsOn(named, change.files, around),
    ...listing("EDITED", "Edited or deleted since the review", edited.map(([path]) => path)),
    ...listing("NOT_REVIEWED", "Added or changed since the review", unseen.map(({ path }) => path)),
  ];
  const covering = new Map(change.files.filter(isSeen).map((due) => [due, [named]]));
  return { main: named, covering, uncovered: unseen, gaps, unread: named.unread };
}

function shortfallsOn(reading: Reading, files: readonly DueFile[], { demandOn }: Surroundings): GateReason[] {
  const paths = files.map(({ path }) => path).filter((path) => fileIn(reading, path));
  return distinct(["", ...paths].flatMap((path) => shortfallsOf(reading, demandOn(path))));
}

function unreadIn(readings: readonly Reading[], files: readonly DueFile[]): Reading["unread"] {
  const isSame = (reading: Reading, path: string) =>
    files.some((due) => due.path === path && fileIn(reading, path)?.hash === due.hash);
  return readings.flatMap((reading) => reading.unread.filter(({ path }) => isSame(reading, path)));
}

/** One reason for all the paths, or none if there are none. */
export function listing(code: string, what: string, paths: readonly string[]): GateReason[] {
  return paths.length > 0 ? [{ code, message: `${what}: ${listSome(paths, 10)}.`, paths: [...paths] }] : [];
}

/** The changed files that are covered without a line of them having been served. */
export function unservedFiles({ covering }: Reviews): { path: string; reason: string }[] {
  const unserved = [...covering].filter(([{ path }, steps]) =>
    steps.every((reading) => !fileIn(reading, path)?.read.length && !reading.unread.some((left) => left.path === path))
  );
  return unserved.map(([{ path, hash, baseHash }]) => {
    if (hash === GONE) return { path, reason: "deleted" };
    return { path, reason: baseHash ? "layout" : "empty" };
  });
}
