// Offers the definitions that new lines call, construct or name.
import { isTestPath } from "../../base/file_kinds.ts";
import { contains, lineCount, type LineRange, linesOf } from "../../base/range.ts";
import { startsAsComment } from "../../base/text.ts";
import type { Declared } from "../../code/names/codebase.ts";
import { type Declaration, isCallable, isConstructor, isType } from "../../code/syntax/declaration.ts";
import { isPreprocessed } from "../../languages/build_conditions.ts";
import type { Mention } from "../../languages/shared/language.ts";
import type { Offer } from "../../plan/budget.ts";
import { isToRead } from "../../plan/plan.ts";
import { assignedOn, conditionsAbove } from "../../plan/statements.ts";
import type { ChangedFile, Surroundings } from "./changed_file.ts";
import { rarityOf, type Relation, worthOf } from "./worth.ts";

interface Reference {
  path: string;
  mention: Mention;
  relation: Relation;
}

interface Callee extends Declared {
  worth: number;
  isCalled: boolean;
}

/** A definition up to this long is shown whole, and of a longer one as much of its comment and its signature. */
const SHORT_LINES = 40;
const HEAD_LINES = 12;
/** Each reference may cost a parse, and the budget has room for far fewer definitions. */
const MAX_REFERENCES = 150;
/** The calls of this many short callees are followed one step further. */
const FOLLOWED_CALLEES = 5;
const DOCSTRING = /^\s*[rR]?("""|''')/;

export interface Callees {
  found: Callee[];
  offers: Offer[];
}

export async function calleesOf(around: Surroundings): Promise<Callees> {
  const sources = around.changed.filter(({ path }) => around.names.kindOf(path) === "code" && !isTestPath(path));
  const references = await Promise.all(sources.map((file) => referencesIn(around, file)));
  const found = await resolved(around, references.flat());
  return { found, offers: await Promise.all(found.map((callee) => offerOf(around, callee))) };
}

export async function calleesOfCallees(around: Surroundings, { found }: Callees): Promise<Offer[]> {
  const followed = found.filter((callee) => isFollowed(around, callee)).sort((a, b) => b.worth - a.worth);
  const further: Reference[] = [];
  for (const { path, declaration } of followed.slice(0, FOLLOWED_CALLEES)) {
    const body = { startLine: declaration.headEndLine, endLine: declaration.endLine };
    for (const mention of await around.names.callsOn(path, [body])) further.push({ path, mention, relation: "named" });
  }
  const offers: Offer[] = [];
  for (const callee of await resolved(around, further)) {
    offers.push({ ...await offerOf(around, callee), topic: undefined });
  }
  return offers;
}

function isFollowed({ plannedAt }: Surroundings, { path, declaration, isCalled }: Callee): boolean {
  return isCalled && isCallable(declaration) && isShort(declaration) && plannedAt(path)?.change?.status !== "added";
}

async function referencesIn(around: Surroundings, file: ChangedFile): Promise<Reference[]> {
  const { path, added, removed } = file;
  const known = new Set(removed.map(({ name }) => name));
  const references = await producersFor(around, file);
  for (const mention of added) {
    if (await around.names.isInTest(path, mention.line)) continue;
    const isNew = !known.has(mention.name);
    if (mention.role === "call") references.push({ path, mention, relation: isNew ? "called" : "calling" });
    else if (mention.role !== "declaration" && isNew) references.push({ path, mention, relation: "named" });
  }
  return references;
}

/** The calls, just above a hunk, whose results its lines use or its conditions test. */
async function producersFor(around: Surroundings, { path, before, rewritten }: ChangedFile): Promise<Reference[]> {
  const lines = around.linesOf(path);
  const producing = new Set<number>();
  for (const range of before ? rewritten : []) {
    const used = new Set(
      [...linesOf(lines, range), ...conditionsAbove(lines, range.startLine)].join("\n").match(/\w+/g),
    );
    for (let line = Math.max(1, range.startLine - SHORT_LINES); line < range.startLine; line++) {
      if (assignedOn(lines[line - 1] ?? "").some((word) => used.has(word))) producing.add(line);
    }
  }
  const ranges = [...producing].slice(0, MAX_REFERENCES).map((line) => ({ startLine: line, endLine: line }));
  const calls = await around.names.callsOn(path, ranges);
  const outermost = calls.filter(({ line }, index) => line !== calls[index - 1]?.line);
  return outermost.map((mention) => ({ path, mention, relation: "calling" }));
}

/** Each definition once, at the worth of its best reference. */
async function resolved({ names }: Surroundings, all: readonly Reference[]): Promise<Callee[]> {
  const promise = ({ relation, mention }: Reference) => worthOf(relation, "sure", rarityOf(names, mention));
  const references = all.toSorted((a, b) => promise(b) - promise(a)).slice(0, MAX_REFERENCES);
  const callees = new Map<Declaration, Callee>();
  for (const [index, declared] of (await names.definitionsOf(references)).entries()) {
    if (!declared || /^(?:namespace|module|package)$/.test(declared.declaration.kind)) continue;
    const { mention, relation } = references[index];
    // The head of a long type says no more than its name.
    if (mention.role !== "call" && isType(declared.declaration) && !isShort(declared.declaration)) continue;
    if (mention.role === "call" && onlyRenames(declared)) continue;
    const worth = worthOf(relation, "sure", rarityOf(names, declared.declaration));
    if (worth <= (callees.get(declared.declaration)?.worth ?? 0)) continue;
    callees.set(declared.declaration, { ...declared, worth, isCalled: mention.role === "call" });
  }
  return [...callees.values()];
}

/** As `#define open OPEN` does, which says nothing of what a call does. */
function onlyRenames({ path, declaration }: Declared): boolean {
  return declaration.kind === "macro" && !declaration.arity && isPreprocessed(path);
}

function isShort(declaration: Declaration): boolean {
  return lineCount(declaration) <= SHORT_LINES;
}

async function offerOf(around: Surroundings, { path, declaration, worth, isCalled }: Callee): Promise<Offer> {
  const { name, owner, startLine, endLine } = declaration;
  const lines = around.linesOf(path);
  const topic = isCalled ? { name: owner ? `${owner}.${name}` : name, what: "definition" as const } : undefined;
  const ranges = [shownOf(declaration, lines)];
  // Where the change shows the definition, its comment alone would be a scrap.
  const planned = around.plannedAt(path)?.units.filter(isToRead) ?? [];
  if (planned.some((unit) => contains(unit, declaration))) ranges[0].startLine = startLine;
  const offer: Offer = { path, ranges, worth, topic, about: `defines ${name}`, share: "related" };
  if (isShort(declaration)) return offer;

  if (isCalled && isType(declaration)) {
    const members = await around.names.declarationsOf(path);
    const constructor = members.find((member) => member.owner === name && isConstructor(member));
    if (constructor) ranges.push(shownOf(constructor, lines));
  }
  // A signature tells half of what the code would.
  return { ...offer, worth: worth / 2, about: `defines ${name}, lines ${startLine}-${endLine}` };
}

/** A short definition whole, and of any other the signature. Either comes with its comment. */
function shownOf(declaration: Declaration, lines: readonly string[]): LineRange {
  let { startLine } = declaration;
  while (declaration.startLine - startLine < HEAD_LINES && startsAsComment(lines[startLine - 2] ?? "")) startLine--;
  if (isShort(declaration)) return { startLine, endLine: declaration.endLine };
  const headEnd = Math.min(declaration.headEndLine, declaration.nameLine + HEAD_LINES);
  return { startLine, endLine: headEnd + docstringLines(lines, headEnd) };
}

function docstringLines(lines: readonly string[], headEnd: number): number {
  const quotes = DOCSTRING.exec(lines[headEnd] ?? "")?.[1];
  if (!quotes) return 0;
  const following = lines.slice(headEnd, headEnd + HEAD_LINES);
  const last = following.findIndex((line, index) => line.split(quotes).length > (index === 0 ? 2 : 1));
  return last < 0 ? following.length : last + 1;
}
