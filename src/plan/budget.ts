// Chooses, from all the context that a change could be given, what is worth its bytes.
import { remember } from "../base/collections.ts";
import { type LineRange, linesOf, mergeRanges } from "../base/range.ts";
import { byteLength } from "../base/tokens.ts";
import { addedBy, type Hunk, removedBy } from "./hunks.ts";
import type { Place } from "./plan.ts";
import { without } from "./units.ts";

/** What a reviewer would search for to get the lines of an offer. */
export interface Topic {
  name: string;
  what: "uses" | "definition";
}

/** Lines that would help to judge a change. They are taken together or not at all. */
export interface Offer {
  path: string;
  ranges: LineRange[];
  /** How likely they are to decide a finding, beside the other offers. */
  worth: number;
  /** Why they are there, for the reader. */
  about?: string;
  topic?: Topic;
  /** The change may have broken them. They go first, and have the most room. */
  isAtRisk?: boolean;
  /** They are more of the definition that a change lies in. */
  isEnclosing?: boolean;
}

/** How far each class of offer may fill a page, in bytes beyond what is planned already. */
export interface Budget {
  /** For what may help. */
  lean: number;
  /** For what is likely to. */
  ample: number;
  /** For what the change may have broken. */
  atRisk: number;
}

/** A line's number and mark. */
const ROW_BYTES = 7;
/** A range's entry in `files` and the row above it, without the path. */
const RANGE_BYTES = 75;
/** A file's heading and fences, and its place in `affectedFiles`, without the paths. */
const FILE_BYTES = 40;
/** What git prints around a hunk and a file. */
const DIFF_CONTEXT_LINES = 3;
const DIFF_HUNK_BYTES = 40;
const DIFF_FILE_BYTES = 70;
/** Added to each cost in the ranking, so that a worthy definition is not outranked by any stray line. */
const ATTENTION_BYTES = 400;
const ENCLOSING_SHARE = 0.7;

/** An offer with at least this much worth for each byte is likely to help. */
const LIKELY_RANK = 0.0023;

/** A reviewer with git and grep reads about 2.5 times the diff. Most changes need less, which pays for the others. */
const LEAN = { bytes: 2_000, timesDiff: 1.8 };
const AMPLE = { bytes: 4_000, timesDiff: 3 };
const AT_RISK = { bytes: 8_000, timesDiff: 4 };
/** Context gets this much even where the hunks and their definitions have taken the whole budget. */
const LEAST = { bytes: 1_200, timesDiff: 0.25 };

export function budgetFor(diffBytes: number, plannedBytes: number): Budget {
  const least = LEAST.bytes + LEAST.timesDiff * diffBytes;
  const [lean, ample, atRisk] = [LEAN, AMPLE, AT_RISK].map(({ bytes, timesDiff }) =>
    Math.max(least, bytes + timesDiff * diffBytes - plannedBytes)
  );
  return { lean, ample, atRisk };
}

/** About the size of `git diff` for one file. */
export function diffBytesOf(
  path: string,
  { before, after }: Record<"before" | "after", readonly string[]>,
  hunks: readonly Hunk[],
): number {
  const shown = hunks.map(addedBy).map(({ startLine, endLine }) => ({
    startLine: Math.max(1, startLine - DIFF_CONTEXT_LINES),
    endLine: endLine + DIFF_CONTEXT_LINES,
  }));
  const merged = mergeRanges(shown);
  return DIFF_FILE_BYTES + 4 * byteLength(path) + DIFF_HUNK_BYTES * merged.length + textBytes(after, merged, 2) +
    textBytes(before, hunks.map(removedBy), 2);
}

/** What these ranges of a file add to a page. */
export function pageBytes(
  path: string,
  lines: readonly string[],
  ranges: readonly LineRange[],
  isNewFile: boolean,
): number {
  if (ranges.length === 0) return 0;
  const heading = isNewFile ? FILE_BYTES + 2 * byteLength(path) : 0;
  return heading + ranges.length * (RANGE_BYTES + byteLength(path)) + textBytes(lines, ranges, ROW_BYTES);
}

