// Where a change has put the code behind a finding, if it has both moved and rewritten that code.
import { isProgramName, isTestPath } from "../../base/file_kinds.ts";
import { linesOf, overlaps } from "../../base/range.ts";
import { countHeld, wordsIn } from "../../base/words.ts";
import { isSevere } from "../../debate/state/issue.ts";
import { hunksOf } from "../../ledger/change.ts";
import { wordDigests } from "../../ledger/digest.ts";
import { type Closure, fileIn, type FindingEntry, type Reading } from "../../ledger/entries.ts";
import {
  type Addition,
  additionsSince,
  causesOf,
  isInOwnCode,
  isMerged,
  mayHold,
  type NamedCode,
  namedCode,
  pushOf,
  settlementIn,
} from "../../ledger/rework.ts";
import { isCarried, type Recorded, type Rework } from "../../ledger/standing.ts";
import { addedBy } from "../../plan/hunks.ts";
import { GONE } from "../../plan/plan.ts";
import type { Content } from "../follow/code_finder.ts";
import type { Judged } from "./judged.ts";
import { placeIn } from "./rewrites.ts";

type HasGrounds = (closure: Closure, content?: Content) => Promise<boolean>;

/** A name that more files hold is common, whichever of them defines it. */
const MAX_HOLDERS = 20;

/**
 * The change is known by its commits, or where those were rewritten too, by a definition that it brought in. A sibling has
 * neither. A review that only carried the finding counts for nothing but the fix that it accepted, or the answer would
 * depend on `resume`.
 */
export async function reworkOf(
  judged: Judged,
  recorded: Recorded,
  hasGrounds: HasGrounds,
): Promise<Rework | undefined> {
  const { change, readings } = judged;
  const { finding, review } = recorded;
  const { base, note } = finding.code.citation;
  if (!change.base || !finding.isHeld || finding.question || base || note) return undefined;
  if (isCarried(recorded)) return await undoneFixOf(judged, recorded, hasGrounds);
  const isOwn = isInOwnCode(finding, review);
  const push = pushOf(review, await judged.earlierPushes(), change);
  const definedIn = (paths: readonly string[]) => {
    const defined = paths.flatMap((path) => review.files[path].imprint?.defined ?? []);
    if (isOwn && finding.scope.length > 0) defined.push(namedCode(finding.scope.at(-1)!, finding.code.words ?? []));
    return defined.filter(({ name }) => judged.addedWords().has(name));
  };
  // Most old findings end here, before any file is read.
  if (!push && definedIn(Object.keys(review.files)).length === 0) return undefined;

  const causes = causesOf(finding, review, change).filter((cause) => !isMerged(cause, change));
  if (causes.length === 0) return undefined;
  const paths = causes.map(([path]) => path);
  if (push && await isSettledSince(judged, recorded, push, paths, hasGrounds)) return undefined;
  const earlier = [review, ...readings.filter(({ startedAt }) => startedAt < finding.raisedAt)];
  const additions = additionsSince(earlier, change);
  const site = await withOwnName(judged, definedIn(paths), additions) ??
    (push && mostAlike(additions, formerWords(judged, finding, push, paths)));
  if (!site) return undefined;
  return { place: placeIn(judged, site.due, site, finding.code.citation), paths, isOfFlaw: isOwn };
}

/**
 * Where the change takes away what a fix rested on, after that fix had left the flaw's place. It may be unrelated code,
 * which any change is free to edit once it is merged, unless its file has the name of the flaw's definition.
 */
async function undoneFixOf(
  judged: Judged,
  { finding, review }: Recorded,
  hasGrounds: HasGrounds,
): Promise<Rework | undefined> {
  for (const closure of finding.closures.filter(({ isAfterRewrite }) => isAfterRewrite || finding.isGuessed)) {
    for (const ground of closure.grounds) {
      const { citation } = ground.code;
      const [due, part] = [judged.dueAt(citation.path), { ...closure, grounds: [ground] }];
      if (!due || citation.path === finding.code.citation.path || await hasGrounds(part)) continue;
      const isTied = await hasGrounds(part, judged.atBase)
        ? isSevere(finding.severity) && countHeld(finding.scope.slice(-1), judged.change.baseLinesOf(due.path)) > 0
        : judged.isOfChange(review);
      if (!isTied) continue;
      const place = placeIn(judged, due, citation, finding.code.citation);
      return { place, paths: [due.path], isOfFlaw: Boolean(closure.isAfterRewrite) };
    }
  }
}

