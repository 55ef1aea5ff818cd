// What the text around a name says about it. It reads the same in every language, and needs no tree.
import type { Role } from "../../languages/shared/language.ts";
import { matchAt } from "../../base/sticky.ts";

const WORD_CHARACTER = /[\p{L}\p{N}_]/u;
const NAME_CHARACTER = /[\p{L}\p{N}_$@]/u;
/** A full stop at the end of the line above is more often the end of a comment than a chained call. */
const ACCESS = /(?:(?<!\.)[?!&]?\. *|::|\??->)$/;
const ACCESS_CHARS = 8;
const MAX_CHAIN_CHARS = 600;
const MAX_CHAIN_LINKS = 6;
const OPENING_PARENTHESIS = /[ \t]*(?:\?\.|!|\.new\b|(?:::)?<[^()\n;=]{0,200}>)?[ \t]*\(/y;
const CONSTRUCTION = /\.new\b/y;
const ASSIGNMENT = /[ \t]*(?:(?:[-+*/|&?^%]{1,2})?=(?![=>~])|\+\+|--)/y;

/** What a member is taken from. In `a.b().c.name`, the words are c, b and a. */
export interface Receiver {
  words: string[];
  /** Whether the first word is the value itself, and not something that was called or indexed. */
  isPlain: boolean;
}

/** The offsets at which `word` stands whole. */
export function offsetsOf(text: string, word: string): number[] {
  const offsets: number[] = [];
  if (word === "") return offsets;
  for (let start = text.indexOf(word); start >= 0; start = text.indexOf(word, start + word.length)) {
    const isInside = WORD_CHARACTER.test(text.charAt(start - 1)) ||
      WORD_CHARACTER.test(text.charAt(start + word.length));
    if (!isInside) offsets.push(start);
  }
  return offsets;
}

export function withoutSigil(name: string): string {
  return name.replace(/^(?:\$|@@?|:)(?=[\p{L}_])/u, "");
}

/** Undefined if the name at `start` is no member. */
export function receiverBefore(text: string, start: number): Receiver | undefined {
  const limit = Math.max(0, start - MAX_CHAIN_CHARS);
  let receiver: Receiver | undefined;
  for (let at = start, links = 0; links < MAX_CHAIN_LINKS; links++) {
    const access = ACCESS.exec(text.slice(Math.max(0, at - ACCESS_CHARS), at));
    if (!access) break;
    at -= access[0].length;
    while (at > limit && /\s/.test(text[at - 1])) at--;
    const wordEnd = beforeBrackets(text, at, limit);
    receiver ??= { words: [], isPlain: wordEnd === at };
    at = wordEnd;
    while (at > limit && NAME_CHARACTER.test(text[at - 1])) at--;
    if (at === wordEnd) break;
    receiver.words.push(text.slice(at, wordEnd));
  }
  return receiver;
}

/** The offset before the bracketed groups that end at `end`. */
function beforeBrackets(text: string, end: number, limit: number): number {
  let depth = 0;
  let at = end;
  for (; at > limit && (depth > 0 || ")]".includes(text[at - 1])); at--) {
    if (")]".includes(text[at - 1])) depth++;
    else if ("([".includes(text[at - 1])) depth--;
  }
  return at;
}

/** The offset of the "(" that calls the name which ends at `end`. */
export function parenthesisAfter(text: string, end: number): number | undefined {
  return matchAt(OPENING_PARENTHESIS, text, end) ? OPENING_PARENTHESIS.lastIndex - 1 : undefined;
}

export function roleByText(text: string, end: number): Role {
  if (matchAt(OPENING_PARENTHESIS, text, end) || matchAt(CONSTRUCTION, text, end)) return "call";
  return matchAt(ASSIGNMENT, text, end) ? "write" : "read";
}
