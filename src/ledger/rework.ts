// Whether a change is what became of a reviewed one, though the code behind a finding has been both moved and rewritten.
// That is never certain, so it only brings the finding before the Critic.
import { isProsePath } from "../base/file_kinds.ts";
import { digestOf } from "../base/hash.ts";
import type { LineRange } from "../base/range.ts";
import { startsAsComment } from "../base/text.ts";
import { countHeld, isCommonWord, wordsIn } from "../base/words.ts";
import { isOpen } from "../debate/state/issue.ts";
import type { FileImprint } from "../debate/state/session.ts";
import { addedBy, editsNewLines } from "../plan/hunks.ts";
import { GONE } from "../plan/plan.ts";
import {
  type Change,
  codeEditsOf,
  codeOf,
  type DueFile,
  dueUnder,
  hunksOf,
  isMostlyMade,
  mayHaveCaused,
  sawThisChange,
} from "./change.ts";
import { editsByHunk, lineDigests } from "./digest.ts";
import {
  type Closure,
  fileIn,
  type FileReading,
  type FindingEntry,
  type Reading,
  type ReviewEntry,
} from "./entries.ts";
import { sealsOfEdits } from "./imprint.ts";

/** Lines that a change adds. */
export interface Addition extends LineRange {
  due: DueFile;
  lines: readonly string[];
  replaced: readonly string[];
}

export type NamedCode = NonNullable<FileImprint["defined"]>[number];

const KEPT_WORDS = 8;
/** Most keywords are shorter. */
const TELLING_WORD_CHARS = 4;

/** A definition, as it can be known once it is rewritten. */
export function namedCode(name: string, words: readonly string[]): NamedCode {
  const telling = words.filter((word) => word !== name && word.length >= TELLING_WORD_CHARS && !isCommonWord(word));
  const longestFirst = [...new Set(telling)].sort((a, b) => b.length - a.length);
  return { name: digestOf(name), words: longestFirst.slice(0, KEPT_WORDS).map(digestOf) };
}

/** The file to which the reviewed change added the flaw. For a flaw in older code, all its files, unless it is blamed. */
export function causesOf(finding: FindingEntry, review: Reading, change: Change): [string, FileReading][] {
  if (isInOwnCode(finding, review)) return codeOf(review).filter(([path]) => path === finding.code.citation.path);
  if (!review.base || finding.preExisting || mayHaveCaused(review, change)) return [];
  return codeOf(review);
}

/** As opposed to lines that its review's base had. Hunks say nothing of a version that the review went on to edit. */
export function isInOwnCode({ code: { citation } }: FindingEntry, review: Reading): boolean {
  const file = fileIn(review, citation.path);
  if (!file?.extent) return false;
  return !file.change || file.hash !== citation.hash || editsNewLines(hunksOf(file.change), citation);
}

/** Whether the merge base has what the reviewed change did to this file. Of a rewritten line, it has one edit in two. */
export function isMerged([path, { hash, change: then }]: [string, FileReading], change: Change): boolean {
  const due = dueUnder(change, path);
  if ((due ? due.baseHash ?? GONE : change.hashOf(path)) === hash) return true;
  const inBase = new Set(lineDigests("+", change.baseLinesOf(path)));
  const made = then?.edits.filter((edit) => inBase.has(edit)) ?? [];
  return made.length > 0 && made.length >= then!.edits.length / 2;
}

/** Whether a later review has this one's edits to every file, as after a rebase or an amend. */
function isKeptIn(later: Reading, review: Reading): boolean {
  const code = codeOf(review);
  if (later.startedAt < review.startedAt || code.length === 0) return false;
  return code.every(([path, file]) => {
    // To remove the same lines from another file is to make a like change to a twin.
    const mayMove = hunksOf(file.change).every(({ oldCount }) => oldCount === 0);
    const places = codeOf(later).filter(([other]) => mayMove || other === path);
    return isMostlyMade(codeEditsOf(file), places.flatMap(([, other]) => codeEditsOf(other)));
  });
}

/** Of the reviews of earlier `pushes`, this one or one that stands for it. To review the content must not change that. */
export function pushOf(review: Reading, pushes: readonly Reading[], change: Change): Reading | undefined {
  return pushes.find(({ id }) => id === review.id) ??
    pushes.find((push) => isKeptIn(push, review) && !sawThisChange(push, change));
}

/**
 * The closures on which a later review settled the finding: none if it saw nothing new but that the files of its cause
 * were taken back. Undefined if it settled nothing.
 */
export function settlementIn(
  later: ReviewEntry,
  review: Reading,
  { claim }: FindingEntry,
  paths: readonly string[],
): Closure[] | undefined {
  const record = later.findings.find((finding) => finding.claim === claim && !finding.isUndone);
  if (record) {
    // A guard that left the flaw in place settles it only while that guard is there.
    const isReplaced = record.isGuessed || record.closures.some((one) => one.isAfterRewrite);
    return isReplaced && !isOpen(record) ? record.closures : undefined;
  }
  const isTakenBack = later.base && later.target === review.target &&
    codeOf(later).every(([path, { hash }]) => !paths.includes(path) && fileIn(review, path)?.hash === hash);
  return isTakenBack ? [] : undefined;
}

/** Code that is moved makes its new place longer, or brings some of its `words` there. Any other edit is just that. */
export function mayHold({ lines, replaced }: Addition, words: readonly string[]): boolean {
  const old = new Set(replaced.flatMap(wordsIn));
  return lines.length > replaced.length || countHeld(words.filter((word) => !old.has(word)), lines) > 0;
}

/** The code that the change adds, and that neither its base nor any of these reviews had. */
export function additionsSince(reviews: readonly Reading[], change: Change): Addition[] {
  const additions: Addition[] = [];
  for (const due of change.files) {
    const seen = reviews.flatMap((review) => fileIn(review, due.path) ?? []);
    if (isProsePath(due.path) || seen.some(({ hash }) => hash === due.hash)) continue;
    const seenEdits = new Set(seen.flatMap(({ imprint }) => imprint?.edits ?? []));
    const inBase = new Set(lineDigests("+", change.baseLinesOf(due.path)));
    const isNewCode = (line: string) =>
      /\w/.test(line) && !startsAsComment(line) && !inBase.has(lineDigests("+", [line])[0]);
    const seals = sealsOfEdits(due.diff());
    for (const [index, { hunk, added, removed }] of editsByHunk(due.diff()).entries()) {
      if (seenEdits.has(seals[index]) || !added.some(isNewCode)) continue;
      additions.push({ ...addedBy(hunk), due, lines: added, replaced: removed });
    }
  }
  return additions;
}
