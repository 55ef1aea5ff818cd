import { hashOf } from "../../base/hash.ts";
import { lineCount, type LineRange, linesOf } from "../../base/range.ts";
import { clip } from "../../base/text.ts";
import { isSameUnderMasks } from "../../secrets/same_code.ts";
import type { Location } from "./location.ts";

/** Lines that the server found in a file. */
export interface Citation extends Location {
  /** The version of the file that the line numbers refer to. */
  hash: string;
  /** The file's own lines, masked. A long range keeps only its beginning. */
  code: string[];
  /** Of all the cited lines, without white space. */
  digest: string;
  /** Set if it cites no line of the file, but the note on its change, such as a new mode. */
  note?: string;
}

/** Between the things that one note says. */
export const NOTE_SEPARATOR = "; ";
const KEPT_LINES = 40;
const KEPT_CHARS = 400;

function squashed(line: string): string {
  return line.replace(/\s+/g, "");
}

function digestOf(lines: readonly string[]): string {
  return hashOf(lines.map(squashed).join("\n")).slice(0, 16);
}

export function citationAt(location: Location, file: { hash: string; lines: readonly string[] }): Citation {
  const lines = linesOf(file.lines, location);
  const { path, startLine, endLine, base } = location;
  const code = lines.slice(0, KEPT_LINES).map((line) => clip(line, KEPT_CHARS));
  return { path, startLine, endLine, ...(base ? { base } : {}), hash: file.hash, code, digest: digestOf(lines) };
}

/** Some of the lines that it kept. If one of those was clipped, it stays whole. */
export function partOf(citation: Citation, offset: number, length: number): Citation {
  const code = citation.code.slice(offset, offset + length);
  if (code.some((line) => line.length >= KEPT_CHARS)) return citation;
  const startLine = citation.startLine + offset;
  return { ...citation, startLine, endLine: startLine + code.length - 1, code, digest: digestOf(code) };
}

/** Whether a file's change still does any of what the cited note says. */
export function isStillNoted(citation: Citation, note: string | undefined): boolean {
  const parts = note?.split(NOTE_SEPARATOR) ?? [];
  return citation.note?.split(NOTE_SEPARATOR).some((part) => parts.includes(part)) ?? false;
}

/** Every place in `lines` that holds the cited code, white space aside. */
export function placesOf(citation: Citation, lines: readonly string[]): LineRange[] {
  const placeAt = placeTest(citation, lines);
  const places: LineRange[] = [];
  for (let line = 1; line <= lines.length; line++) {
    const place = placeAt(line);
    if (!place) continue;
    places.push(place);
    line = Math.max(line, place.endLine);
  }
  return places;
}

/** The place nearest to its old one that still holds the cited code. */
export function locate(citation: Citation, lines: readonly string[]): LineRange | undefined {
  const placeAt = placeTest(citation, lines);
  const from = Math.min(citation.startLine, lines.length);
  for (let distance = 0; distance < lines.length; distance++) {
    const place = placeAt(from - distance) ?? placeAt(from + distance);
    if (place) return place;
  }
}

/** A shared citation has no opening line to compare, so each line that is asked about costs a hash. */
function placeTest(citation: Citation, lines: readonly string[]): (startLine: number) => LineRange | undefined {
  const opening = squashed((citation.code[0] ?? "").slice(0, KEPT_CHARS - 1));
  return (startLine) => {
    const range = { startLine, endLine: startLine + lineCount(citation) - 1 };
    if (startLine < 1 || Math.max(startLine, range.endLine) > lines.length) return undefined;
    const first = squashed(lines[startLine - 1]);
    if (!first.startsWith(opening) && !isSameUnderMasks(opening, first)) return undefined;
    const place = linesOf(lines, range);
    return digestOf(place) === citation.digest || isMaskedOtherwise(citation, place) ? range : undefined;
  };
}

/** Whether the lines that the citation kept differ from these, and only in what is masked. */
function isMaskedOtherwise({ code }: Citation, place: readonly string[]): boolean {
  const pairs = code.map((line, index) => [squashed(line), squashed(clip(place[index], KEPT_CHARS))]);
  return pairs.some(([then, now]) => then !== now) && pairs.every(([then, now]) => isSameUnderMasks(then, now));
}
