// deno-lint-ignore-file no-control-regex
import { attempt } from "../base/attempt.ts";

const UTF_8 = new TextDecoder();
const SAMPLE_BYTES = 8192;
/** Runs of control characters that text does not use. Escape, form feed, bell and backspace occur in scripts. */
const NOISE = /[\x00-\x06\x0e-\x19\x1c-\x1f]+/g;
/** Data read as UTF-16 gives few control characters, but many invalid and private ones. */
const WIDE_NOISE = new RegExp(`${NOISE.source}|[\\ue000-\\uf8ff\\ufffd]+`, "g");
/** Compressed data has about one run of noise in twelve characters, and machine code more. */
const CHARS_PER_NOISE_IN_TEXT = 40;
const PROGRAM_NAME =
  /\.(?:[cm]?[jt]sx?|py|rb|php|pl|lua|(?:ba|z)?sh|ps1|go|rs|java|kt|cs|[ch](?:pp)?|cc|sql|html?|vue)$/i;
/** Kana and Japanese punctuation, or a word of kanji. Western accents also decode as kanji, but inside Latin words. */
const JAPANESE = /[\u3000-\u30ff]|(?<![a-z\u4e00-\u9fff])[\u4e00-\u9fff]{2,}(?![a-z\u4e00-\u9fff])/i;

/** The text of a file without its byte order mark, or undefined if the file is binary. */
export function decodeText(path: string, bytes: Uint8Array): string | undefined {
  const wide = utf16Of(bytes);
  const text = wide ? new TextDecoder(wide).decode(bytes) : UTF_8.decode(bytes);
  if (isNoisy(text, wide ? WIDE_NOISE : NOISE) && !isPaddedProgram(path, text)) return undefined;
  return !wide && text.includes("\ufffd") ? decodeLegacy(bytes, text) : text;
}

function utf16Of(bytes: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  if (bytes.length % 2 === 1 || !sample.includes(0)) return undefined;
  const [little, big] = [asciiUnits(sample, 0), asciiUnits(sample, 1)];
  if (Math.max(little, big) * 12 < sample.length || hasLineOfCode(UTF_8.decode(bytes))) return undefined;
  return little >= big ? "utf-16le" : "utf-16be";
}

/** Code in UTF-16 has many ASCII characters, each beside a zero byte. */
function asciiUnits(sample: Uint8Array, lowByte: 0 | 1): number {
  let ascii = 0;
  for (let at = 0; at < sample.length; at += 2) {
    const low = sample[at + lowByte];
    if (sample[at + 1 - lowByte] === 0 && low >= 9 && low < 127) ascii++;
  }
  return ascii;
}

/** A stray NUL or two do not make a file binary: they are shown to the reviewer, spelled out. */
function isNoisy(text: string, noise: RegExp): boolean {
  if (text.search(noise) < 0) return false;
  if (/^[\x7f\ufffd]/.test(text) && !hasLineOfCode(text)) return true;
  let runs = 0;
  const rest = text.replace(noise, () => (runs++, ""));
  const readable = rest.replaceAll("\ufffd", "").length;
  if (runs <= 2) return readable < 12 && text.length - rest.length > 1;
  return runs * CHARS_PER_NOISE_IN_TEXT > readable;
}

/** Interpreters skip noise in a comment, so a program must not escape review by carrying some. */
function isPaddedProgram(path: string, text: string): boolean {
  if (text.startsWith("#!")) return true;
  return PROGRAM_NAME.test(path) && /^(?!MZ|PK)[\t\n\r -~]/.test(text) && hasLineOfCode(text);
}

function hasLineOfCode(text: string): boolean {
  return text.split(/[\r\n]/).some((line) => /^[\t -~]{8,}$/.test(line) && /\w ?[(=]/.test(line));
}

/** `lossy` is the same bytes read as UTF-8. */
function decodeLegacy(bytes: Uint8Array, lossy: string): string {
  if (decodeStrictly("utf-8", bytes) !== undefined) return lossy;
  const japanese = decodeStrictly("shift_jis", bytes);
  const nonAscii = lossy.replace(/[\x00-\x7f]+/g, "");
  const mostlyUtf8 = nonAscii.replaceAll("\ufffd", "").length * 3 >= nonAscii.length * 2;
  if (mostlyUtf8) return lossy;
  return japanese !== undefined && JAPANESE.test(japanese) ? japanese : new TextDecoder("windows-1252").decode(bytes);
}

function decodeStrictly(encoding: string, bytes: Uint8Array): string | undefined {
  return attempt(() => new TextDecoder(encoding, { fatal: true }).decode(bytes));
}
