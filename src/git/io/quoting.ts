import { Buffer } from "node:buffer";
import { utf8Of } from "./cursor.ts";

const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** Undoes the C-style quotes that git allows around a path. Other text is returned as it is. */
export function unquote(text: string): string {
  if (text.length < 2 || !text.startsWith('"') || !text.endsWith('"')) return text;
  const bytes = Buffer.from(text.slice(1, -1)).toString("latin1");
  return utf8Of(bytes.replace(
    /\\(?:([0-3][0-7]{2})|(.))/g,
    (_, octal, character) => octal ? String.fromCharCode(parseInt(octal, 8)) : ESCAPES[character] ?? character,
  ));
}
