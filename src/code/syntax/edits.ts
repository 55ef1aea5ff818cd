// What each edit to a file is, told from the declarations of both sides.
import { contains, lineCount, type LineRange, overlaps } from "../../base/range.ts";
import { matchAt } from "../../base/sticky.ts";
import type { Mention } from "../../languages/shared/language.ts";
import { spellingOf, type Token, withoutComments } from "../shape/token.ts";
import { breaksConstructions, dataClassesIn } from "./data_classes.ts";
import { type Declaration, isCallable, isConstructor, isType, type Symbols } from "./declaration.ts";
import type { Span } from "./declared_names.ts";
import type { Located } from "./structure.ts";

/** A change to a declaration that other code may feel. A new declaration is none, bar a first constructor. */
export interface Edit {
  kind: "removed" | "signature" | "body";
  before: Declaration;
  after?: Declaration;
  /** Of a signature: it only gained what no caller has to supply. */
  isCompatible?: boolean;
}

/** One hunk. An empty side ends just before it starts. */
export interface Replacement {
  removed: LineRange;
  added: LineRange;
}

export interface FileEdits {
  edits: Edit[];
  /** The new lines of the hunks that change more than comments and layout. */
  rewritten: LineRange[];
  /** The names on those lines, and on the lines that they replaced. Imports are left out. */
  added: Mention[];
  removed: Mention[];
  /** It took out or rewrote a line that imports or passes on something. */
  removesImport: boolean;
  /** Names that the file lists among its exports no more. */
  unexported: string[];
}

/** One version of a file, with or without a tree. */
export interface Side extends Pick<Symbols, "exports"> {
  text: string;
  located: readonly Located[];
  imports: readonly Span[];
  tokensIn(span: Span): Token[];
  mentionsOn(range: LineRange, most: number): Mention[];
}

