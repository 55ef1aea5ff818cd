// What `git add` does to a file's bytes on their way into the repository.
import { Buffer } from "node:buffer";
import { decode, encodingNamed } from "../../base/encoding.ts";
import type { AttributeValues } from "../config/attributes.ts";

interface Conversion {
  attributes: AttributeValues;
  /** Whether core.autocrlf is true or "input". */
  autoCrlf: boolean;
  /** The version of the file that the index holds. */
  stored(): Uint8Array | undefined;
}

/** The attributes that decide what git stores. */
export const CONVERTING_ATTRIBUTES = ["text", "crlf", "eol", "filter", "ident", "working-tree-encoding"];

const CR = 0x0d;
const LF = 0x0a;
const DELETE = 0x7f;
const END_OF_FILE = 0x1a;
/** Backspace, tab, form feed and escape. */
const PRINTABLE_CONTROLS = [0x08, 0x09, 0x0c, 0x1b];
const LFS_VERSION = "version https://git-lfs.github.com/spec/v1\n";

export function convertToGit(bytes: Uint8Array, conversion: Conversion): Uint8Array {
  const { attributes } = conversion;
  let content = toUtf8(bytes, attributes.get("working-tree-encoding"));
  if (losesCarriageReturns(content, conversion)) content = replaced(content, /\r\n/g, "\n");
  return attributes.get("ident") === true ? replaced(content, /\$Id:[^$\n]*\$/g, "$$Id$$") : content;
}

/** What Git LFS stores in place of a file. */
export function lfsPointer(sha256: string, size: number): Uint8Array {
  return Buffer.from(`${LFS_VERSION}oid sha256:${sha256}\nsize ${size}\n`);
}

function losesCarriageReturns(content: Uint8Array, conversion: Conversion): boolean {
  const rule = textRule(conversion);
  if (rule === "binary" || !content.includes(CR)) return false;
  if (rule === "text") return true;
  if (looksBinary(content)) return false;
  // Left to guess, git does not normalise a file that was committed with CRLF.
  const stored = conversion.stored();
  return !stored?.includes(CR) || looksBinary(stored);
}

function textRule({ attributes, autoCrlf }: Conversion): "text" | "binary" | "auto" {
  // "crlf" is the old name of "text".
  for (const value of [attributes.get("text"), attributes.get("crlf")]) {
    if (value === false) return "binary";
    if (value === true || value === "input") return "text";
    if (value === "auto") return "auto";
  }
  const eol = attributes.get("eol");
  if (eol === "lf" || eol === "crlf") return "text";
  return autoCrlf ? "auto" : "binary";
}

/** Git's guess for line ends: a NUL, a lone CR, or more than one control character in 128. */
function looksBinary(content: Uint8Array): boolean {
  let printable = 0;
  let control = content.at(-1) === END_OF_FILE ? -1 : 0;
  for (let at = 0; at < content.length; at++) {
    const byte = content[at];
    if (byte === 0 || (byte === CR && content[at + 1] !== LF)) return true;
    if (byte === CR || byte === LF) continue;
    if (byte === DELETE || (byte < 0x20 && !PRINTABLE_CONTROLS.includes(byte))) control++;
    else printable++;
  }
  return printable >> 7 < control;
}

function toUtf8(bytes: Uint8Array, name: boolean | string | undefined): Uint8Array {
  const encoding = typeof name === "string" ? encodingNamed(name) : undefined;
  if (encoding === undefined || encoding === "utf-8") return bytes;
  const { text, isValid } = decode(bytes, encoding);
  // Unconverted, the file counts as modified, which is the safe mistake.
  return isValid ? Buffer.from(text) : bytes;
}

function replaced(bytes: Uint8Array, pattern: RegExp, replacement: string): Uint8Array {
  return Buffer.from(Buffer.from(bytes).toString("latin1").replace(pattern, replacement), "latin1");
}
