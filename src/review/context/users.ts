// Offers the code that uses what a change edited: all of it where it may break, and the closest callers elsewhere.
import { isTestPath } from "../../base/file_kinds.ts";
import type { Room } from "../../code/graph/linker.ts";
import { distanceBetween } from "../../code/names/codebase.ts";
import type { Subject } from "../../code/names/use_search.ts";
import { isRealUse, type Use } from "../../code/names/uses.ts";
import { accepts, type Declaration, isCallable, isConstructor } from "../../code/syntax/declaration.ts";
import type { Offer, Topic } from "../../plan/budget.ts";
import { isAdded } from "../../plan/hunks.ts";
import type { Surroundings } from "./changed_file.ts";
import { type EditedName, editedNames } from "./edited_names.ts";
import { describeUse, inTurns, linesOfUse } from "./use_lines.ts";
import { rarityOf, TRUST, worthOf } from "./worth.ts";

export interface Users {
  edited: EditedName[];
  offers: Offer[];
  /** The uses that are offered of what was only rewritten. */
  callers: Use[];
  /** Every use outside tests, offered or not, and the uses in tests that are offered. */
  found: { topic: Topic; path: string; line: number }[];
  /** Names that more files hold than there was room to search. */
  unsearched: Topic[];
  /** Files in which a use was found, or sought, by its word alone. */
  byName: Set<string>;
  /** Tests that use what changed. */
  tests: Set<string>;
}

/** Of what was only rewritten. One or two more cost less than it does to count them and to search. */
const CLOSEST_CALLERS = 5;
const FEW_CALLERS = 8;
const MAX_OFFERS_A_NAME = 300;
/** The source that is parsed for the uses of what may break, for those of the rest, and for each further step. */
const BROKEN_CHARS = 2_500_000;
const REWRITTEN_CHARS = 300_000;
const FURTHER_CHARS = 40_000;

export async function usersOf(around: Surroundings, vanished: ReadonlyMap<string, string>): Promise<Users> {
  const { names } = around;
  const edited = withRoom(around, await editedNames(around, vanished));
  const users: Users = {
    edited,
    offers: [],
    callers: [],
    found: [],
    unsearched: [],
    byName: new Set(),
    tests: new Set(),
  };
  for (const [index, { uses, unsearched }] of (await names.usesOf(edited)).entries()) {
    const name = edited[index];
    const topic = topicOf(name);
    const relevant = uses.filter((use) => isRelevant(around, name, use));
    const offered = name.stake === "broken" ? mayBreak(around, name, relevant) : closest(around, name, relevant);
    for (const { use, turn } of inTurns(offered)) users.offers.push({ ...offerFor(around, name, use, turn), topic });
    if (name.stake === "rewritten") users.callers.push(...offered);
    for (const use of relevant) {
      if (isTestPath(use.path)) users.tests.add(use.path);
      if (use.certainty === "by-name") users.byName.add(names.hasGrammar(use.path) ? name.path : use.path);
      const isCounted = isRealUse(use) && (!use.isInTest || offered.includes(use));
      if (isCounted) users.found.push({ topic, path: use.path, line: use.line });
    }
    if (unsearched.some((path) => !isTestPath(path))) users.unsearched.push(topic);
    if (!names.hasGrammar(name.path) && names.kindOf(name.path) === "code") users.byName.add(name.path);
  }
  return users;
}

function keyOf({ path, declaration }: { path: string; declaration: Declaration }): string {
  return `${path}\n${declaration.owner}\n${declaration.name}`;
}

/**
 * What may break is searched for first, so that the rest can use the files that were parsed for it. Then rare names go
 * first, so that a common one cannot use up the room.
 */
function withRoom({ names }: Surroundings, edited: readonly EditedName[]): EditedName[] {
  const rarity = ({ declaration }: EditedName) =>
    names.rarityOf(isConstructor(declaration) ? declaration.owner! : declaration.name);
  const sorted = edited.toSorted((a, b) => rarity(b) - rarity(a));
  const forBroken: Room = { chars: BROKEN_CHARS, reserved: BROKEN_CHARS / 2 };
  const forOthers: Room = { chars: REWRITTEN_CHARS, reserved: REWRITTEN_CHARS / 2 };
  return [
    ...sorted.filter(({ stake }) => stake === "broken").map((name) => ({ ...name, room: forBroken })),
    ...sorted.filter(({ stake }) => stake !== "broken").map((name) => ({
      ...name,
      room: forOthers,
      skipsIndirect: true,
    })),
  ];
}

/** The query with which a search gives the same uses. */
function topicOf({ declaration, skipsIndirect, isGone }: EditedName): Topic {
  const { name, owner } = declaration;
  if (isConstructor(declaration) && (skipsIndirect || isGone)) return { name: owner!, what: "uses" };
  return { name: owner ? `${owner}.${name}` : name, what: "uses" };
}

function isRelevant({ names }: Surroundings, edited: EditedName, use: Use): boolean {
  const { path, declaration: { arity }, stake, edit, overloads = [], isGone, isUnexported } = edited;
  if (use.role === "import") return isGone === true && use.certainty === "sure";
  if (use.role === "declaration" && stake === "rewritten") return false;
  if (isUnexported && use.path === path) return false;
  const isSetting = names.kindOf(use.path) === "config";
  if (isSetting && (stake !== "broken" || names.kindOf(path) === "config")) return false;
  const isOverloaded = overloads.length > (edit?.after ? 1 : 0);
  if (!isOverloaded || !arity || !use.argumentCounts) return true;
  return use.argumentCounts.some((count) => count === undefined || accepts(arity, count));
}

