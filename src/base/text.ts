import { matchAt } from "./sticky.ts";

// Control characters other than tab and line feed, Unicode line separators, and all that is drawn as nothing:
// bidirectional overrides, zero-width characters, fillers, tags and variation selectors.
// deno-lint-ignore no-control-regex
const INVISIBLE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufff9-\ufffb\p{Default_Ignorable_Code_Point}]/gu;
/** Far quicker to search for, and most code has none. */
const NOT_PLAIN = /[^\t\n -~]/;
/** Letters of the scripts whose spelling needs joiners. */
const JOINED_LETTER = "[\\u0600-\\u0dff]";
/** Where one of those characters shapes what is drawn: in an emoji, and inside a word of such a script. */
const SHAPING = new RegExp(
  [
    "(?<=\\p{Extended_Pictographic})[\\ufe0e\\ufe0f]",
    "(?<=[\\d#*])\\ufe0f(?=\\u20e3)",
    "(?<=[\\p{Extended_Pictographic}\\p{Emoji_Modifier}]\\ufe0f?)\\u200d(?=\\p{Extended_Pictographic})",
    `(?<=${JOINED_LETTER})[\\u200c\\u200d](?=${JOINED_LETTER})`,
  ].join("|"),
  "uy",
);

/** Stands between lines of code that the file holds on one line, as a notebook may. */
export const LINE_BREAK_MARK = "⏎";

/** Spells out, as `\u001b`, the characters that could steer a terminal or disguise code. The escapes are JSON's. */
export function visible(text: string): string {
  if (!NOT_PLAIN.test(text)) return text;
  return text.replace(
    INVISIBLE,
    (character, at: number) => matchAt(SHAPING, text, at) ? character : escaped(character),
  );
}

function escaped(character: string): string {
  return character.split("").map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`).join("");
}

/** The visible lines of a file. There is no entry after a final newline. */
export function visibleLines(text: string): string[] {
  const lines = visible(text).split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

/** Somebody else's text as one harmless line. */
export function oneLine(text: string): string {
  return visible(text.replace(/\s+/g, " ").trim());
}

export function clip(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  return `${text.slice(0, maxChars).replace(/[\ud800-\udbff]$/, "")}… (${text.length - maxChars} more characters)`;
}

/** Wraps text in a Markdown fence that nothing in the text can close. */
export function fenced(text: string, info = ""): string {
  let longest = 2;
  for (const [run] of text.matchAll(/`{3,}/g)) longest = Math.max(longest, run.length);
  const fence = "`".repeat(longest + 1);
  return `${fence}${info}\n${text}\n${fence}`;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** "a, b, c and 4 more". */
export function listSome(items: readonly string[], most = 8): string {
  const shown = items.slice(0, most).join(", ");
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}

/** Not `*pointer = 0`, `--count`, `#include` or `#[test]`. */
const COMMENT_START = /^\s*(?:\/[/*]|\*+(?:[\s/]|$)|#(?:[\s#:>=*-]|!\/|$)|(?:<!)?--+(?:\s|$)|<#)/;

/** Whether a line starts as a comment does in most languages, and has no code after that comment. */
export function startsAsComment(line: string): boolean {
  return COMMENT_START.test(line) && !/\*\/\s*[^\s*]|^\s*<!--.*-->\s*\S/.test(line);
}

export function keepLineBreaks(text: string): string {
  return text.replace(/[^\n]+/g, "");
}

/** Spaces in place of all but the line breaks, so that every offset stays. */
export function blank(text: string): string {
  return text.replace(/[^\n]+/g, (line) => " ".repeat(line.length));
}

export function capitalised(word: string): string {
  return word[0].toUpperCase() + word.slice(1).toLowerCase();
}
