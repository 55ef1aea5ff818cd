// Offers the code that uses what a change edited: all of it where it may break, and the closest callers elsewhere.
import { isTestPath } from "../../base/file_kinds.ts";
import { distanceBetween } from "../../code/names/codebase.ts";
import type { Certainty } from "../../code/names/receivers.ts";
import { type Use, withoutGuesses } from "../../code/names/uses.ts";
import { isCommonMember } from "../../code/names/words.ts";
import { accepts, type Declaration, isCallable, isConstructor } from "../../code/syntax/declaration.ts";
import type { Offer, Topic } from "../../plan/budget.ts";
import { isAdded } from "../../plan/hunks.ts";
import type { Surroundings } from "./changed_file.ts";
import { type EditedName, editedNames, type Stake } from "./edited_names.ts";
import { describeUse, inTurns, linesOfUse } from "./use_lines.ts";

export interface Users {
  offers: Offer[];
  /** Uses that are not even offered. One without a line stands for a file that holds the name and was not searched. */
  others: { topic: Topic; path: string; line?: number }[];
  /** Files in which a use was found, or sought, by its word alone. */
  byName: Set<string>;
  /** Tests that use what changed. */
  tests: Set<string>;
}

const CLOSEST_CALLERS = 5;
/** At each further step, the callers of this many callers are sought. */
const FOLLOWED_CALLERS = 4;
/** The source that is parsed for the uses at each stake, more for each changed file, and the files for one name. */
const SEARCHED: Record<Stake, { chars: number; charsAFile: number; files?: number }> = {
  broken: { chars: 2_500_000, charsAFile: 0 },
  widened: { chars: 600_000, charsAFile: 3_000 },
  rewritten: { chars: 120_000, charsAFile: 5_000, files: 4 },
};
const MAX_COUNTED_FILES = 60;
const FURTHER_CHARS = 40_000;
const MAX_OFFERS_A_NAME = 300;
const IMPORTERS_CHARS = 1_500_000;
/** The callers of further rewritten definitions are counted by the files that hold their names. */
const MAX_REWRITTEN = 80;
const TRUST: Record<Certainty, number> = { sure: 1, likely: 0.9, "by-name": 0.6, possible: 0.4 };

export async function usersOf(around: Surroundings, vanished: ReadonlyMap<string, string>): Promise<Users> {
  const { names, depth } = around;
  const users: Users = { offers: [], others: [], byName: new Set(), tests: new Set() };
  // Rare names go first, so that a common one cannot use up what may be parsed.
  const holdersOf = ({ declaration }: EditedName) => names.countHolders(topicOf(declaration).name.split(".").at(-1)!);
  const all = (await editedNames(around, vanished)).sort((a, b) => holdersOf(a) - holdersOf(b));
  const unsought = new Set(all.filter(({ stake }) => stake === "rewritten").slice(MAX_REWRITTEN));
  for (const { path: home, declaration } of unsought) {
    const isUser = (path: string) => path !== home && names.kindOf(path) === "code" && !isTestPath(path);
    const holders = declaration.reach === "file" ? [] : names.fewHolders(declaration.name, MAX_REWRITTEN, isUser);
    for (const path of holders ?? []) users.others.push({ topic: topicOf(declaration), path });
  }
  const edited = withLimits(all.filter((name) => !unsought.has(name)), around.changed.length);
  const followed = new Set(edited.map(keyOf));
  let callers: Use[] = [];
  for (const [index, { uses, unsearched }] of (await names.usesOf(edited)).entries()) {
    const name = edited[index];
    const topic = topicOf(name.declaration);
    const relevant = relevantAmong(around, name, uses);
    const offered = name.stake === "rewritten" ? closest(around, name.path, relevant, CLOSEST_CALLERS) : relevant;
    const taken = offersFor(around, name, offered, users);
    if (name.stake === "rewritten") callers.push(...taken);
    for (const use of relevant) {
      if (isTestPath(use.path)) users.tests.add(use.path);
      else if (!taken.has(use)) users.others.push({ topic, path: use.path, line: use.line });
      if (use.certainty === "by-name") users.byName.add(names.hasGrammar(use.path) ? name.path : use.path);
    }
    for (const path of unsearched) {
      if (isTestPath(path)) users.tests.add(path);
      else users.others.push({ topic, path });
    }
    if (!names.hasGrammar(name.path) && names.kindOf(name.path) === "code") users.byName.add(name.path);
  }
  for (let step = 2; step <= depth && callers.length > 0; step++) {
    callers = await callersOfCallers(around, callers, followed, step, users);
  }
  users.offers.push(...await brokenImports(around, vanished, users.offers));
  return users;
}

