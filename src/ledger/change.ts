// The content that is judged, and whether an earlier review was about the same change.
import { isProsePath } from "../base/file_kinds.ts";
import { isWithin } from "../base/is_within.ts";
import { overlaps } from "../base/range.ts";
import { countHeld, wordsIn } from "../base/words.ts";
import { keyOf } from "../debate/state/question.ts";
import { type Hunk, removedBy } from "../plan/hunks.ts";
import { GONE } from "../plan/plan.ts";
import { type Diff, lineDigests, wordDigests } from "./digest.ts";
import { type ChangeReading, fileIn, type FileReading, type Reading, type ReviewEntry } from "./entries.ts";

export interface Change {
  /** The merge base. Without one, `files` are all those in scope, and each is new. */
  base?: string;
  files: readonly DueFile[];
  /** Those that the content's history has and the base lacks. */
  commits?: readonly string[];
  /** Of any file. `GONE` if it is missing, and undefined if it cannot be read as source. */
  hashOf(path: string): string | undefined;
  /** Of any file. None if the merge base lacks it. */
  baseLinesOf(path: string): readonly string[];
  /** Undefined if that commit lacks the file, or the clone that commit. */
  linesAt(commit: string | undefined, path: string): readonly string[] | undefined;
  /** What reviews saw of it before its lines were rewritten. */
  formerEdits?: readonly { path: string; edits: readonly number[] }[];
}

/** A file that needs a review. */
export interface DueFile {
  path: string;
  hash: string;
  /** Its name, and its hash, at the base. */
  from?: string;
  baseHash?: string;
  /** What the change does to it beside its lines. */
  note?: string;
  /** Worked out when it is first asked for. Without a base it is empty. */
  diff(): Diff;
}

export function hunksOf(change: ChangeReading | undefined): Hunk[] {
  const hunks = change?.hunks ?? [];
  return hunks.map(([oldStart, oldCount, newStart, newCount]) => ({ oldStart, oldCount, newStart, newCount }));
}

/** The files that the review was about, as opposed to their context. */
export function subjectsOf({ files }: Reading): [string, FileReading][] {
  return Object.entries(files).filter(([, { extent }]) => extent);
}

export function codeOf(reading: Reading): [string, FileReading][] {
  return subjectsOf(reading).filter(([path]) => !isProsePath(path));
}

/** The file that has this name in the content, or had it in the base. */
export function dueUnder({ files }: Change, path: string): DueFile | undefined {
  return files.find((due) => due.path === path || due.from === path);
}

/** Those that can tell a change under another path. Unrelated files share comments, such as a licence header. */
export function codeEditsOf({ change }: FileReading): number[] {
  return change?.codeEdits ?? change?.edits ?? [];
}

/** Whether the edits that are made `now` include most of those that were made `then`. */
export function isMostlyMade(then: readonly number[], now: Iterable<number>): boolean {
  const made = new Set(now);
  return then.filter((edit) => made.has(edit)).length > then.length / 2;
}

/** What has become of a file that the reviewed change added, or that the base has renamed since. No diff shows either. */
export function renamedSince(reading: Reading, path: string, { files, hashOf, linesAt }: Change): DueFile | undefined {
  const file = fileIn(reading, path);
  if (!file?.change || hashOf(path) !== GONE) return undefined;
  const { hash, lines, change: { baseHash, edits } } = file;
  const isAlike = (due: DueFile) => {
    if (hash === GONE) return due.hash === GONE && due.baseHash === baseHash;
    const { added, edits: now } = due.diff();
    // The longest lines of two unrelated new files may be those of one template.
    const isAsLong = baseHash || Math.abs(added.length - lines) <= lines / 4;
    return due.hash === hash || (isAsLong && isMostlyMade(edits, now) && isMostlyMade(codeEditsOf(file), now));
  };
  return files.find((due) => {
    if (Boolean(due.baseHash) !== Boolean(baseHash) || fileIn(reading, due.path) || !isAlike(due)) return false;
    // A file that was there beside it is its twin.
    return !baseHash || !linesAt(reading.base, due.path);
  });
}

/** Whether `due` is the change that a review saw in that file, or what amending or rebasing has made of it. */
export function continues(due: DueFile, file: FileReading | undefined): boolean {
  if (!file?.extent) return false;
  const { change } = file;
  if (file.hash === due.hash || change?.edits.some((edit) => due.diff().edits.includes(edit))) return true;
  return change !== undefined && change.baseHash === due.baseHash && touchSameLines(hunksOf(change), due.diff().hunks);
}

/** Two changes to the same lines both remove them, and may share an import, so most of what they add must agree. */
function keepsCode(due: DueFile, { hash, change }: FileReading): boolean {
  if (hash === due.hash) return true;
  const { added, removed, edits } = due.diff();
  const removals = new Set(added.length > 0 ? lineDigests("-", removed) : []);
  const [then, now] = [change?.edits ?? [], edits].map((all) => all.filter((edit) => !removals.has(edit)));
  return isMostlyMade(then, now) || isMostlyMade(now, then);
}

