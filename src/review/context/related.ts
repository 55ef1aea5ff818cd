// Offers code that is tied to a change by the words that they share: parts of the functions that are called around
// it, and the function that a new one seems modelled on.
import { contains, lineCount, type LineRange, linesOf } from "../../base/range.ts";
import type { Declared } from "../../code/names/codebase.ts";
import { isDistinctive } from "../../code/names/words.ts";
import { type Declaration, isCallable } from "../../code/syntax/declaration.ts";
import type { Mention } from "../../languages/shared/language.ts";
import type { Offer } from "../../plan/budget.ts";
import { statementAt, wholeStatements } from "../../plan/statements.ts";
import type { ChangedFile, Surroundings } from "./changed_file.ts";

/** The calls of a longer function have little to do with any one of its lines. */
const MAX_HOST_LINES = 400;
/** Of those into other files. Each may cost a parse. */
const MAX_CALLS = 5;
const RARE_HOLDERS = 10;
const MAX_PLACES_A_WORD = 5;
const MAX_MODEL_LINES = 40;
const MIN_SHARED_WORDS = 6;
const MIN_LIKENESS = 0.6;
/** A line of a type, such as `size: number;`. */
const ANNOTATION = /^\s*\w+\??: [^=(]*;$/;
const WORD = /[\p{L}_][\p{L}\p{N}_]{3,}/gu;

/** Where a function that is called beside the change makes or uses a field that the change names. */
export async function sharedWithCallees({ review, names }: Surroundings, file: ChangedFile): Promise<Offer[]> {
  const { path, added, rewritten } = file;
  const members = added.filter(({ name, owner, role }) =>
    (owner !== undefined || role === "key") && isDistinctive(name)
  );
  const words = [...new Set(members.map(({ name }) => name))];
  if (words.length === 0) return [];
  const hosts = (await names.declarationsOf(path)).filter((host) =>
    isCallable(host) && !host.isLocal && lineCount(host) <= MAX_HOST_LINES &&
    rewritten.some(({ startLine }) => host.startLine <= startLine && startLine <= host.endLine)
  );
  const calls = new Map(hosts.flatMap((host) => names.callsOn(path, host)).map((call) => [call.name, call]));
  const promising: { path: string; mention: Mention; shared: number; isOwn: boolean }[] = [];
  for (const mention of calls.values()) {
    // A method that many files call is a library's.
    const isRare = mention.owner === undefined || names.countHolders(mention.name) <= RARE_HOLDERS;
    if (!isDistinctive(mention.name) || !isRare) continue;
    const homes = await names.likelyHomesOf(path, mention.name);
    const shared = words.filter((word) => homes.some((home) => names.holds(home, word))).length;
    if (shared > 0) promising.push({ path, mention, shared, isOwn: homes[0] === path });
  }
  const imported = promising.filter(({ isOwn }) => !isOwn).sort((a, b) => b.shared - a.shared).slice(0, MAX_CALLS);
  const references = [...promising.filter(({ isOwn }) => isOwn), ...imported];
  const callees = (await names.definitionsOf(references))
    .filter((found): found is Declared => found !== undefined && isCallable(found.declaration));

  return callees.filter(({ declaration }) => !hosts.includes(declaration)).flatMap((callee) => {
    const lines = review.plainLinesOf(callee.path);
    const { name, headEndLine, endLine } = callee.declaration;
    return words.flatMap((word) => {
      const mentions = names.wordsIn(callee.path, word)
        .filter(({ line }) => headEndLine < line && line <= endLine && !ANNOTATION.test(lines[line - 1]));
      return (mentions.length <= MAX_PLACES_A_WORD ? mentions : []).map(({ line, role }) => ({
        path: callee.path,
        ranges: [wholeStatements(lines, statementAt(lines, line))],
        worth: (role === "write" ? 5 : 3.5) / Math.sqrt(mentions.length),
        about: `${name} ${role === "write" || role === "key" ? "sets" : "uses"} ${word}`,
      }));
    });
  });
}

/** A new function that copies its neighbour is judged by what it left out. */
export async function modelsOf(
  { review, names }: Surroundings,
  { path, before, rewritten }: ChangedFile,
): Promise<Offer[]> {
  if (!before) return [];
  const lines = review.plainLinesOf(path);
  const wordsOf = (range: LineRange) => new Set(linesOf(lines, range).join("\n").match(WORD));
  const functions = (await names.declarationsOf(path)).filter((each) => isCallable(each) && !each.isLocal);
  const isNew = (each: Declaration) =>
    rewritten.some((range) => contains(range, { ...each, endLine: each.endLine - 1 }));
  const offers: Offer[] = [];
  for (const [index, added] of functions.entries()) {
    if (!isNew(added)) continue;
    const words = wordsOf(added);
    const neighbours = [functions[index - 1], functions[index + 1]]
      .filter((other) => other && !isNew(other) && lineCount(other) <= MAX_MODEL_LINES);
    for (const model of neighbours) {
      const theirs = wordsOf(model);
      const shared = [...theirs].filter((word) => words.has(word)).length;
      const likeness = shared / Math.min(words.size, theirs.size);
      if (shared < MIN_SHARED_WORDS || likeness < MIN_LIKENESS) continue;
      const { startLine, endLine } = model;
      offers.push({ path, ranges: [{ startLine, endLine }], worth: 6 * likeness, about: `resembles ${added.name}` });
    }
  }
  return offers;
}