function keyOf({ path, declaration }: { path: string; declaration: Declaration }): string {
  return `${path}\n${declaration.owner}\n${declaration.name}`;
}

/** What may break is searched for first, so that the rest can use the files that were parsed for it. */
function withLimits(edited: readonly EditedName[], changedFiles: number): EditedName[] {
  return (["broken", "widened", "rewritten"] as const).flatMap((stake) => {
    const { chars, charsAFile, files } = SEARCHED[stake];
    const all = chars + charsAFile * Math.min(changedFiles, MAX_COUNTED_FILES);
    const limit = { room: { chars: all, reserved: all / 2 }, files };
    return edited.filter((name) => name.stake === stake).map((name) => ({ ...name, limit }));
  });
}

function topicOf(declaration: Declaration): Topic {
  const { name, owner, kind } = declaration;
  if (isConstructor(declaration)) return { name: owner!, what: "uses" };
  return { name: owner && kind === "method" ? `${owner}.${name}` : name, what: "uses" };
}

function relevantAmong({ names }: Surroundings, edited: EditedName, uses: readonly Use[]): Use[] {
  const { path, declaration: { arity }, stake, edit, overloads = [], isGone, isUnexported } = edited;
  const isOverloaded = overloads.length > (edit?.after ? 1 : 0);
  const isOfOverload = ({ argumentCounts }: Use) =>
    !isOverloaded || !arity || !argumentCounts ||
    argumentCounts.some((count) => count === undefined || accepts(arity, count));
  // Where a file surely uses a member with a common name, its other uses of that word are of other things.
  const settled = new Set(uses.filter(({ certainty }) => certainty === "sure").map((use) => use.path));
  const isStray = (use: Use) => use.certainty === "possible" && isCommonMember(use.name) && settled.has(use.path);

  return (stake === "broken" ? uses : withoutGuesses(uses)).filter((use) => {
    if (use.role === "import") return isGone && use.certainty === "sure";
    if (use.role === "declaration" && stake === "rewritten") return false;
    if (isUnexported && use.path === path) return false;
    const isSetting = names.kindOf(use.path) === "config";
    if (isSetting && (stake !== "broken" || names.kindOf(path) === "config")) return false;
    return isOfOverload(use) && !isStray(use);
  });
}

/** Calls before other uses, and one from each file before a second from any. What the change itself wrote is read anyway. */
function closest({ changed }: Surroundings, home: string, uses: readonly Use[], count: number): Use[] {
  const isChanged = ({ path, line }: Use) => changed.some((file) => file.path === path && isAdded(file.hunks, line));
  const distanceOf = (use: Use) =>
    distanceBetween(home, use.path) + (use.role === "call" ? 0 : 10) - 10 * TRUST[use.certainty];
  const candidates = uses.filter((use) => !isTestPath(use.path) && !isChanged(use));
  const ranked = inTurns(candidates.sort((a, b) => distanceOf(a) - distanceOf(b))).map(({ use }) => use);
  // One or two more cost less than it does to count them and to search.
  return ranked.length <= 1.6 * count ? ranked : ranked.slice(0, count);
}