/** While a later push's settlement lasts, the code that follows is new work, and takes the place of nothing. */
async function isSettledSince(
  judged: Judged,
  { finding, review }: Recorded,
  push: Reading,
  paths: readonly string[],
  hasGrounds: HasGrounds,
): Promise<boolean> {
  const { git, change, project: { work } } = judged;
  const isGrounded = async (closure: Closure) => await hasGrounds(closure) || await hasGrounds(closure, judged.atBase);
  for (const later of await judged.earlierPushes()) {
    const closures = later.startedAt < review.startedAt ? undefined : settlementIn(later, review, finding, paths);
    if (!closures) continue;
    const upTo = new Set(await git!.commitsSince(change.base!, work, later.commit));
    // Its own commit is among them, since edits that were reviewed on top of that may have been thrown away.
    const since = change.commits!.filter((commit) => commit === later.commit || !upTo.has(commit));
    if (!upTo.has(push.commit!) || !paths.every((path) => isLeftAlone(judged, path, later, since))) continue;
    if ((await Promise.all(closures.map(isGrounded))).every(Boolean)) return true;
  }
  return false;
}

/** Whether the content and each of these commits have the file as that review saw it, or as the merge base has it. */
function isLeftAlone({ change, fileAt }: Judged, path: string, review: Reading, commits: readonly string[]): boolean {
  const hashAt = (commit: string | undefined) => fileAt(commit, path)?.hash ?? GONE;
  const known = [fileIn(review, path)?.hash ?? hashAt(review.base), hashAt(change.base)];
  return known.includes(change.hashOf(path) ?? GONE) && commits.every((commit) => known.includes(hashAt(commit)));
}

/** The one that defines any of these again, with the same name and one of its words. */
async function withOwnName(
  judged: Judged,
  defined: readonly NamedCode[],
  additions: readonly Addition[],
): Promise<Addition | undefined> {
  const { finder, change } = judged;
  for (const { name: digest, words } of defined) {
    const name = judged.addedWords().get(digest)!;
    for (const addition of additions.filter(({ lines }) => countHeld([name], lines) > 0)) {
      // Most names are older than the change, which is told without a parse or a search.
      if (countHeld([name], change.baseLinesOf(addition.due.path)) > 0) continue;
      const file = finder.content.read(addition.due.path);
      const outline = file ? await finder.outlineOf(addition.due.path, file) : [];
      const namesake = outline.find((definition) => definition.name === name && overlaps(definition, addition));
      const held = namesake ? linesOf(file!.lines, namesake).flatMap(wordDigests) : [];
      if (!words.some((word) => held.includes(word))) continue;
      if (await isUsualName(judged, name)) break;
      return { ...addition, startLine: Math.max(addition.startLine, namesake!.startLine) };
    }
  }
}

/** Unrelated changes share the names that the base defines too, such as `main`. */
async function isUsualName({ finder, atBase, project: { work } }: Judged, name: string): Promise<boolean> {
  const holders = (await finder.index.holdersOf([name], work))[0].filter(isProgramName);
  if (holders.length > MAX_HOLDERS) return true;
  for (const path of holders) {
    const file = atBase.read(path);
    const outline = file && countHeld([name], file.lines) > 0 ? await finder.outlineOf(path, file) : [];
    if (outline.some((definition) => definition.name === name)) return true;
  }
  return false;
}

/** Those of the flaw, and of the lines that an earlier push added to these files. */
function formerWords({ fileAt }: Judged, finding: FindingEntry, push: Reading, paths: readonly string[]): string[] {
  const added = paths.flatMap((path) => {
    const [seen, committed] = [fileIn(push, path), fileAt(push.commit, path)];
    if (!committed || committed.hash !== seen?.hash) return [];
    return hunksOf(seen.change).flatMap((hunk) => linesOf(committed.lines, addedBy(hunk)));
  });
  return [...new Set([...finding.scope, ...finding.code.words ?? [], ...added].flatMap(wordsIn))];
}

function mostAlike(additions: readonly Addition[], words: readonly string[]): Addition | undefined {
  const possible = additions.filter((addition) => mayHold(addition, words));
  const ofProduct = possible.filter(({ due }) => !isTestPath(due.path));
  const candidates = ofProduct.length > 0 ? ofProduct : possible;
  const held = candidates.map(({ lines }) => countHeld(words, lines));
  return candidates[held.indexOf(Math.max(...held))];
}