function mayBreak(around: Surroundings, edited: EditedName, uses: readonly Use[]): Use[] {
  const isWanted = ({ path }: Use) =>
    !isTestPath(path) || !around.skipsUnchangedTests || around.plannedAt(path)?.change;
  const rank = (use: Use) => 2 * Number(use.isInTest) - Number(isMiscalled(edited, use));
  return uses.filter(isWanted).sort((a, b) => rank(a) - rank(b)).slice(0, MAX_OFFERS_A_NAME);
}

/** Calls before other uses, and one from each file before a second from any. What the change itself wrote is read anyway. */
function closest({ plannedAt }: Surroundings, subject: Subject & Partial<EditedName>, uses: readonly Use[]): Use[] {
  const { path: home, stake } = subject;
  // A new optional parameter may have taken the place of a later one, which only the longest calls reach.
  const reach = ({ argumentCounts }: Use) => stake === "widened" ? argumentCounts?.[0] ?? 0 : 0;
  const isChanged = ({ path, line }: Use) => isAdded(plannedAt(path)?.change?.hunks ?? [], line);
  const candidates = uses.filter((use) => !use.isInTest && !isChanged(use));
  candidates.sort((a, b) =>
    Number(b.role === "call") - Number(a.role === "call") || TRUST[b.certainty] - TRUST[a.certainty] ||
    reach(b) - reach(a) || distanceBetween(home, a.path) - distanceBetween(home, b.path)
  );
  const ranked = inTurns(candidates).map(({ use }) => use);
  return ranked.length <= FEW_CALLERS ? ranked : ranked.slice(0, CLOSEST_CALLERS);
}

/** `turn` counts the uses that were offered of the same file before it. */
function offerFor(around: Surroundings, edited: EditedName, use: Use, turn: number): Offer {
  const rarity = rarityOf(around.names, edited.declaration) / (1 + turn);
  if (edited.stake !== "broken") return offerOf(around, use, worthOf("calling", use.certainty, rarity));
  const isFailing = isMiscalled(edited, use);
  // A test that the change breaks says so itself, when it runs.
  if (use.isInTest) {
    return offerOf(around, use, worthOf(isFailing ? "calling" : "named", use.certainty, rarity));
  }
  const worth = isFailing ? worthOf("failing", use.certainty, 1) : worthOf("called", use.certainty, rarity);
  return { ...offerOf(around, use, worth), share: "atRisk" };
}

/** It passes a number of arguments that no signature takes any more, or names what is gone. */
function isMiscalled({ overloads = [], isGone }: EditedName, { argumentCounts = [], certainty }: Use): boolean {
  if (isGone) return certainty !== "possible" && certainty !== "by-name";
  const isTaken = (count: number) => overloads.some(({ arity }) => !arity || accepts(arity, count));
  return overloads.length > 0 && argumentCounts.some((count) => count !== undefined && !isTaken(count));
}

function offerOf({ linesOf }: Surroundings, use: Use, worth: number): Offer {
  const ranges = [linesOfUse(use, linesOf(use.path))];
  return { path: use.path, ranges, worth, about: describeUse(use), share: "related" };
}

/** At each step, the closest caller of each of the first few functions that hold the last step's uses. */
export async function callersOfCallers(around: Surroundings, users: Users, depth: number): Promise<Offer[]> {
  const { names } = around;
  const offers: Offer[] = [];
  const followed = new Set(users.edited.map(keyOf));
  let callers = users.callers;
  for (let step = 2; step <= depth && callers.length > 0; step++) {
    const room = { chars: FURTHER_CHARS, reserved: FURTHER_CHARS };
    const subjects: Subject[] = [];
    for (const { path, within: declaration } of callers) {
      if (subjects.length === CLOSEST_CALLERS) break;
      if (!declaration || !isCallable(declaration) || followed.has(keyOf({ path, declaration }))) continue;
      followed.add(keyOf({ path, declaration }));
      subjects.push({ path, declaration, room, skipsIndirect: true });
    }
    callers = [];
    for (const [index, { uses }] of (await names.usesOf(subjects)).entries()) {
      const [use] = closest(around, subjects[index], uses.filter(isRealUse));
      if (!use) continue;
      callers.push(use);
      offers.push(offerOf(around, use, worthOf("named", use.certainty, names.rarityOf(use.name)) / step));
    }
  }
  return offers;
}

/** The import of a file that is gone, where nothing else shows the break, and the imports that a move broke. */
export async function brokenImports(
  { names, changed, skipsUnchangedTests }: Surroundings,
  vanished: ReadonlyMap<string, string>,
  offers: readonly Offer[],
): Promise<Offer[]> {
  const shown = new Set(offers.filter(({ share }) => share === "atRisk").map(({ path }) => path));
  const moved = changed.filter(({ from }) => from !== undefined);
  const broken: Offer[] = [];
  const offer = (path: string, line: number, about: string) => {
    const ranges = [{ startLine: line, endLine: line }];
    broken.push({ path, ranges, worth: worthOf("failing", "sure", 1), about, share: "atRisk" });
  };
  const imported = [...vanished.keys()].filter((path) => !names.isLinkedByName(path));
  for (const [target, importers] of await names.importersOf(imported, { chars: BROKEN_CHARS })) {
    const isMoved = moved.some(({ from }) => from === target);
    for (const { path, line } of importers) {
      if ((skipsUnchangedTests && isTestPath(path)) || (!isMoved && shown.has(path))) continue;
      offer(path, line, `imports a file that was ${isMoved ? "moved" : "deleted"}`);
    }
  }
  for (const { path } of moved) {
    for (const line of await names.unresolvedIn(path)) offer(path, line, "leads nowhere from the file's new place");
  }
  return broken;
}