/** Of each side. More names than this cannot all be given context. */
const MAX_MENTIONS = 600;
const GLANCE_CHARS = 200;
const DOCSTRING = /[rRuU]?("""|''')[^]*?\1/y;
const IMPORT_WORD = /^export \*|\brequire\(/m;
const PUBLIC = /^(?:pub|public|export)$/;
const VISIBILITY = /^(?:pub|public|export|private|protected|internal)$/;

export function editsBetween(before: Side, after: Side, replacements: readonly Replacement[]): FileEdits {
  const edits: Edit[] = [];
  const sameCode: Located[] = [];
  const current = Map.groupBy(after.located, identityOf);
  for (const [identity, olds] of Map.groupBy(before.located, identityOf)) {
    const news = current.get(identity) ?? [];
    // What a removed class held goes with it.
    if (news.length === 0 && olds[0].parent && !current.has(identityOf(olds[0].parent))) continue;
    for (const [old, now] of paired(olds, news, before, after)) {
      const edit = now ? editOf({ side: before, ...old }, { side: after, ...now }) : removalOf(old, news);
      if (edit) edits.push(edit);
      else if (now && isCallable(now.declaration)) sameCode.push(now);
    }
  }

  edits.push(...firstConstructors(before, after), ...dataClassEdits(before, after));

  const [oldSpanOf, newSpanOf] = [before, after].map(({ text }) => lineSpans(text));
  const rewrites = replacements.filter(({ removed, added }) => {
    const host = sameCode.find(({ declaration }) => overlaps(declaration, added));
    if (host && contains(host.declaration, added)) return false;
    return lineCount(added) > MAX_MENTIONS ||
      !isSameCode({ side: before, ...oldSpanOf(removed) }, { side: after, ...newSpanOf(added) });
  });
  const exported = new Set(after.exports?.map(([name]) => name));
  return {
    edits: edits.filter(({ before }) => before.kind !== "test"),
    rewritten: rewrites.map(({ added }) => added),
    added: mentionsOn(after, rewrites.map(({ added }) => added)),
    removed: mentionsOn(before, rewrites.map(({ removed }) => removed)),
    removesImport: rewrites.some(({ removed }) => {
      const { start, end } = oldSpanOf(removed);
      return IMPORT_WORD.test(before.text.slice(start, end)) ||
        before.imports.some((span) => span.start < end && start < span.end);
    }),
    unexported: before.exports?.map(([name]) => name).filter((name) => !exported.has(name)) ?? [],
  };
}

/** A class that had none was constructed all the same, and those places may lack what the new one needs. */
function firstConstructors(before: Side, after: Side): Edit[] {
  const [olds, news] = [before, after].map(({ located }) => located.map(({ declaration }) => declaration));
  const constructed = new Set(olds.filter(isConstructor).map(({ owner }) => owner));
  const types = new Set(olds.filter((old) => isType(old) && !constructed.has(old.name)).map(({ name }) => name));
  return news.filter((now) => isConstructor(now) && types.has(now.owner!) && now.arity?.least)
    .map((now) => ({ kind: "signature", before: { ...now, arity: undefined }, after: now }));
}

function dataClassEdits(before: Side, after: Side): Edit[] {
  const olds = new Map(dataClassesIn(before).map((old) => [identityOf(old.type), old]));
  const news = olds.size > 0 ? dataClassesIn(after) : [];
  return news.flatMap((now) => {
    const old = olds.get(identityOf(now.type));
    if (!old || !breaksConstructions(old, now)) return [];
    const { declaration } = now.type;
    const constructor = { ...declaration, name: "__init__", kind: "method", owner: declaration.name };
    return { kind: "signature", before: constructor, after: constructor };
  });
}

function identityOf({ declaration: { name, owner }, parent }: Located): string {
  const outer = parent && parent.declaration.name !== owner ? identityOf(parent) : "";
  return `${outer}/${owner ?? ""}.${name}`;
}

/**
 * Overloads share a name, and so do the handlers in a list. Where one came or went, those that did not change are
 * paired first. Then come those whose head is the same, and the rest in their order.
 */
function paired(olds: Located[], news: Located[], before: Side, after: Side): [Located, Located | undefined][] {
  if (olds.length === 1 && news.length <= 1) return [[olds[0], news[0]]];
  const partners = new Map<Located, Located | undefined>();
  const free = new Set(news);
  // Each round compares less of their text, and the last one none.
  for (const compared of ["end", "bodyStart", "start"] as const) {
    // Two that swapped their bodies, as under `if` and `else`, have both changed.
    if (compared === "end" && olds.length === news.length) continue;
    const textOf = ({ text }: Side, one: Located) => text.slice(one.start, one[compared]).replace(/\s+/g, "");
    const byText = Map.groupBy(free, (now) => textOf(after, now));
    for (const old of olds.filter((old) => !partners.get(old))) {
      const now = byText.get(textOf(before, old))?.shift();
      partners.set(old, now);
      if (now) free.delete(now);
    }
  }
  return [...partners];
}

/** While a namesake remains, only the calls of one overload are at stake. */
function removalOf({ declaration }: Located, namesakes: readonly Located[]): Edit | undefined {
  if (namesakes.length === 0) return { kind: "removed", before: declaration };
  return isCallable(declaration) ? { kind: "signature", before: declaration } : undefined;
}

type Version = Located & { side: Side };

function editOf(old: Version, now: Version): Edit | undefined {
  if (old.side.text.slice(old.start, old.end) === now.side.text.slice(now.start, now.end)) return undefined;
  const both = { before: old.declaration, after: now.declaration };
  const [oldParts, newParts] = [partsOf(old), partsOf(now)];
  const [oldHead, newHead] = [wordsIn(old.side, oldParts.head), wordsIn(now.side, newParts.head)];
  if (oldHead.join(" ") !== newHead.join(" ") && !isOnlyPublished(oldHead, newHead)) {
    return { kind: "signature", ...both, isCompatible: isCompatible(both, oldHead, newHead) };
  }
  if (!oldParts.body || !newParts.body) return undefined;
  if (isSameCode({ side: old.side, ...oldParts.body }, { side: now.side, ...newParts.body })) return undefined;
  // A type without members of its own is all signature.
  return { kind: isType(now.declaration) ? "signature" : "body", ...both };
}

/** What has members has no body of its own: an edit there is an edit to a member. */
function partsOf({ side, declaration, start, end, bodyStart }: Version): { head: Span; body?: Span } {
  const firstMember = isCallable(declaration)
    ? undefined
    : side.located.find((other) => other.parent?.declaration === declaration && !other.declaration.isLocal);
  if (firstMember) return { head: { start, end: Math.min(bodyStart, firstMember.start) } };
  const codeStart = isCallable(declaration) && matchAt(DOCSTRING, side.text, bodyStart)
    ? DOCSTRING.lastIndex
    : bodyStart;
  return { head: { start, end: bodyStart }, body: { start: codeStart, end } };
}

function isOnlyPublished(oldHead: string[], newHead: string[]): boolean {
  const bare = (words: string[]) => words.filter((word) => !VISIBILITY.test(word)).join(" ");
  const isWider = oldHead.includes("private") || newHead.some((word) => PUBLIC.test(word));
  return isWider && bare(oldHead) === bare(newHead);
}

function isCompatible(
  { before, after }: Required<Pick<Edit, "before" | "after">>,
  oldHead: string[],
  newHead: string[],
): boolean {
  let kept = 0;
  for (const word of newHead) if (word === oldHead[kept]) kept++;
  const givesTheSame = before.types.length === 0 || before.types.join() === after.types.join();
  const staysSynchronous = oldHead.includes("async") || !newHead.includes("async");
  return kept === oldHead.length && before.arity?.least === after.arity?.least && givesTheSame && staysSynchronous &&
    before.reach === after.reach;
}

function wordsIn(side: Side, span: Span): string[] {
  const words = withoutComments(side.tokensIn(span)).map(({ text }) => text);
  // Where a value begins is no part of a signature.
  return words.at(-1) === "=" ? words.slice(0, -1) : words;
}

/** Some of the text of one side. */
type Passage = Span & { side: Side };

/** Reading all the tokens of a long function is slow, and most edits show in the few after the first difference. */
function isSameCode(old: Passage, now: Passage): boolean {
  if (Math.min(old.end - old.start, now.end - now.start) > 2 * GLANCE_CHARS && differsAtOnce(old, now)) return false;
  return spellingOf(codeIn(old)) === spellingOf(codeIn(now));
}

function differsAtOnce(old: Passage, now: Passage): boolean {
  const [oldText, newText] = [old, now].map(({ side, start, end }) => side.text.slice(start, end));
  let common = 0;
  while (common < oldText.length && oldText[common] === newText[common]) common++;
  const lineStart = oldText.slice(0, common).lastIndexOf("\n") + 1;
  const [oldTokens, newTokens] = [old, now].map(({ side, start, end }) =>
    codeIn({ side, start: start + lineStart, end: Math.min(end, start + common + GLANCE_CHARS) })
  );
  // The last token of a glance may be cut short.
  const compared = Math.min(oldTokens.length, newTokens.length) - 1;
  return oldTokens.some(({ text }, index) => index < compared && text !== newTokens[index].text);
}

function codeIn({ side, start, end }: Passage): Token[] {
  return start < end ? withoutComments(side.tokensIn({ start, end })) : [];
}

/** Returns a function from lines to their offsets. */
export function lineSpans(text: string): (range: LineRange) => Span {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return ({ startLine, endLine }) => ({
    start: starts[startLine - 1] ?? text.length,
    end: starts[endLine] ?? text.length,
  });
}

function mentionsOn(side: Side, ranges: readonly LineRange[]): Mention[] {
  const mentions: Mention[] = [];
  for (const range of ranges) {
    if (lineCount(range) === 0 || mentions.length >= MAX_MENTIONS) continue;
    mentions.push(...side.mentionsOn(range, MAX_MENTIONS - mentions.length).filter(({ role }) => role !== "import"));
  }
  return mentions;
}
