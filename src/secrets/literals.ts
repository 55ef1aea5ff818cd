// Literals that could be a credential by their looks alone. Their place decides whether they are masked.
import { isGenerated, isPlaceholder, looksChosen, valuesOf } from "./values.ts";

export interface Literal {
  start: number;
  end: number;
  /** A generator made it, or else a person who was asked for a good password. */
  looks: "generated" | "chosen";
}

/** Most text has neither a letter beside a digit nor such changes of case, so few words need a closer look. */
const UNUSUAL = /\d(?:[A-Za-z]|(?<=[A-Za-z][!@#$%^&*_-]?\d))|[A-Z][a-z]?[A-Z](?<=[a-z]...?)[a-z]?[A-Z]/g;
const MAX_CHARS = 4_096;
const MIN_CHOSEN_CHARS = 8;
const MAX_CHOSEN_CHARS = 128;
const IN_WORD = charsOf(/[\w+/.~@!#$%^&*?-]/);
const IN_STRING = charsOf(/[^\s"'`]/);
/** A path, a file, a host, an address, a pinned version or an alphabet. */
const NAMES_SOMETHING =
  /^[.~#]{0,2}\/(?![\w+/]+=*$)|\.[a-z][a-z\d]{0,5}$|@v?[\da-f.]+$|^(?:sha\d+|GHSA)-|(?:AES|SHA)[_-]?(?:128|256|384)|abcdefghij|ABCDEFGHIJ|%[\dA-F]{2}.*%[\dA-F]{2}/;

function charsOf(pattern: RegExp): boolean[] {
  return Array.from({ length: 128 }, (_, code) => pattern.test(String.fromCharCode(code)));
}

export function literalsIn(text: string): Literal[] {
  const literals: Literal[] = [];
  let string = { start: 0, end: 0 };
  UNUSUAL.lastIndex = 0;
  for (let match = UNUSUAL.exec(text); match; match = UNUSUAL.exec(text)) {
    const isNewString = match.index >= string.end;
    if (isNewString) string = runAround(text, match.index, IN_STRING);
    const noise = isNewString && isNoise(text, string.start, string.end);
    const { start, end } = noise ? string : wordAround(text, match.index);
    const looks = noise ? "generated" : looksOf(text, start, end);
    if (looks) literals.push({ start, end, looks });
    UNUSUAL.lastIndex = Math.max(UNUSUAL.lastIndex, end);
  }
  return literals;
}

/** Each value once. */
export function credentialLiterals(text: string): string[] {
  return valuesOf(text, literalsIn(text));
}

function runAround(text: string, at: number, holds: readonly boolean[]): { start: number; end: number } {
  let [start, end] = [at, at];
  while (start > 0 && holds[text.charCodeAt(start - 1)]) start--;
  while (end < text.length && holds[text.charCodeAt(end)]) end++;
  return { start, end };
}

/** With the padding of base64, and without the full stop of a sentence or the letter of an escape. */
function wordAround(text: string, at: number): { start: number; end: number } {
  let { start, end } = runAround(text, at, IN_WORD);
  if (text[start - 1] === "\\") start++;
  if (text[end - 1] === ".") end--;
  // What follows is another command, which a mask must not hide.
  const nextCommand = text.slice(at, Math.min(end, at + MAX_CHARS)).indexOf("&&");
  if (nextCommand > 0) end = at + nextCommand;
  const nextParameter = text[end] === "=" ? text.slice(at, end).lastIndexOf("&") : -1;
  if (nextParameter > 0) end = at + nextParameter;
  const padding = /^={1,6}(?![\w="'])|^={1,6}(?=["'](?!\w))/.exec(text[end] === "=" ? text.slice(end, end + 8) : "");
  return { start, end: end + (padding?.[0].length ?? 0) };
}

function looksOf(text: string, start: number, end: number): Literal["looks"] | undefined {
  if (end - start < MIN_CHOSEN_CHARS || end - start > MAX_CHARS) return undefined;
  const word = text.slice(start, end);
  const looks = isGenerated(word) ? "generated" : isGoodPassword(word) ? "chosen" : undefined;
  return looks && !NAMES_SOMETHING.test(word) && !isPlaceholder(word) ? looks : undefined;
}

/** More than a name with a number in it: it has a symbol, digits for letters, or a capital and a closing number. */
function isGoodPassword(word: string): boolean {
  if (word.length > MAX_CHOSEN_CHARS || /[/.]|^[-#$@&*%_\d]/.test(word) || !/[a-z]{2}/.test(word)) return false;
  const isMixed = /[!@#$%^&*]/.test(word) || /[a-z]\d[a-z]+[-_]?[A-Z]?[a-z]*\d/i.test(word) ||
    /^[A-Z].*[a-z][-_]?\d{2,}$/.test(word);
  return isMixed && /\d/.test(word) && looksChosen(word) && !/(?:sha|utf|base|int|float|aes|md|x|rfc)-?\d/i.test(word);
}

/** A generator that draws on punctuation too. Only quotes or the line's end then say where the value ends. */
function isNoise(text: string, start: number, end: number): boolean {
  if (end - start < 12 || end - start > MAX_CHOSEN_CHARS) return false;
  const isQuoted = /["'`]/.test(text.charAt(start - 1)) && text[end] === text[start - 1];
  if (!isQuoted && !(/^(?:\w[:=]| =) $/.test(text.slice(start - 3, start)) && /^[\r\n]?$/.test(text.charAt(end)))) {
    return false;
  }
  const value = text.slice(start, end);
  if (
    !/[!#$%^&*;<>()[\]{}|]/.test(value) ||
    /[aA]-[zZfF]|0-9|\\[dwsxu]|:\/\/|\$\{|\{\{|%[\dA-F]{2}.*%|^[\w.]+\([\w.,]*\);?$|\w{20}|[a-z]{7}/.test(value)
  ) {
    return false;
  }
  const pieces = value.match(/[A-Z]?[a-z]{3,}|[a-z]+|[A-Z]+|\d+|[^A-Za-z\d]+/g)!;
  const capitals = value.match(/[A-Z]/g)?.length ?? 0;
  return pieces.length > value.length * 0.55 && capitals * 8 >= value.length && /[a-z]/.test(value);
}
