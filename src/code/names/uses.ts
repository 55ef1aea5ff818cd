// Finds the uses of many declarations at once, so that a file which holds several of their names is parsed once.
import { remember } from "../../base/collections.ts";
import { pacer } from "../../base/work.ts";
import type { Mention } from "../../languages/shared/language.ts";
import { type Declaration, declarationAround, isConstructor } from "../syntax/declaration.ts";
import { aliasMadeBy } from "./aliases.ts";
import type { Codebase, Declared } from "./codebase.ts";
import { constructionsAmong } from "./constructions.ts";
import { Origins } from "./origins.ts";
import { type Match, type Subject, UseSearch } from "./use_search.ts";

export interface Use extends Match, Pick<Mention, "name" | "line" | "endLine" | "role"> {
  path: string;
  /** For each call on the line, how many arguments it passes. Undefined where that cannot be told. */
  argumentCounts?: (number | undefined)[];
  /** The definition that it stands in. */
  within?: Declaration;
  isInTest: boolean;
}

export interface FoundUses {
  /** By path and line. An import is among them only where it is all that a file has. */
  uses: Use[];
  /** Files that hold the name, and that there was no room to parse. */
  unsearched: string[];
}

/** Each round follows one more renaming. */
const MAX_ALIAS_ROUNDS = 5;
const MAX_CHARS_IN_HAND = 1_500_000;

/** In the order of the subjects. The uses of a function or a type include those of a constant that stands for it. */
export async function findUses(code: Codebase, subjects: readonly Subject[]): Promise<FoundUses[]> {
  const found = await usesByOwnName(code, subjects);
  for (const [index, subject] of subjects.entries()) {
    if (isConstructor(subject.declaration) && !subject.skipsIndirect) {
      found[index] = await throughHeirs(code, subject, found[index]);
    }
    const { uses, unsearched } = found[index];
    const followed = new Set([placeOf(subject)]);
    // The list grows while it is read, so that the alias of an alias is followed too.
    for (const use of uses) {
      const { path, depth } = use;
      const declaration = aliasMadeBy(code, subject, use);
      if (!declaration || followed.has(placeOf({ path, declaration }))) continue;
      followed.add(placeOf({ path, declaration }));
      const [further] = await usesByOwnName(code, [{ path, declaration, room: subject.room }]);
      // A guess at whose property is meant says too little of the function behind it.
      const isGuess = ({ certainty }: Use) => certainty === "possible" && declaration.kind === "field";
      for (const each of further.uses) if (!isGuess(each)) uses.push({ ...each, depth: depth + each.depth });
      for (const path of further.unsearched) unsearched.push(path);
    }
    if (followed.size > 1) found[index].uses = byPlace(uses.reverse());
  }
  return found;
}

function placeOf({ path, declaration }: Declared): string {
  return `${path}\n${declaration.nameLine}\n${declaration.name}`;
}

/** The uses of a constructor, from those of its class, one generation of heirs at a time. */
async function throughHeirs(code: Codebase, subject: Subject, ofClass: FoundUses): Promise<FoundUses> {
  const all: FoundUses = { uses: [], unsearched: [] };
  const followed = new Set([placeOf(subject)]);
  let [generation, found] = [[subject], [ofClass]];
  while (generation.length > 0) {
    const next: Subject[] = [];
    for (const [index, constructor] of generation.entries()) {
      const { uses, inherited } = await constructionsAmong(code, constructor, found[index].uses);
      for (const use of uses) all.uses.push({ ...use, depth: use.path === subject.path ? 0 : use.depth || 1 });
      for (const path of found[index].unsearched) all.unsearched.push(path);
      for (const heir of inherited) {
        if (!followed.has(placeOf(heir))) next.push({ ...heir, room: subject.room });
        followed.add(placeOf(heir));
      }
    }
    [generation, found] = [next, await usesByOwnName(code, next)];
  }
  return { ...all, uses: byPlace(all.uses) };
}

