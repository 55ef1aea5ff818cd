// A line that no reply can hold is served with its long literals cut. Code is never cut, so such a line stays too long.
import { isProsePath } from "./file_kinds.ts";
import { hashOf } from "./hash.ts";
import { MAX_LINE_BYTES } from "./limits.ts";
import { byteLength } from "./tokens.ts";

const LONG_LITERAL_CHARS = 1_000;
/** What is shown of each end of a literal. */
const KEPT_CHARS = 200;
/** An apostrophe after a letter opens no string. One that is never closed runs to the end, so that it is tried once. */
const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"?|(?<!\w)'[^'\\]*(?:\\.[^'\\]*)*'?/g;
const RUNS_CODE = /[$#]\{|\$\(|\{\{|<[%?]|<script/i;
/** Base64, numbers, a drawing's path or words: nothing that calls, ends a statement or opens a tag. */
const INERT = /[^"'`(){}<>;&|$]+/g;
const CUT = /\[… \d+ characters cut, hash [\da-f]{8} …\]/;

export const CUT_NOTICE = `On a line of over ${MAX_LINE_BYTES} bytes, the middle of each long literal is not served.`;

export function isTooLongLine(line: string): boolean {
  return line.length * 3 > MAX_LINE_BYTES && byteLength(line) > MAX_LINE_BYTES;
}

/** The line itself, unless it is too long and cutting its literals makes it fit. */
export function lineToServe(line: string, path = ""): string {
  if (!isTooLongLine(line)) return line;
  const withoutData = line.replace(INERT, shortened);
  if (!isTooLongLine(withoutData)) return withoutData;
  if (isProsePath(path)) return shortened(line);
  const withoutStrings = line.replace(STRING, (string) => isPlainString(string) ? shortened(string) : string);
  return isTooLongLine(withoutStrings) ? line : withoutStrings;
}

/** The whole text as it is served. Undefined if no line of it is cut. */
export function cutText(text: string, path: string): string | undefined {
  if (text.length * 3 <= MAX_LINE_BYTES) return undefined;
  const lines = text.split("\n");
  if (!lines.some(isTooLongLine)) return undefined;
  const served = lines.map((line) => lineToServe(line, path)).join("\n");
  return served === text ? undefined : served;
}

export function holdsCut(text: string): boolean {
  return CUT.test(text);
}

function isPlainString(string: string): boolean {
  return string.endsWith(string[0]) && !RUNS_CODE.test(string);
}

/** The hash shows a reader that two versions differ where neither can be seen. */
function shortened(literal: string): string {
  if (literal.length < LONG_LITERAL_CHARS) return literal;
  const head = literal.slice(0, KEPT_CHARS).replace(/[\ud800-\udbff]$/, "");
  const tail = literal.slice(-KEPT_CHARS).replace(/^[\udc00-\udfff]/, "");
  const middle = literal.slice(head.length, -tail.length);
  return `${head}[… ${middle.length} characters cut, hash ${hashOf(middle).slice(0, 8)} …]${tail}`;
}
