// Why a quote was not found, in words that let a model correct it at the next try.
import { MIN_QUOTE_CHARS } from "../base/limits.ts";
import type { LineRange } from "../base/range.ts";
import { maskSecrets } from "../secrets/mask.ts";
import { clip } from "../base/text.ts";
import { follow, hasCleanEdges, isLong, linesBetween } from "./match.ts";
import type { Fragment, Reading } from "./readings.ts";
import { squeeze, type SqueezedFile } from "./squeezed_text.ts";

export interface Mismatch {
  reason: string;
  closest?: LineRange;
}

const TOKEN = /[\p{L}\d_$]+|[^\s\p{L}\d_$]/gu;
const TRAILING_COMMENT = / (?:\/\/|#|--|\/\*|<-+|←) ?\S/;
const COPY_EXACTLY = "Copy whole lines exactly as they were served, and keep your own words for the description.";

export function explainRejection(file: SqueezedFile, readings: Reading[], near: LineRange): Mismatch {
  const { fragments, matched } = furthestReading(file, readings);
  const failed = fragments[matched];
  if (fragments.length === 0) return { reason: `The evidence quotes no code. ${COPY_EXACTLY}` };
  const subject = failed ?? fragments.reduce((a, b) => b.written.length > a.written.length ? b : a);
  const closest = closestLine(file.lines, subject.written, near);
  return { reason: failed ? whyMissing(file, failed) : whyTooLittle(fragments), ...(closest && { closest }) };
}

export function shown(code: string): string {
  return `"${clip(maskSecrets(code), 120)}"`;
}

/** The reading with the least text left unfound is most likely the one that was meant. */
function furthestReading(file: SqueezedFile, readings: Reading[]): { fragments: Fragment[]; matched: number } {
  let best = { fragments: [] as Fragment[], matched: 0, missing: Infinity };
  for (const { fragments } of readings.filter((reading) => reading.fragments.length > 0)) {
    const matched = follow(file, fragments, 0, 1, (fragment, span) =>
      hasCleanEdges(file, span, fragment.truncated)).length;
    const missing = fragments.slice(matched).reduce((sum, fragment) => sum + fragment.written.length, 0);
    if (missing < best.missing) best = { fragments, matched, missing };
  }
  return best;
}

function whyMissing(file: SqueezedFile, { written, squeezed, stripped }: Fragment): string {
  const quote = shown(written);
  if (file.find(squeezed, 0, 1, (span) => hasCleanEdges(file, span))) {
    return `${quote} is in the file, but not after what is quoted before it. Quote lines once, in the file's order.`;
  }
  if (file.find(squeezed, 0, 1, () => true)) {
    return `${quote} starts or ends in the middle of a name or operator. Quote the whole line.`;
  }
  const code = squeeze(written.split(TRAILING_COMMENT)[0]);
  if (code.length > 3 && file.find(code, 0, 1, () => true)) {
    return `The comment at the end of ${quote} is not in the file. Quote the code without it.`;
  }
  if (stripped === "marker") {
    return `${quote} is not in the file. Leave out lines that were removed or that you propose; ` +
      "to quote code that the branch removed, cite it as base:file:line.";
  }
  return `${quote} is not in the file. ${COPY_EXACTLY}`;
}

function whyTooLittle(fragments: Fragment[]): string {
  if (fragments.some(isLong)) {
    return `The pieces of this quote are in the file, but not as the lines that it shows. ${COPY_EXACTLY}`;
  }
  return "The quote is too short to identify the code. Quote a whole line that has a word in it, " +
    `or at least ${MIN_QUOTE_CHARS} characters in one piece.`;
}

/** The line that shares most tokens with the text, longer tokens weighing more; of equals, the nearest. */
function closestLine(lines: readonly string[], text: string, near: LineRange): LineRange | undefined {
  const wanted = new Set(text.match(TOKEN));
  const weightOf = (tokens: Iterable<string>) => [...tokens].reduce((sum, token) => sum + token.length, 0);
  const wantedWeight = weightOf(wanted);
  let best: { range: LineRange; score: number } | undefined;
  for (const [index, line] of lines.entries()) {
    const tokens = [...new Set(line.match(TOKEN))];
    const score = weightOf(tokens.filter((token) => wanted.has(token))) / (weightOf(tokens) + wantedWeight);
    if (score === 0 || (best && score < best.score)) continue;
    const range = { startLine: index + 1, endLine: index + 1 };
    if (!best || score > best.score || linesBetween(range, near) < linesBetween(best.range, near)) {
      best = { range, score };
    }
  }
  return best?.range;
}