/** Returns the uses that were offered. */
function offersFor(around: Surroundings, edited: EditedName, uses: readonly Use[], { offers }: Users): Set<Use> {
  const { stake, declaration } = edited;
  const skipsTests = around.review.session.settings.differential?.skipUnchangedTests;
  const isUnchanged = (path: string) => !around.review.session.plan.files.get(path)?.change;
  const wanted = uses.filter(({ path }) =>
    !isTestPath(path) || (stake === "broken" && !(skipsTests && isUnchanged(path)))
  );
  const ranked = inTurns(wanted).map(({ use, turn }, index) => ({ use, worth: worthOf(edited, use, turn, index) }))
    .sort((a, b) => b.worth - a.worth).slice(0, MAX_OFFERS_A_NAME);
  for (const { use, worth } of ranked) {
    const isAtRisk = stake === "broken" && (use.certainty !== "possible" || isMiscalled(edited, use));
    offers.push({ ...offerOf(around, use, worth), topic: topicOf(declaration), isAtRisk });
  }
  return new Set(ranked.map(({ use }) => use));
}

function worthOf(edited: EditedName, use: Use, turn: number, index: number): number {
  const trust = TRUST[use.certainty];
  if (edited.stake === "rewritten") return trust * 3.2 / (1 + index / 5);
  if (edited.stake === "widened") return trust * 3 / (1 + index / 8);
  const worth = trust * (isMiscalled(edited, use) ? 40 : 5) / (1 + turn / 4);
  return isTestPath(use.path) ? worth / 10 : worth;
}

/** It passes a number of arguments that no signature takes any more, or names what is gone. */
function isMiscalled({ overloads = [], isGone }: EditedName, { argumentCounts = [], certainty }: Use): boolean {
  if (isGone) return certainty !== "possible" && certainty !== "by-name";
  const isTaken = (count: number) => overloads.some(({ arity }) => !arity || accepts(arity, count));
  return overloads.length > 0 && argumentCounts.some((count) => count !== undefined && !isTaken(count));
}

function offerOf({ review }: Surroundings, use: Use, worth: number): Offer {
  return { path: use.path, ranges: [linesOfUse(use, review.plainLinesOf(use.path))], worth, about: describeUse(use) };
}

async function callersOfCallers(
  around: Surroundings,
  callers: readonly Use[],
  followed: Set<string>,
  step: number,
  { offers }: Users,
): Promise<Use[]> {
  const hosts = callers.flatMap(({ path, within }) =>
    within && isCallable(within) ? [{ path, declaration: within }] : []
  );
  const limit = { room: { chars: FURTHER_CHARS }, files: 1 };
  const subjects = hosts.filter((host) => !followed.has(keyOf(host)) && followed.add(keyOf(host)))
    .slice(0, FOLLOWED_CALLERS).map((host) => ({ ...host, limit }));
  const found = await around.names.usesOf(subjects);
  const further = found.flatMap(({ uses }, index) => {
    const real = withoutGuesses(uses).filter(({ role }) => role !== "import" && role !== "declaration");
    return closest(around, subjects[index].path, real, 1);
  });
  offers.push(...further.map((use) => offerOf(around, use, 1.2 / step)));
  return further;
}

/** The import of a file that is gone, where nothing else shows the break, and the imports that a move broke. */
async function brokenImports(
  { review, names, changed }: Surroundings,
  vanished: ReadonlyMap<string, string>,
  offers: readonly Offer[],
): Promise<Offer[]> {
  const shown = new Set(offers.filter(({ isAtRisk }) => isAtRisk).map(({ path }) => path));
  const moved = changed.filter(({ from }) => from !== undefined);
  const broken: Offer[] = [];
  const offer = ({ path, line }: { path: string; line: number }, about: string) =>
    broken.push({ path, ranges: [{ startLine: line, endLine: line }], worth: 40, about, isAtRisk: true });
  const skipsTests = review.session.settings.differential?.skipUnchangedTests;
  const room = { chars: IMPORTERS_CHARS };
  for (const path of vanished.keys()) {
    if (names.isLinkedByName(path)) continue;
    const isMoved = moved.some(({ from }) => from === path);
    for (const importer of (await names.importersOf(path, room)).importers) {
      if ((skipsTests && isTestPath(importer.path)) || (!isMoved && shown.has(importer.path))) continue;
      offer(importer, `imports a file that was ${isMoved ? "moved" : "deleted"}`);
    }
  }
  const { unresolved } = await review.index.graph(moved.map(({ path }) => path), review.work);
  for (const site of unresolved) offer(site, "leads nowhere from the file's new place");
  return broken;
}
