// Offers more of a function that is too long to be served whole: the lines around each edit, and those that share a
// variable with it.
import { type Definition, isFunction } from "../../base/outline.ts";
import { contains, lineCount, type LineRange, linesOf } from "../../base/range.ts";
import { startsAsComment } from "../../base/text.ts";
import type { Offer } from "../../plan/budget.ts";
import { assignedOn, statementAt, wholeStatements } from "../../plan/statements.ts";
import { without } from "../../plan/units.ts";

/** `removed` holds the lines that it replaced. */
export interface Site extends LineRange {
  removed: readonly string[];
}

/** The margin grows by steps, each less likely to matter. A function of many pages does many things, and gets one. */
const STEP_LINES = 18;
const STEPS = 4;
const LONG_LINES = 300;
/** A variable: neither a member nor a key. */
const WORD = /(?<![\p{L}\p{N}_.>])[\p{L}_][\p{L}\p{N}_]{2,}(?![\p{L}\p{N}_]|: )/gu;

export function enclosingOffers(
  path: string,
  lines: readonly string[],
  definitions: readonly Definition[],
  sites: readonly Site[],
  rarityOf: (name: string) => number,
): Offer[] {
  // A constant is often a function in a wrapper, or a table of them.
  const holdsCode = (definition: Definition) => isFunction(definition) || definition.kind === "constant";
  const hosts = Map.groupBy(sites, (site) => definitions.findLast((each) => holdsCode(each) && contains(each, site)));
  const offers: Offer[] = [];
  const offer = (range: LineRange, worth: number) => {
    const hasWords = linesOf(lines, range).some((line) => /\p{L}/u.test(line));
    if (hasWords) offers.push({ path, ranges: [range], worth, share: "enclosing" });
  };
  for (const [host, inHost] of hosts) {
    if (!host) continue;
    const steps = lineCount(host) > LONG_LINES ? 1 : STEPS;
    for (const site of inHost) {
      for (let step = 1; step <= steps; step++) {
        const [inner, outer] = [step - 1, step].map((taken) => marginOf(lines, site, taken * STEP_LINES, host));
        for (const range of without([outer], [inner])) offer(range, 1 / step);
      }
    }
    const changed = inHost.flatMap((site) => [...linesOf(lines, site), ...site.removed]);
    for (const [line, rarity] of linesSharingVariables(lines, host, changed, rarityOf)) {
      offer(wholeStatements(lines, statementAt(lines, line)), rarity);
    }
  }
  return offers;
}

function marginOf(lines: readonly string[], site: LineRange, by: number, host: LineRange): LineRange {
  const startLine = Math.max(host.startLine, site.startLine - by);
  return wholeStatements(lines, { startLine, endLine: Math.min(host.endLine, site.endLine + by) });
}

/** For each variable of the changed lines: where the function gives it a value, and where it has it last. */
function linesSharingVariables(
  lines: readonly string[],
  host: LineRange,
  changed: readonly string[],
  rarityOf: (name: string) => number,
): Map<number, number> {
  const wordsOn = (line: string) => startsAsComment(line) ? [] : line.match(WORD) ?? [];
  const words = new Set(changed.flatMap(wordsOn));
  const places = new Map<string, { first: number; last: number }>();
  for (let line = host.startLine; line <= host.endLine; line++) {
    for (const word of assignedOn(lines[line - 1])) {
      if (words.has(word) && !places.has(word)) places.set(word, { first: line, last: line });
    }
    for (const word of wordsOn(lines[line - 1])) {
      if (places.has(word)) places.get(word)!.last = line;
    }
  }
  const rarities = new Map<number, number>();
  for (const [word, { first, last }] of places) {
    for (const line of [first, last]) rarities.set(line, Math.max(rarities.get(line) ?? 0, rarityOf(word)));
  }
  return rarities;
}
