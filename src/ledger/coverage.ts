// Which reviews cover a change together. What they leave out is what the gate refuses, and what a resumed review serves.
import { remember } from "../base/collections.ts";
import type { Change, DueFile } from "./change.ts";
import { fileIn, type FileReading, newestFirst, type Reading } from "./entries.ts";
import { type Demand, hasRead, holding } from "./reading.ts";

/** A line that names something which a change alters. */
export interface Use {
  path: string;
  line: number;
  name: string;
}

/** What the rule asks about the code around the change. */
export interface Surroundings {
  demandOn(path: string): Demand;
  /** Whether the file still has all the lines that a review read of it. */
  hasSameLines(path: string, file: FileReading): boolean;
  /** Whether a review read this change of a file, under another layout or on another version of the base's. */
  isSameChange(due: DueFile, file: FileReading): Promise<boolean>;
  /** Whether a review of these files would be served nothing, as of a new layout. */
  oweNoReading(files: readonly DueFile[]): Promise<boolean>;
  /** Whether the review ran on content that had this file as it is now. */
  wasBeside(reading: Reading, due: DueFile): boolean;
  /** The lines that came with a new base and name what it saw changed. Undefined if that cannot be told. */
  usesSince(reading: Reading): Promise<Use[] | undefined>;
  /** The lines by which `path` and a review's other files name each other's changes. Undefined if that cannot be told. */
  usesOfUndone(reading: Reading, path: string): Use[] | undefined;
  /** The lines that `users` add and that name what `files` change. */
  usesIn(users: readonly DueFile[], files: readonly DueFile[]): Promise<Use[]>;
}

export interface Coverage<Entry> {
  /** For each file that is covered, the reviews that read its change: one, one for each step of a stack, or none if it owes no reading. */
  covering: Map<DueFile, Entry[]>;
  uncovered: DueFile[];
  /** Where changes that were reviewed apart use each other. */
  newUses: Use[];
}

/** A stack of branches is rarely deeper, and each step tries every review of the file. */
const MAX_STEPS = 8;

/** The `preferred` review is tried first, and then those that saw the most. */
export async function coverageOf<Entry extends Reading>(
  change: Change,
  readings: readonly Entry[],
  around: Surroundings,
  preferred?: Entry,
): Promise<Coverage<Entry>> {
  const ranked = closestFirst(readings, change);
  if (preferred) ranked.sort((a, b) => Number(b === preferred) - Number(a === preferred));
  const coverage: Coverage<Entry> = { covering: new Map(), uncovered: [], newUses: [] };
  const freshness = new Map<Entry, Promise<boolean>>();
  const isFresh = (reading: Entry) => remember(freshness, reading, () => stillApplies(reading, change, around));

  async function stepsTo(due: DueFile, candidates: readonly Entry[]): Promise<Entry[] | undefined> {
    for (const reading of candidates) if (hasRead(reading, due) && await isFresh(reading)) return [reading];
    for (const reading of candidates.slice(0, MAX_STEPS)) {
      const middle = fileIn(reading, due.path)?.change?.baseHash;
      if (!middle || !hasRead(reading, { ...due, baseHash: middle }) || !await isFresh(reading)) continue;
      const below = await stepsTo({ ...due, hash: middle }, candidates.filter((other) => other !== reading));
      if (below) return [reading, ...below];
    }
  }

  async function readInAnotherForm(due: DueFile, candidates: readonly Entry[]): Promise<Entry[] | undefined> {
    for (const reading of candidates) {
      const file = fileIn(reading, due.path);
      if (file?.extent === "all" && await around.isSameChange(due, file) && await isFresh(reading)) return [reading];
    }
  }

  for (const due of change.files) {
    const candidates = holding(ranked, due.path, around.demandOn(due.path), due.hash);
    const steps = await stepsTo(due, candidates) ?? await readInAnotherForm(due, candidates);
    if (steps) coverage.covering.set(due, steps);
  }
  await dropWhereStrangersMeet(coverage, around);
  const left = change.files.filter((due) => !coverage.covering.has(due));
  // Proving it takes a parse, which is worth while only if nothing else is left.
  if (left.length > 0 && !await around.oweNoReading(left)) return { ...coverage, uncovered: left };
  for (const due of left) coverage.covering.set(due, []);
  return coverage;
}

/** By how many files they saw as they are now, then those that left nothing unread, then the newest. */
export function closestFirst<Entry extends Reading>(readings: readonly Entry[], { files }: Change): Entry[] {
  const ranks = new Map<Entry, number>();
  for (const reading of readings) {
    const same = files.filter(({ path, hash }) => fileIn(reading, path)?.hash === hash).length;
    ranks.set(reading, 2 * same + Number(reading.unread.length === 0));
  }
  return readings.toSorted((a, b) => ranks.get(b)! - ranks.get(a)! || newestFirst(a, b));
}

/** A changed file is judged by itself. Of any other, the lines that the review read must be there, or else not be used. */
export function editedElsewhere(reading: Reading, change: Change, around: Surroundings): string[] {
  const due = new Set(change.files.map(({ path }) => path));
  const edited: string[] = [];
  for (const [path, file] of Object.entries(reading.files)) {
    if (due.has(path) || file.hash === change.hashOf(path)) continue;
    const holds = file.extent ? around.usesOfUndone(reading, path)?.length === 0 : around.hasSameLines(path, file);
    if (!holds) edited.push(path);
  }
  return edited;
}

async function stillApplies(reading: Reading, change: Change, around: Surroundings): Promise<boolean> {
  const uses = await around.usesSince(reading);
  return uses?.length === 0 && editedElsewhere(reading, change, around).length === 0;
}

/** Changes that were reviewed apart, as in a merge queue, are covered together unless one uses what another changes. */
async function dropWhereStrangersMeet(
  { covering, newUses }: Coverage<Reading>,
  around: Surroundings,
): Promise<void> {
  const shares = Map.groupBy(covering.keys(), (due) => covering.get(due)![0]);
  for (const [reading, files] of shares) {
    for (const [other, othersFiles] of shares) {
      const users = othersFiles.filter((due) => other !== reading && !around.wasBeside(reading, due));
      const used = users.length > 0 ? files.filter((due) => !around.wasBeside(other, due)) : [];
      const uses = used.length > 0 ? await around.usesIn(users, used) : [];
      newUses.push(...uses);
      if (uses.length > 0) { for (const due of used) covering.delete(due); }
    }
  }
}
