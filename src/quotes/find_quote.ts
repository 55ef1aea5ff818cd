import { MAX_EVIDENCE_CHARS } from "../base/limits.ts";
import { type LineRange, overlaps } from "../base/range.ts";
import { hasCleanEdges, linesBetween, occurrencesOf } from "./match.ts";
import { readingsOf } from "./readings.ts";
import { explainRejection, type Mismatch, shown } from "./rejection.ts";
import { squeeze, SqueezedFile } from "./squeezed_text.ts";

export type QuoteResult =
  /** `range` holds the lines really quoted; `relocated` says that they lie outside the cited ones. */
  | { found: true; range: LineRange; relocated: boolean }
  | ({ found: false } & Mismatch);

/** Each costs a pass through the file. */
const MAX_MENTIONS = 40;

/**
 * Finds evidence among a file's masked lines, as near as can be to the cited ones. Squeezing the lines is most of the
 * cost, so a caller with many quotes from one file does that once.
 */
export function findQuote(lines: readonly string[] | SqueezedFile, evidence: string, near: LineRange): QuoteResult {
  if (evidence.length > MAX_EVIDENCE_CHARS) {
    return {
      found: false,
      reason: `The evidence is over ${MAX_EVIDENCE_CHARS} characters. Quote only the lines that matter.`,
    };
  }
  const file = lines instanceof SqueezedFile ? lines : new SqueezedFile(lines);
  const readings = readingsOf(evidence, file.text);
  const errors = new Map<string[], string | undefined>();
  let best: LineRange | undefined;
  for (const { fragments, mentions } of readings) {
    const places = occurrencesOf(file, fragments, near);
    if (places.length === 0) continue;
    if (!errors.has(mentions)) errors.set(mentions, errorInMentions(file, mentions));
    if (errors.get(mentions)) continue;
    for (const place of places) if (!best || isNearer(place, best, near)) best = place;
    if (best && overlaps(best, near)) break;
  }
  if (best) return { found: true, range: best, relocated: !overlaps(best, near) };
  const rejection = explainRejection(file, readings, near);
  return { found: false, ...rejection, reason: [...errors.values()].find(Boolean) ?? rejection.reason };
}

function isNearer(place: LineRange, other: LineRange, near: LineRange): boolean {
  const gain = linesBetween(other, near) - linesBetween(place, near);
  return gain > 0 || (gain === 0 && !overlaps(other, near) && place.startLine < other.startLine);
}

function errorInMentions(file: SqueezedFile, mentions: readonly string[]): string | undefined {
  const names = [...new Set(mentions)];
  const advice = "Send only the quoted code as evidence, and keep your own words for the description.";
  if (names.length > MAX_MENTIONS) return `The evidence names more than ${MAX_MENTIONS} separate things. ${advice}`;
  const missing = names.find((name) => !file.find(squeeze(name), 0, 1, (span) => hasCleanEdges(file, span)));
  return missing && `${shown(missing)} is written as code but is not in the file. ${advice}`;
}
