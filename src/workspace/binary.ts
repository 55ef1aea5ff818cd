// Whether a file is binary. One is skipped at no cost to the verdict, so every doubt is settled as "text".
// deno-lint-ignore-file no-control-regex
import { type Decoded, REPLACEMENT } from "../base/encoding.ts";
import { isProgramName } from "../base/file_kinds.ts";

const SAMPLE_CHARS = 8192;
/** Runs of control characters that text does not use. Escape, form feed, bell and backspace occur in scripts. */
const NOISE = /[\x00-\x06\x0e-\x19\x1c-\x1f]+/g;
/** Data read as UTF-16 gives few control characters, but many invalid and private ones. */
const WIDE_NOISE = new RegExp(`${NOISE.source}|[\\ue000-\\uf8ff\\ufffd]+`, "g");
/** Compressed data has about one run of noise in twelve characters, and machine code more. */
const CHARS_PER_NOISE_IN_TEXT = 40;
/** ASCII in units of two or four bytes, as it looks when read a byte at a time. */
const SPREAD_ASCII = /(?:[\t\n\r -~]\0){3,}|(?:[\t\n\r -~]\0{3}){3,}/g;
/** A program with long comments in another script still has this much ASCII. */
const MIN_SPREAD_SHARE = 1 / 8;
/** Three readable characters, or the opening of a comment or string. A format's magic number has noise sooner. */
const PROGRAM_START = /^(?:[\t\n\r -~\u00a0-\u04ff]{3}|[\t\n\r -~]?(?:["'`#/]|--))/;
const EXECUTABLE_OR_ZIP = /^(?:MZ|PK|\x7fELF)/;

export function isBinary(path: string, { text, encoding }: Decoded): boolean {
  const noise = isWide(encoding) ? WIDE_NOISE : NOISE;
  return isNoisy(text, noise) && !isPaddedProgram(path, text) && !isSpreadText(text);
}

/** Whether ASCII takes more than one byte in the encoding. */
export function isWide(encoding: string): boolean {
  return /^utf-(?:16|32)/.test(encoding);
}

/** Text with NULs between its letters: UTF-16 or UTF-32 that nothing declares. */
export function isSpreadText(text: string): boolean {
  const sample = text.slice(0, SAMPLE_CHARS);
  if (!sample.includes("\0")) return false;
  const spread = sample.length - sample.replace(SPREAD_ASCII, "").length;
  return spread >= sample.length * MIN_SPREAD_SHARE && !hasLineOfCode(text);
}

/** A stray NUL or two do not make a file binary: they are shown to the reviewer, spelled out. */
function isNoisy(text: string, noise: RegExp): boolean {
  if (text.search(noise) < 0) return false;
  if (/^[\x7f\ufffd]/.test(text) && !hasLineOfCode(text)) return true;
  let runs = 0;
  const rest = text.replace(noise, () => (runs++, ""));
  const readable = rest.replaceAll(REPLACEMENT, "").length;
  if (runs <= 2) return readable < 12 && text.length - rest.length > 1;
  return runs * CHARS_PER_NOISE_IN_TEXT > readable;
}

/** Interpreters skip noise in a comment, so a program must not escape review by carrying some. */
function isPaddedProgram(path: string, text: string): boolean {
  if (text.startsWith("#!")) return true;
  if (!isProgramName(path)) return false;
  return PROGRAM_START.test(text) || (!EXECUTABLE_OR_ZIP.test(text) && hasLineOfCode(text));
}

export function hasLineOfCode(text: string): boolean {
  return text.split(/[\r\n]/).some((line) => /^[\t -~]{8,}$/.test(line) && /\w ?[(=]|\| ?\w/.test(line));
}
