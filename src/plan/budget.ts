// Chooses, from all the context that a change could be given, what is worth its bytes.
import { remember } from "../base/collections.ts";
import { type LineRange, linesOf, mergeRanges, widened } from "../base/range.ts";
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
  /** Which part of the budget pays for them. */
  share: keyof Budget;
}

/** How many bytes the offers may add to the pages. They are chosen in this order. */
export interface Budget {
  /** For what the change may have broken. */
  atRisk: number;
  /** For more of the functions that it lies in, where those are too long to be served whole. */
  enclosing: number;
  related: number;
}

/** A line's number and mark. */
const ROW_BYTES = 7;
/** A range's entry in `files` and the row above it, without its label. */
const RANGE_BYTES = 20;
/** A file's heading, its fences and its entry in `files`, without the paths. */
const FILE_BYTES = 70;
/** What git prints around a hunk and a file. */
const DIFF_CONTEXT_LINES = 3;
const DIFF_HUNK_BYTES = 40;
const DIFF_FILE_BYTES = 70;
/** Added to each cost in the ranking, so that a worthy definition is not outranked by any stray line. */
const ATTENTION_BYTES = 400;

/** The changed functions and the brief take nearly all that a review may cost, so other code gets a small share. */
const SHARES = {
  atRisk: { bytes: 6_000, timesDiff: 2 },
  enclosing: { bytes: 1_500, timesDiff: 0.8 },
  related: { bytes: 1_500, timesDiff: 0.2 },
};
/** Past this size a change fills the reader's attention by itself, and only what it may have broken gets more room. */
const LARGE_DIFF_BYTES = 40_000;

export function budgetFor(diffBytes: number): Budget {
  const { atRisk, enclosing, related } = SHARES;
  const counted = Math.min(diffBytes, LARGE_DIFF_BYTES);
  return {
    atRisk: atRisk.bytes + atRisk.timesDiff * diffBytes,
    enclosing: enclosing.bytes + enclosing.timesDiff * counted,
    related: related.bytes + related.timesDiff * counted,
  };
}

/** About the size of `git diff` for one file. */
export function diffBytesOf(
  path: string,
  { before, after }: Record<"before" | "after", readonly string[]>,
  hunks: readonly Hunk[],
): number {
  const merged = mergeRanges(hunks.map((hunk) => widened(addedBy(hunk), DIFF_CONTEXT_LINES)));
  return DIFF_FILE_BYTES + 4 * byteLength(path) + DIFF_HUNK_BYTES * merged.length + textBytes(after, merged, 2) +
    textBytes(before, hunks.map(removedBy), 2);
}

function textBytes(lines: readonly string[], ranges: readonly LineRange[], perLine: number): number {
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
    let bytes = textBytes(shelf.linesOf(offer.path), missing, ROW_BYTES);
    if (have.length === 0) bytes += FILE_BYTES + 2 * byteLength(offer.path);
    for (const range of missing) {
      // A range that touches another needs no entry and no label of its own.
      if (!have.some((other) => touches(range, other))) bytes += RANGE_BYTES + (offer.about?.length ?? 0);
    }
    return { missing, bytes };
  };

  const chosen: { range: LineRange; offer: Offer }[] = [];
  const leftOut: Offer[] = [];
  for (const share of ["atRisk", "enclosing", "related"] as const) {
    const ranked = offers.filter((offer) => offer.share === share)
      .map((offer) => ({ offer, rank: offer.worth / (ATTENTION_BYTES + priceOf(offer).bytes) }))
      .sort((a, b) => b.rank - a.rank);
    let room = budget[share];
    for (const { offer } of ranked) {
      const { missing, bytes } = priceOf(offer);
      if (bytes > room) {
        leftOut.push(offer);
        continue;
      }
      room -= bytes;
      remember(taken, offer.path, () => []).push(...missing);
      for (const range of missing) chosen.push({ range, offer });
    }
  }

  const places = chosen.map(({ range, offer }) => {
    const have = [...shelf.givenFor(offer), ...taken.get(offer.path)!];
    // Lines that go on from others need no word of explanation.
    const goesOn = have.some(({ endLine }) => endLine === range.startLine - 1);
    return { path: offer.path, ...range, about: goesOn && offer.share !== "atRisk" ? undefined : offer.about };
  });
  return { places, leftOut };
}

function touches(a: LineRange, b: LineRange): boolean {
  return a.endLine + 1 === b.startLine || b.endLine + 1 === a.startLine;
}
