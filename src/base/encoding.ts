// Bytes become text by their byte order mark, else by the encoding that was declared for them. Nothing is guessed.
import {
  getBOMEncoding,
  isomorphicDecode,
  legacyHookDecode,
  normalizeEncoding,
  TextDecoder,
} from "@exodus/bytes/encoding.js";
import { attempt } from "./attempt.ts";

export interface Decoded {
  /** Without a byte order mark. What is not valid in the encoding reads as U+FFFD. */
  text: string;
  encoding: string;
  isValid: boolean;
}

export const REPLACEMENT = "\ufffd";

/** Names that git takes from iconv, and the Encoding Standard lacks. */
const ICONV_NAMES = new Map(Object.entries({
  cp874: "windows-874",
  cp932: "shift_jis",
  cp936: "gbk",
  cp949: "euc-kr",
  cp950: "big5",
  euccn: "gbk",
  eucjp: "euc-jp",
  euckr: "euc-kr",
  latin1: "windows-1252",
  utf16: "utf-16le",
  utf16le: "utf-16le",
  utf16be: "utf-16be",
  utf32: "utf-32le",
  utf32le: "utf-32le",
  utf32be: "utf-32be",
}));

/** The one to which the standard maps all that it forbids, and one in which an escape turns code into kanji. */
const HIDES_ASCII = ["replacement", "iso-2022-jp"];

/** The standard name of an encoding, such as "windows-1251" for "CP1251". Undefined: it is not supported. */
export function encodingNamed(name: string): string | undefined {
  const label = name.trim().toLowerCase().replace(/-bom$/, "");
  const encoding = ICONV_NAMES.get(label.replace(/[-_]/g, "")) ?? normalizeEncoding(label);
  return encoding === null || HIDES_ASCII.includes(encoding) ? undefined : encoding;
}

/** `declared` is a name that `encodingNamed` gave. */
export function decode(bytes: Uint8Array, declared = "utf-8"): Decoded {
  const encoding = utf32MarkOf(bytes) ?? getBOMEncoding(bytes) ?? declared;
  const isUtf32 = encoding.startsWith("utf-32");
  const text = isUtf32 ? decodeUtf32(bytes, encoding === "utf-32le") : legacyHookDecode(bytes, encoding);
  // A valid file may hold U+FFFD itself.
  const isValid = !text.includes(REPLACEMENT) || isStrictlyValid(bytes, encoding);
  return { text, encoding, isValid };
}

/** One character for each byte, so that nothing is lost. */
export function singleBytes(bytes: Uint8Array): string {
  return isomorphicDecode(bytes);
}

function isStrictlyValid(bytes: Uint8Array, encoding: string): boolean {
  return attempt(() => new TextDecoder(encoding, { fatal: true }).decode(bytes)) !== undefined;
}

// Git can check a file out as UTF-32, which the Encoding Standard, and so every decoder of it, leaves out.

function utf32MarkOf(bytes: Uint8Array): string | undefined {
  const start = bytes.subarray(0, 4).join();
  if (start === "255,254,0,0") return "utf-32le";
  return start === "0,0,254,255" ? "utf-32be" : undefined;
}

function decodeUtf32(bytes: Uint8Array, littleEndian: boolean): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let text = "";
  for (let at = 0; at < bytes.length; at += 4) {
    const code = at + 4 <= bytes.length ? view.getUint32(at, littleEndian) : Infinity;
    text += code <= 0x10ffff ? String.fromCodePoint(code) : REPLACEMENT;
  }
  return text.replace(/^\ufeff/, "");
}