/** Any two lines may share fewer. */
const TELLING_WORDS = 3;

/**
 * Whether a short change that the base lacks is still made, with its line rewritten in another place. In another file,
 * which has less to do with it, all its words must be there.
 */
function isRewrittenElsewhere(path: string, { change: then }: FileReading, change: Change): boolean {
  const { words = [], edits = [], baseHash = GONE } = then ?? {};
  const own = dueUnder(change, path);
  if (words.length < TELLING_WORDS || (!own && baseHash !== change.hashOf(path))) return false;
  const isLike = (line: readonly number[], mayLack: number) =>
    words.filter((word) => !line.includes(word)).length <= mayLack;
  const few = Math.floor(words.length / 4);
  const isMade = change.files.some((due) => {
    // To remove the same lines from another file is to make a like change to a twin.
    if (due !== own && lineDigests("-", due.diff().removed).some((edit) => edits.includes(edit))) return false;
    return due.diff().addedWords().some((line) => isLike(line, due === own ? few : 0));
  });
  if (!isMade || !own || baseHash === (own.baseHash ?? GONE)) return isMade;
  // The base has edited the file since, perhaps by merging that change.
  return !change.baseLinesOf(own.path).some((line) => isLike(wordDigests(line), few));
}

/** Each review's edits in the files where this change continues it. */
export function formerEditsOf(change: Change, readings: readonly Reading[]): Change["formerEdits"] {
  return readings.flatMap(codeOf).flatMap(([path, file]) => {
    const due = dueUnder(change, path);
    return due && continues(due, file) ? [{ path, edits: codeEditsOf(file) }] : [];
  });
}

/** Whether most of the review's change is made here under any path, as after it or the base moved code between files. */
function isMoved(reading: Reading, change: Change): boolean {
  const subjects = codeOf(reading);
  const paths = subjects.map(([path]) => path);
  // A line that many files gained, such as an import, counts once.
  const then = [...new Set(subjects.flatMap(([, file]) => codeEditsOf(file)))];
  const rewritten = change.formerEdits?.filter(({ path }) => !paths.includes(path)) ?? [];
  const now = new Set([...change.files.map((due) => due.diff()), ...rewritten].flatMap(({ edits }) => edits));
  if (!isMostlyMade(then, now)) return false;
  // Once it is merged, the lines that it added are the base's, and this change only moves or copies them.
  const duePaths = change.files.map(({ path }) => path);
  const inBase = [...paths, ...duePaths].flatMap(change.baseLinesOf);
  // This is a like change to other code while the lines that it removed are still there, or if another file had them too.
  const left = paths.filter((path) => !dueUnder(change, path)).flatMap(change.baseLinesOf);
  const twins = duePaths.filter((path) => !paths.includes(path));
  const inTwins = twins.flatMap((path) => change.linesAt(reading.base, path) ?? []);
  for (const edit of [...lineDigests("+", inBase), ...lineDigests("-", [...left, ...inTwins])]) now.delete(edit);
  return isMostlyMade(then, now);
}

function touchSameLines(these: readonly Hunk[], those: readonly Hunk[]): boolean {
  const beside = (hunk: Hunk) => ({ startLine: hunk.oldStart - 1, endLine: removedBy(hunk).endLine + 1 });
  return these.some((one) => those.some((other) => overlaps(beside(one), beside(other))));
}

/**
 * The share of a review's change that this one continues, from 0 to 1. Unrelated changes meet in prose, such as a
 * changelog, so that counts only where there is nothing else. A review of whole files saw all of a change, or none.
 */
export function likeness(reading: Reading, change: Change, isContinued: typeof keepsCode = continues): number {
  const inTarget = change.files.filter(({ path }) => isWithin(path, reading.target));
  if (!change.base) return Number(inTarget.some(({ path }) => fileIn(reading, path)?.extent));
  if (!reading.base) {
    const seen = inTarget.filter(({ path, hash }) => fileIn(reading, path)?.hash === hash);
    return Number(seen.length > 0 && inTarget.every((due) => seen.includes(due) || !due.hash));
  }
  const changed = Object.entries(reading.files).filter(([, file]) => file.change);
  const code = changed.filter(([path]) => !isProsePath(path));
  const telling = code.length > 0 ? code : changed;
  const dueByName = new Map(change.files.flatMap((due) => [[due.from, due], [due.path, due]] as const));
  const continued = telling.filter(([path, file]) => {
    const due = dueByName.get(path) ?? renamedSince(reading, path, change);
    return due && file.lines + (file.change?.hunks.length ?? 0) > 0 && isContinued(due, file);
  });
  const share = continued.length / Math.max(1, telling.length);
  // Unrelated changes add files that look alike, such as fixtures, so a few of those alone say nothing.
  return share >= 0.5 || continued.some(([path]) => dueByName.has(path)) ? share : 0;
}

