// Offers the definitions that new lines call, construct or name.
import { contains, lineCount, type LineRange, linesOf } from "../../base/range.ts";
import { isTestPath } from "../../base/file_kinds.ts";
import type { Declared } from "../../code/names/codebase.ts";
import { type Declaration, isCallable, isConstructor, isType } from "../../code/syntax/declaration.ts";
import type { Mention } from "../../languages/shared/language.ts";
import type { Offer } from "../../plan/budget.ts";
import { conditionsAbove } from "../../plan/statements.ts";
import type { ChangedFile, Surroundings } from "./changed_file.ts";
import { isToRead } from "../../plan/plan.ts";

interface Reference {
  path: string;
  mention: Mention;
  worth: number;
}

interface Callee extends Declared {
  worth: number;
  isCalled: boolean;
}

const CALL_WORTH = 6;
const SHORT_FUNCTION_LINES = 40;
const SHORT_OTHER_LINES = 25;
const MAX_HEAD_LINES = 14;
const MAX_COMMENT_LINES = 12;
/** Each reference may cost a parse. */
const MAX_REFERENCES_A_FILE = 50;
const MAX_REFERENCES = 600;
/** The calls of this many short callees are followed one step further. */
const FOLLOWED_CALLEES = 6;
/** What so many files name is a utility that the reader can guess at. */
const UTILITY_HOLDERS = 60;
const COMMENT = /^\s*(?:\/\/|\/?\*|#(?![a-z[])|--|<#|\.[A-Z]+\s*$)/;
const MAX_PRODUCER_DISTANCE = 40;
/** What stands before the `=` or `:=` of a statement. */
const ASSIGNED = /^([^=(]{1,120}):?=[^=>]/;
const NO_RESULT = /^(?:const|let|var|val|mut|if|err|_|int|self|this)$/;
const DOCSTRING = /^\s*[rR]?("""|''')/;

export async function calleesOf(around: Surroundings): Promise<Offer[]> {
  const references = around.changed.flatMap((file) => referencesIn(around, file))
    .sort((a, b) => b.worth - a.worth).slice(0, MAX_REFERENCES);
  const callees = await resolved(around, references);
  const offers: Offer[] = [];
  for (const callee of callees) offers.push(await offerOf(around, callee));
  if (around.depth < 2) return offers;

  const isChanged = ({ path }: Callee) => around.review.session.plan.files.get(path)?.change?.status === "added";
  const followed = callees.filter((callee) => isCallable(callee.declaration) && isShort(callee.declaration))
    .filter((callee) => callee.isCalled && !isChanged(callee)).sort((a, b) => b.worth - a.worth);
  const further = followed.slice(0, FOLLOWED_CALLEES).flatMap(({ path, declaration, worth }) =>
    around.names.callsOn(path, { ...declaration, startLine: declaration.headEndLine })
      .map((mention) => ({ path, mention, worth: worth / 4 }))
  );
  for (const callee of await resolved(around, further)) {
    offers.push({ ...await offerOf(around, callee), topic: undefined });
  }
  return offers;
}

function referencesIn(around: Surroundings, file: ChangedFile): Reference[] {
  const { names } = around;
  const { path, added, removed } = file;
  if (names.kindOf(path) !== "code") return [];
  const known = new Set(removed.map(({ name }) => name));
  const references = isTestPath(path) ? [] : producersFor(around, file);
  for (const mention of added) {
    if (mention.role !== "call" && mention.role !== "read") continue;
    let worth = mention.role === "call" ? CALL_WORTH : 1.5;
    if (known.has(mention.name)) worth /= 3;
    if (isTestPath(path)) worth /= 6;
    references.push({ path, mention, worth });
  }
  return references.sort((a, b) => b.worth - a.worth).slice(0, MAX_REFERENCES_A_FILE);
}

/** The calls, just above a hunk, whose results its lines use or its conditions test. */
function producersFor({ review, names }: Surroundings, { path, before, rewritten }: ChangedFile): Reference[] {
  const lines = review.plainLinesOf(path);
  const references: Reference[] = [];
  for (const range of before ? rewritten.slice(0, MAX_REFERENCES_A_FILE) : []) {
    const [condition = "", ...outerConditions] = conditionsAbove(lines, range.startLine);
    const nearWords = new Set([...linesOf(lines, range), condition].join("\n").match(/\w+/g));
    const outerWords = new Set(outerConditions.join("\n").match(/\w+/g));
    for (let line = Math.max(1, range.startLine - MAX_PRODUCER_DISTANCE); line < range.startLine; line++) {
      const assigned = ASSIGNED.exec(lines[line - 1] ?? "")?.[1].match(/\w+/g)?.filter((word) => !NO_RESULT.test(word));
      const isNear = assigned?.some((word) => nearWords.has(word));
      if (!isNear && !assigned?.some((word) => outerWords.has(word))) continue;
      const [mention] = names.callsOn(path, { startLine: line, endLine: line });
      if (mention) references.push({ path, mention, worth: isNear ? CALL_WORTH : CALL_WORTH / 2 });
    }
  }
  return references;
}

/** Each definition once, at the worth of its best reference. */
async function resolved({ names }: Surroundings, references: readonly Reference[]): Promise<Callee[]> {
  const found = await names.definitionsOf(references);
  const callees = new Map<Declaration, Callee>();
  for (const [index, declared] of found.entries()) {
    if (!declared || /^(?:namespace|module|package)$/.test(declared.declaration.kind)) continue;
    const { mention, worth } = references[index];
    const isUtility = !declared.declaration.owner && names.countHolders(mention.name) > UTILITY_HOLDERS;
    const callee = { ...declared, worth: isUtility ? worth / 4 : worth, isCalled: mention.role === "call" };
    if (callee.worth > (callees.get(declared.declaration)?.worth ?? 0)) callees.set(declared.declaration, callee);
  }
  return [...callees.values()];
}

function isShort(declaration: Declaration): boolean {
  return lineCount(declaration) <= (isCallable(declaration) ? SHORT_FUNCTION_LINES : SHORT_OTHER_LINES);
}

async function offerOf(
  { review, names }: Surroundings,
  { path, declaration, worth, isCalled }: Callee,
): Promise<Offer> {
  const { name, startLine, endLine } = declaration;
  const lines = review.plainLinesOf(path);
  const topic = isCalled ? { name, what: "definition" as const } : undefined;
  const ranges = [shownOf(declaration, lines)];
  // Where the change shows the definition, its comment alone would be a scrap.
  const planned = review.session.plan.files.get(path)?.units.filter(isToRead) ?? [];
  if (planned.some((unit) => contains(unit, declaration))) ranges[0].startLine = startLine;
  if (isShort(declaration)) return { path, ranges, worth, topic, about: `defines ${name}` };

  if (isCalled && isType(declaration)) {
    const members = await names.declarationsOf(path);
    const constructor = members.find((member) => member.owner === name && isConstructor(member));
    if (constructor) ranges.push(shownOf(constructor, lines));
  }
  return { path, ranges, worth: worth / 2, topic, about: `defines ${name}, lines ${startLine}-${endLine}` };
}

/** A short definition whole, and of any other the signature. Either comes with its comment. */
function shownOf(declaration: Declaration, lines: readonly string[]): LineRange {
  let { startLine } = declaration;
  while (declaration.startLine - startLine < MAX_COMMENT_LINES && COMMENT.test(lines[startLine - 2] ?? "")) startLine--;
  if (isShort(declaration)) return { startLine, endLine: declaration.endLine };
  const headEnd = Math.min(declaration.headEndLine, declaration.nameLine + MAX_HEAD_LINES);
  return { startLine, endLine: headEnd + docstringLines(lines, headEnd) };
}

function docstringLines(lines: readonly string[], headEnd: number): number {
  const quotes = DOCSTRING.exec(lines[headEnd] ?? "")?.[1];
  if (!quotes) return 0;
  const following = lines.slice(headEnd, headEnd + MAX_COMMENT_LINES);
  const last = following.findIndex((line, index) => line.split(quotes).length > (index === 0 ? 2 : 1));
  return last < 0 ? following.length : last + 1;
}