export function textBytes(lines: readonly string[], ranges: readonly LineRange[], perLine = ROW_BYTES): number {
  let bytes = 0;
  for (const range of ranges) for (const line of linesOf(lines, range)) bytes += byteLength(line) + perLine;
  return bytes;
}

/** What is known of the files that offers lie in. */
export interface Shelf {
  linesOf(path: string): readonly string[];
  /** The lines that the reviewer gets, or has had, in any case. */
  givenFor(offer: Offer): readonly LineRange[];
}

export interface Choice {
  places: (Place & Pick<Offer, "about">)[];
  leftOut: Offer[];
}

/** The same offers give the same choice: ties keep their order. */
export function chooseOffers(offers: readonly Offer[], budget: Budget, shelf: Shelf): Choice {
  const taken = new Map<string, LineRange[]>();
  const priceOf = (offer: Offer) => {
    const have = [...shelf.givenFor(offer), ...taken.get(offer.path) ?? []];
    const missing = without(offer.ranges, have);
    // A range that touches another needs no entry and no label of its own.
    const apart = missing.filter((range) => !have.some((other) => touches(range, other)));
    const joined = missing.filter((range) => !apart.includes(range));
    const lines = shelf.linesOf(offer.path);
    const labels = apart.length * (offer.about?.length ?? 0);
    return {
      missing,
      bytes: labels + pageBytes(offer.path, lines, apart, have.length === 0) + textBytes(lines, joined),
    };
  };
  const ranked = offers.map((offer) => ({ offer, rank: offer.worth / (ATTENTION_BYTES + priceOf(offer).bytes) }))
    .sort((a, b) => Number(b.offer.isAtRisk ?? false) - Number(a.offer.isAtRisk ?? false) || b.rank - a.rank);

  const chosen: { range: LineRange; offer: Offer }[] = [];
  const leftOut: Offer[] = [];
  const spent = { all: 0, atRisk: 0, enclosing: 0 };
  const take = ({ offer, rank }: { offer: Offer; rank: number }, enclosingBytes: number): boolean => {
    const { missing, bytes } = priceOf(offer);
    const usual = rank >= LIKELY_RANK ? budget.ample : budget.lean;
    // What is at risk crowds out at most half of the rest.
    const room = offer.isAtRisk ? budget.atRisk : Math.min(budget.atRisk, Math.max(usual, spent.atRisk + usual / 2));
    if (bytes > 0 && spent.all + bytes > room) return false;
    if (offer.isEnclosing && spent.enclosing > 0 && spent.enclosing + bytes > enclosingBytes) return false;
    spent.all += bytes;
    if (offer.isAtRisk) spent.atRisk += bytes;
    if (offer.isEnclosing) spent.enclosing += bytes;
    remember(taken, offer.path, () => []).push(...missing);
    for (const range of missing) chosen.push({ range, offer });
    return true;
  };
  // Long functions would take it all, so they get what is left only after every other kind has had its turn.
  for (const entry of ranked.filter((entry) => !take(entry, ENCLOSING_SHARE * budget.ample))) {
    if (!entry.offer.isEnclosing || !take(entry, Infinity)) leftOut.push(entry.offer);
  }

  const places = chosen.map(({ range, offer }) => {
    const have = [...shelf.givenFor(offer), ...taken.get(offer.path)!];
    // Lines that go on from others need no word of explanation.
    const goesOn = have.some(({ endLine }) => endLine === range.startLine - 1);
    return { path: offer.path, ...range, about: goesOn && !offer.isAtRisk ? undefined : offer.about };
  });
  return { places, leftOut };
}

function touches(a: LineRange, b: LineRange): boolean {
  return a.endLine + 1 === b.startLine || b.endLine + 1 === a.startLine;
}