/** Whether all that the review was about is still as it was, and some of that is in this change. */
export function sawThisChange(reading: Reading, change: Change): boolean {
  return likeness(reading, change) > 0 && subjectsOf(reading).every(([path, { hash }]) => change.hashOf(path) === hash);
}

/** Whether its findings were raised about this change. A review of whole files is about one content, and no change. */
export function isAboutChange(reading: Reading, change: Change): boolean {
  if (change.base && !reading.base) return sawThisChange(reading, change);
  if (likeness(reading, change) > 0 || isMoved(reading, change)) return true;
  // Changes with no file in common may share a line, such as an import, which says little unless it was all there was.
  const code = codeOf(reading);
  const isNear = code.length === 1 || code.some(([path]) => dueUnder(change, path));
  return isNear && code.some(([path, file]) => isRewrittenElsewhere(path, file, change));
}

/**
 * Whether this change may be the cause of what the review found in older code. Once the review's change is merged, even
 * in part, it is not enough to edit the same lines.
 */
export function mayHaveCaused(reading: Reading, change: Change): boolean {
  const isPartlyMerged = subjectsOf(reading).some((subject) => isInBase(subject, change));
  if (!isPartlyMerged) return isAboutChange(reading, change);
  return likeness(reading, change, keepsCode) > 0 || isMoved(reading, change);
}

/**
 * Whether all of the review's change is merged or taken back. One that is taken back may only have moved: to a file that
 * this change adds, or to lines that name the `flawed` definition.
 */
export function isOver(reading: Reading, change: Change, flawed = ""): boolean {
  const name = wordsIn(flawed).slice(-1);
  const addsFile = change.files.some(({ path, baseHash }) => !baseHash && !fileIn(reading, path));
  const namesFlaw = ({ diff }: DueFile) => countHeld(name, [...diff().added, ...diff().removed]) > 0;
  const isTakenBack = ([path, { change: then }]: [string, FileReading]) =>
    then && !dueUnder(change, path) && (then.baseHash || !addsFile) && !change.files.some(namesFlaw);
  const subjects = subjectsOf(reading);
  return subjects.length > 0 && subjects.every((subject) => isInBase(subject, change) || isTakenBack(subject));
}

function isInBase([path, { change: then }]: [string, FileReading], change: Change): boolean {
  return then !== undefined && !dueUnder(change, path) &&
    change.hashOf(path) !== (then.from ? GONE : then.baseHash ?? GONE);
}

/** The review that this change's next one follows on from: the newest of those that it mostly continues. */
export function predecessorOf<Entry extends Reading>(change: Change, newestFirst: readonly Entry[]): Entry | undefined {
  return newestFirst.find((reading) => !reading.isTriage && likeness(reading, change) >= 0.5);
}

/** Whether the review was of an earlier push of this change, however little of that code is left. */
export function isEarlierPush({ base, commit }: Reading, { commits = [] }: Change): boolean {
  return base !== undefined && commit !== undefined && commits.includes(commit);
}

/** Whether what the review was asked is asked of this change. Another branch may well change the same lines. */
export function answersFor(reading: Reading, change: Change): boolean {
  return isEarlierPush(reading, change) || likeness(reading, change, keepsCode) > 0;
}

/** The review whose questions this change inherits. One that had no criteria does not end those of an older one. */
export function askedLast(change: Change, newestFirst: readonly ReviewEntry[]): ReviewEntry | undefined {
  const own = newestFirst.filter((review) =>
    isEarlierPush(review, change) || likeness(review, change, keepsCode) >= 0.5
  );
  const [latest, ...older] = change.base ? own.filter(hasCriteria) : [];
  if (!latest) return predecessorOf(change, own);

  // Of two branches that were merged, neither's review followed on from the other's, and both tickets hold.
  const seen = new Set(changedIn(latest));
  const questions = new Map(latest.questions!.map((question) => [keyOf(question), question]));
  for (const review of older) {
    const isFollowed = changedIn(review).some((path) => seen.has(path));
    for (const path of changedIn(review)) seen.add(path);
    for (const question of isFollowed ? [] : review.questions!) {
      // Its id is of another session.
      if (!questions.has(keyOf(question))) questions.set(keyOf(question), { ...question, id: "" });
    }
  }
  return questions.size > latest.questions!.length ? { ...latest, questions: [...questions.values()] } : latest;
}

function changedIn({ files }: Reading): string[] {
  return Object.keys(files).filter((path) => files[path].change);
}

export function hasCriteria({ questions = [] }: ReviewEntry): boolean {
  return questions.some(({ rulesFile }) => !rulesFile);
}