async function usesByOwnName(code: Codebase, subjects: readonly Subject[]): Promise<FoundUses[]> {
  if (subjects.length === 0) return [];
  const origins = new Origins(code);
  const pace = pacer(code.work);
  const searches: UseSearch[] = [];
  const parsed = new Set([...stillInHand(code), ...subjects.map(({ path }) => path)]);
  await code.linker.analyser.get("symbols", subjects.map(({ path }) => path), code.work);
  for (const subject of subjects) {
    await pace();
    searches.push(new UseSearch(code, origins, subject, await code.symbolsOf(subject.path), parsed));
  }

  let mentions = await mentionsFor(code, searches);
  let unsettled = searches;
  for (let round = 0; round < MAX_ALIAS_ROUNDS && unsettled.length > 0; round++) {
    const grown: UseSearch[] = [];
    for (const search of unsettled) {
      await pace();
      const before = sizeOf(search);
      for (const path of [...search.wanted.keys()]) await search.followAliases(path);
      if (sizeOf(search) > before) grown.push(search);
    }
    if (grown.length > 0) mentions = await mentionsFor(code, searches);
    unsettled = grown;
  }

  const found: FoundUses[] = [];
  for (const [index, search] of searches.entries()) {
    await pace();
    found.push({
      uses: await usesAmong(code, search, subjects[index], mentions),
      unsearched: [...search.choice.unsearched],
    });
  }
  return found;
}

/** Whether it does something with the definition, and does not only declare it or pass it on. */
export function isRealUse({ role }: Pick<Use, "role">): boolean {
  return role !== "import" && role !== "declaration";
}

/** One for each line, by path and line. */
export function byPlace<T extends { path: string; line: number }>(places: readonly T[]): T[] {
  const distinct = new Map(places.map((place) => [`${place.path}\n${place.line}`, place]));
  return [...distinct.values()].sort((a, b) => a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1);
}

/** The parser keeps only its latest trees, so the files of a large change would be parsed again. */
function stillInHand(code: Codebase): readonly string[] {
  const chars = code.inHand.reduce((sum, path) => sum + (code.words.textOf(path)?.length ?? 0), 0);
  return chars <= MAX_CHARS_IN_HAND ? code.inHand : [];
}

function sizeOf({ wanted }: UseSearch): number {
  let size = wanted.size;
  for (const names of wanted.values()) size += names.size;
  return size;
}

type MentionsByFile = Map<string, Map<string, Mention[]>>;

function mentionsFor(code: Codebase, searches: readonly UseSearch[]): Promise<MentionsByFile> {
  const wanted = new Map<string, Set<string>>();
  for (const search of searches) {
    for (const [path, names] of search.wanted) {
      // Markup may spell `UserCard` as `user-card`.
      const isComponent = code.languageOf(path)?.props !== undefined;
      for (const name of names) {
        if (isComponent || code.holds(path, name)) remember(wanted, path, () => new Set()).add(name);
      }
    }
  }
  return code.linker.analyser.mentions(wanted, code.work);
}

async function usesAmong(code: Codebase, search: UseSearch, subject: Subject, all: MentionsByFile): Promise<Use[]> {
  const inFiles = [...search.wanted].sort(([a], [b]) => a < b ? -1 : 1).map(([path, names]) => ({
    path,
    mentions: [...names].flatMap((name) => all.get(path)?.get(name) ?? []).sort((a, b) => a.line - b.line),
  }));
  const declarations = inFiles.flatMap(({ mentions }) => mentions.filter(({ role }) => role === "declaration"));
  const isOnlyOne = declarations.length <= (subject.isGone ? 0 : 1);

  const uses: Use[] = [];
  for (const { path, mentions } of inFiles) {
    const byLine = new Map<number, Use>();
    for (const mention of mentions) {
      const { name, line, endLine, role, argumentCount } = mention;
      const earlier = byLine.get(line);
      if (earlier?.role === "call" && role !== "call") continue;
      const match = await search.match(path, mention, isOnlyOne);
      // On a value of unknown type, only a rare name says whose member this is.
      if (!match || (match.certainty === "possible" && !code.isRare(name))) continue;
      if (earlier?.role === "call") {
        earlier.argumentCounts?.push(argumentCount);
        continue;
      }
      const within = declarationAround((await code.symbolsOf(path)).declarations, line);
      const argumentCounts = role === "call" ? [argumentCount] : undefined;
      const isInTest = await code.isInTest(path, line);
      byLine.set(line, { path, name, line, endLine, role, argumentCounts, within, isInTest, ...match });
    }
    const real = [...byLine.values()].filter(({ role }) => role !== "import");
    uses.push(...real.length > 0 ? real : [...byLine.values()].slice(0, 1));
  }
  return uses;
}
