// Literals that could be a credential by their looks alone. Their place decides whether they are masked.
import { matchAt } from "../base/sticky.ts";
import { isGenerated, isPlaceholder, looksChosen, valuesOf } from "./values.ts";

export interface Literal {
  start: number;
  end: number;
  /** A generator made it, or a person who was asked for a good password, or it is just a word and a number. */
  looks: "generated" | "chosen" | "weak";
}

/** Most text has neither a letter beside a digit nor such changes of case, so few words need a closer look. */
const UNUSUAL = [
  // Not in a short number such as 0x1f, nor in an escape.
  /\d(?=[A-Za-z]|(?<=[A-Za-z][!@#$%^&*_-]?\d))(?!x[\da-fA-F]{1,13}\b)(?<!(?:\b0x|\\[ux])[\da-fA-F]{1,8})/g,
  /[A-Z][a-z][A-Z](?![a-z]{3}|d\b)/g,
];
const PADDING = /={1,6}(?:(?![\w="'])|(?=["'](?!\w)))/y;
const ADDRESS_PART = /^[^@/]{8,}(?=@\w)|(?<=[^/]\/)[\w+-]{20,}(?![\w.+-])/g;
/** As in `-pWinter1!`, and unlike a long flag with one dash. */
const GLUED_FLAG = /(?<=[\s"'`])-h?[pP](?=[A-Z]|\w{1,40}[!@#$%^*])/y;
const WORD_AND_NUMBER = /^[a-z]{4,}\d{2,}$/;
const TERM_WITH_NUMBER = /(?:sha|utf|base|int|float|aes|md|x|rfc|pkcs|rc)-?\d/i;
const MAX_CHARS = 4_096;
const MIN_CHOSEN_CHARS = 8;
const MAX_CHOSEN_CHARS = 128;
const AMPERSAND = 38;
const IN_WORD = charsOf(/[\w+/.~@!#$%^&*?-]/);
const IN_STRING = charsOf(/[^\s"'`]/);
/** What looks as unusual as a credential, and is none. */
const OTHER_THINGS = [
  /^[.~#]{0,2}\/(?![\w+/]+=*$)|\.[a-z][a-z\d]{0,5}$/, // a path, a file, a host or an address
  /@v?[\da-f.]+$|^(?:sha\d+|GHSA)-|[a-z\d]-\*$/, // a pinned version, a digest, an advisory or a glob
  /^refs\/elenchus[\w/-]+$/, // a ref of the shared record
  /(?:AES|SHA)[_-]?(?:128|256|384)/, // a cipher suite
  /^[a-z]{3,}\.[a-z]{3}|^[a-z\d]{1,8}(?:_[a-z\d]{1,8})+$/, // a name that is full of abbreviations
  /^(?=[A-Za-z\d]+$).*(?:Key[A-Za-z]|Token|Cert|With|From|Test)/, // or that spells a word, as a generator seldom does
  /%\d+[dsx]|%[A-Z_]{3,}%|%[\dA-F]{2}.*%[\dA-F]{2}/, // a format, a variable or an encoded text
  /abcdefghij|ABCDEFGHIJ/, // an alphabet
];

function charsOf(pattern: RegExp): Uint8Array {
  return Uint8Array.from({ length: 128 }, (_, code) => Number(pattern.test(String.fromCharCode(code))));
}

export function literalsIn(text: string): Literal[] {
  const literals: Literal[] = [];
  let string = { start: 0, end: 0 };
  let seenTo = 0;
  for (const at of unusualPlaces(text)) {
    if (at < seenTo) continue;
    const isNewString = at >= string.end;
    if (isNewString) string = stringAround(text, at);
    if (string.end - string.start < MIN_CHOSEN_CHARS) continue;
    const noise = isNewString && isNoise(text, string.start, string.end);
    const { start, end } = noise ? string : wordAround(text, at, seenTo);
    const looks = noise ? "generated" : looksOf(text, start, end);
    if (looks) literals.push({ start, end, looks });
    else if (text[start - 1] === ":") literals.push(...partsOfAddress(text, start, end));
    seenTo = end;
  }
  return literals;
}

/** An address may hold a password before its host, or a key as a part of its path. */
function partsOfAddress(text: string, start: number, end: number): Literal[] {
  const segments: Literal[] = [];
  for (const { 0: segment, index } of text.slice(start, Math.min(end, start + MAX_CHARS)).matchAll(ADDRESS_PART)) {
    const [from, to] = [start + index, start + index + segment.length];
    const looks = looksOf(text, from, to);
    if (looks === "generated" || (looks === "chosen" && index === 0)) segments.push({ start: from, end: to, looks });
  }
  return segments;
}

/** Two searches take a third of the time of one that has both patterns. */
function unusualPlaces(text: string): number[] {
  const places: number[] = [];
  for (const pattern of UNUSUAL) {
    pattern.lastIndex = 0;
    while (pattern.test(text)) places.push(pattern.lastIndex - 1);
  }
  return places.sort((a, b) => a - b);
}

/** Each value once. */
export function credentialLiterals(text: string): string[] {
  return valuesOf(text, literalsIn(text).filter(({ looks }) => looks !== "weak"));
}

function stringAround(text: string, at: number): { start: number; end: number } {
  let [start, end] = [at, at];
  while (start > 0 && IN_STRING[text.charCodeAt(start - 1)]) start--;
  while (end < text.length && IN_STRING[text.charCodeAt(end)]) end++;
  return { start, end };
}

/** With the padding of base64, and without the full stop of a sentence or the letter of an escape. */
function wordAround(text: string, at: number, from: number): { start: number; end: number } {
  let [start, end] = [at, at];
  while (start > from && isInWord(text, start - 1)) start--;
  while (isInWord(text, end)) end++;
  if (text[start - 1] === "\\") start++;
  if (text[start] === "-") start += matchAt(GLUED_FLAG, text, start)?.[0].length ?? 0;
  if (text[end - 1] === ".") end--;
  const nextParameter = text[end] === "=" ? text.slice(at, end).lastIndexOf("&") : -1;
  if (nextParameter > 0) end = at + nextParameter;
  return { start, end: text[end] === "=" ? end + (matchAt(PADDING, text, end)?.[0].length ?? 0) : end };
}

/** What follows `&&` is another command, which a mask must not hide. */
function isInWord(text: string, at: number): boolean {
  const code = at < text.length ? text.charCodeAt(at) : 0;
  return code === AMPERSAND ? text[at - 1] !== "&" && text[at + 1] !== "&" : IN_WORD[code] === 1;
}

function looksOf(text: string, start: number, end: number): Literal["looks"] | undefined {
  if (end - start < MIN_CHOSEN_CHARS || end - start > MAX_CHARS) return undefined;
  const word = text.slice(start, end);
  if (text[end - 1] === "$" && /[{(]/.test(text.charAt(end))) return undefined;
  const looks = isGenerated(word) ? "generated" : looksOfPassword(word);
  return looks && !OTHER_THINGS.some((thing) => thing.test(word)) && !isPlaceholder(word) ? looks : undefined;
}

function looksOfPassword(word: string): Literal["looks"] | undefined {
  if (!/\d/.test(word) || /[/.]/.test(word)) return undefined;
  const looks = isGoodPassword(word) ? "chosen" : WORD_AND_NUMBER.test(word) ? "weak" : undefined;
  return looks && TERM_WITH_NUMBER.test(word) && !/[!@]/.test(word) ? undefined : looks;
}

/** More than a name with a number in it: it has a symbol, digits for letters, or a capital and a number near its end. */
function isGoodPassword(word: string): boolean {
  if (word.length > MAX_CHOSEN_CHARS || /^[-#$@&*%_\d]/.test(word) || !/[a-z]{2}/.test(word)) return false;
  const isMixed = /[!@#$%^&*]/.test(word) || /[a-z]\d[a-z]+[-_]?[A-Z]?[a-z]*\d/i.test(word) ||
    /^[A-Z].*[a-z][-_]?\d{2,}[a-z]{0,2}$/.test(word);
  return isMixed && looksChosen(word);
}

/** A generator that draws on punctuation too. Only quotes or the line's end then say where the value ends. */
function isNoise(text: string, start: number, end: number): boolean {
  if (end - start < 12 || end - start > MAX_CHOSEN_CHARS) return false;
  const isQuoted = text[end] === text[start - 1] && /["'`]/.test(text.charAt(end));
  const endsLine = "\r\n".includes(text.charAt(end));
  if (!isQuoted && !(endsLine && /^(?:\w[:=]| =) $/.test(text.slice(start - 3, start)))) return false;
  const value = text.slice(start, end);
  if (
    !/[!#$%^&*;<>()[\]{}|]/.test(value) ||
    /[aA]-[zZfF]|0-9|\\[dwsxu]|:\/\/|\$\{|\{\{|%[\dA-F]{2}.*%|^[\w.]+\([\w.,]*\);?$|\w{20}|[a-z]{7}/.test(value)
  ) {
    return false;
  }
  const pieces = value.match(/[A-Z]?[a-z]{3,}|[a-z]+|[A-Z]+|\d+|[^A-Za-z\d]+/g)!;
  const capitals = value.match(/[A-Z]/g)?.length ?? 0;
  const words = value.match(/[A-Za-z][a-z]{2,}/g)?.filter((word) => /[aeiou]/.test(word)).join("") ?? "";
  return pieces.length > value.length * 0.5 && words.length < value.length * 0.6 &&
    !/[;{(]$/.test(isQuoted ? "" : value) && capitals * 8 >= value.length && /[a-z]/.test(value);
}
