// Finds the uses of many declarations at once, so that a file which holds several of their names is parsed once.
import { remember } from "../../base/collections.ts";
import { isTestPath } from "../../base/file_kinds.ts";
import { pacer } from "../../base/work.ts";
import type { Mention } from "../../languages/shared/language.ts";
import { type Declaration, declarationAround } from "../syntax/declaration.ts";
import type { Codebase } from "./codebase.ts";
import { Origins } from "./origins.ts";
import { type Match, type Subject, UseSearch } from "./use_search.ts";
import { isCommonMember } from "./words.ts";

export interface Use extends Match, Pick<Mention, "name" | "line" | "endLine" | "role"> {
  path: string;
  /** For each call on the line, how many arguments it passes. Undefined where that cannot be told. */
  argumentCounts?: (number | undefined)[];
  /** The definition that it stands in. */
  within?: Declaration;
}

export interface FoundUses {
  /** By path and line. An import is among them only where it is all that a file has. */
  uses: Use[];
  /** Files that hold the name, and that the subject's limit left unsearched. */
  unsearched: string[];
}

/** Each round follows one more renaming. */
const MAX_ALIAS_ROUNDS = 5;
const MAX_CHARS_IN_HAND = 1_500_000;

export async function findUses(code: Codebase, subjects: readonly Subject[]): Promise<FoundUses[]> {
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

/** A call on a value of unknown type counts as a use only if the name is not a common one, and has no better use. */
export function withoutGuesses(uses: readonly Use[]): Use[] {
  const known = uses.filter(({ certainty }) => certainty !== "possible");
  const hasCaller = known.some(({ path, role, depth }) => depth > 0 && role !== "declaration" && !isTestPath(path));
  return hasCaller ? known : uses.filter(({ certainty, name }) => certainty !== "possible" || !isCommonMember(name));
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
      if (!match) continue;
      if (earlier?.role === "call") {
        earlier.argumentCounts?.push(argumentCount);
        continue;
      }
      const within = declarationAround((await code.symbolsOf(path)).declarations, line);
      const argumentCounts = role === "call" ? [argumentCount] : undefined;
      byLine.set(line, { path, name, line, endLine, role, argumentCounts, within, ...match });
    }
    const real = [...byLine.values()].filter(({ role }) => role !== "import");
    uses.push(...real.length > 0 ? real : [...byLine.values()].slice(0, 1));
  }
  return uses;
}
