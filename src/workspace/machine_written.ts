// Minified and generated files are skipped at no cost to the verdict, so every doubt is settled as "source".
import { MAX_LINE_BYTES } from "../base/limits.ts";
import { likelyReasonOfName } from "./file_names.ts";

const LONG_LINE = 480;
const BUNDLE_CHARS = 100_000;
const HEADER_CHARS = 4000;
const COMMENT_OPENER = /^(?:\/\/+|\/\*+!?|\*+|#+|--|;+|<!--|"""|''')\s*/;
const PREAMBLE = /^(?:<\?(?:php|xml\b.*)|["']use strict["'];?)?$/;
/** Markers that tools write and people do not. */
const MARKER =
  /^(?:@generated(?:$|\s+(?:by|from|SignedSource|\*\/))|<auto-?generated\b|Code generated .* DO NOT EDIT\.?$)/;
const SAYS_GENERATED =
  /^(?:(?:warning|note|do not (?:edit|modify)(?: this file)?)\W+)?(?:this (?:file|code) (?:is|was|has been) |this is an? )?(?:auto(?:matically)?[- ]?)?generated(?: automatically)?(?: (?:by|from|with|using)\b|(?: file| code)?(?:$|[.,:;!]| -))/i;
const FORBIDS_EDITS =
  /\b(?:do not|don't) (?:manually )?(?:edit|modify)(?:$|[.!,]| (?:this file|it|manually|by hand|directly|-|\*))/i;

/** No script can start so. */
const SOURCE_MAP = /^(?:\)\]\}'?\s*)?\s*\{\s*"(?:version|file|mappings|names|sources)"\s*:/;

/** For a file that is named as minified or as a source map, that reason, if its text bears the name out. */
export function machineWrittenByName(path: string, text: string): "minified" | "generated" | undefined {
  const likely = likelyReasonOfName(path);
  if (likely === "generated") return SOURCE_MAP.test(text) ? likely : undefined;
  if (likely !== "minified") return undefined;
  const inLongLines = text.split("\n").reduce((sum, line) => sum + (line.length >= LONG_LINE ? line.length : 0), 0);
  return inLongLines * 2 > text.length ? likely : undefined;
}

export function isMinified(path: string, text: string): boolean {
  if (text.length < 2 * LONG_LINE) return false;
  if (/\.(?:json|svg)$/i.test(path)) return text.length > MAX_LINE_BYTES && !text.trim().includes("\n");
  if (!/\.(?:[cm]?js|css)$/i.test(path)) return false;
  const code = text.split("\n").filter((line) => line.length >= LONG_LINE || isScriptCode(line.trim()));
  const packed = code.filter(isPacked).length;
  // One long table or string among ordinary lines is source.
  return packed > 0 && (code.length - packed) * 2 <= packed;
}

/** A large script of long lines, such as a package manager that is checked in. A change to one may still need review. */
export function isBundle(path: string, text: string): boolean {
  if (!isLargeScript(path, text.length)) return false;
  const packed = text.split("\n").filter(hasManyStatements);
  return 2 * packed.reduce((sum, line) => sum + line.length, 0) > text.length;
}

export function isLargeScript(path: string, size: number): boolean {
  return size >= BUNDLE_CHARS && /\.[cm]?js$/i.test(path);
}

/** Quicker than `isPacked`, and like it not true of a long string or table. */
function hasManyStatements(line: string): boolean {
  return line.length >= LONG_LINE && line.split(";").length > line.length / LONG_LINE + 1;
}

/** Many statements on a line with hardly a space. */
function isPacked(line: string): boolean {
  if (line.length < LONG_LINE) return false;
  const share = (pattern: RegExp) => 1 - line.replace(pattern, "").length / line.length;
  return share(/[;{}()]/g) > 0.02 && share(/\s/g) < 0.08;
}

function isScriptCode(line: string): boolean {
  return !/^(?:$|\/[/*]|\*(?:$|[ */]))/.test(line) || /\*\/./.test(line);
}

function isCommentOrBlank(line: string): boolean {
  return PREAMBLE.test(line) || COMMENT_OPENER.test(line);
}

/** Only the comment that opens the file counts, and only when it speaks of the file itself. */
export function isGenerated(path: string, text: string): boolean {
  const head = text.slice(0, HEADER_CHARS);
  if (!/generated/i.test(head)) return false;
  const header = openingComments(head, /\.(?:md|mdx|markdown)$/i.test(path));
  if (header.some((line) => MARKER.test(line))) return true;
  return header.some((line) => SAYS_GENERATED.test(line)) && header.some((line) => FORBIDS_EDITS.test(line));
}

function openingComments(head: string, isMarkdown: boolean): string[] {
  const lines = head.split("\n").map((line) => line.trim());
  const end = lines.findIndex((line) => isMarkdown ? !/^(?:<!--|$)/.test(line) : !isCommentOrBlank(line));
  return (end < 0 ? lines : lines.slice(0, end)).map((line) => line.replace(COMMENT_OPENER, ""));
}
