// The part of its own definition that a change is shown in.
import { type Definition, isFunction } from "../base/outline.ts";
import { contains, lineCount, type LineRange, linesOf, mergeRanges } from "../base/range.ts";
import { startsAsComment } from "../base/text.ts";
import type { Offer } from "./budget.ts";
import type { Text } from "./chunks.ts";
import { statementAt, wholeStatements } from "./statements.ts";
import { without } from "./units.ts";

type Code = Pick<Text, "lines" | "definitions">;

/** A definition up to this long is always shown whole. */
const WHOLE_FUNCTION_LINES = 40;
const WHOLE_OTHER_LINES = 20;
/** Up to this long it is shown whole if the budget allows. A longer one is cut to the parts that matter. */
const AFFORDABLE_LINES = 120;
const MARGIN_LINES = 3;
/** The margin grows by steps, each less likely to matter. In a function longer than `LONG_LINES` it takes only one. */
const MARGIN_STEP_LINES = 15;
const MARGIN_WORTHS = [4.5, 3.4, 2.9, 2.5, 2];
const LONG_LINES = 300;
const MAX_HEAD_LINES = 6;
const MAX_BLOCK_LINES = 50;
/** So few lines cost less than it does to say that they are left out. */
const BRIDGED_LINES = 3;
/** A word on more lines of the definition than this points at none of them. */
const MAX_LINES_A_WORD = 14;
const MAX_WORDS = 60;
/** A variable: neither a member nor a key. */
const WORD = /(?<![\p{L}\p{N}_.>])[\p{L}_][\p{L}\p{N}_]{2,}(?![\p{L}\p{N}_]|: )/gu;
const COMPOUND = /[a-z\d][A-Z_]/;
const KEYWORDS = new Set(
  `and async await bool boolean break case catch const continue def else elif end err error except false False final for func
  function int len let mut new nil None not null number pub return self static string String this throw true True try
  undefined var void while with`.split(/\s+/),
);

/** The lines that every reviewer of these sites gets: each in its definition, or with that definition's head. */
export function aroundSites(code: Code, sites: readonly LineRange[]): LineRange[] {
  const ranges: LineRange[] = [];
  for (const site of sites) {
    ranges.push(site);
    for (const line of new Set([site.startLine, site.endLine])) ranges.push(...aroundLine(code, line, site));
  }
  return bridged(ranges, code.lines.length);
}

function aroundLine({ lines, definitions }: Code, line: number, site: LineRange): LineRange[] {
  // The two lines beside a removal may belong to two definitions that it left alone.
  const inside = lineCount(site) === 2 ? site : { startLine: line, endLine: line };
  const around = definitions.filter((definition) => definition.kind !== "field" && contains(definition, inside));
  const isShort = (definition: Definition) =>
    lineCount(definition) <= (isFunction(definition) ? WHOLE_FUNCTION_LINES : WHOLE_OTHER_LINES);
  const innermost = around.at(-1);
  const whole = around.find((definition) => isFunction(definition) && isShort(definition)) ??
    (innermost && isShort(innermost) ? innermost : undefined);
  if (whole) return [whole];
  const near = widened({ startLine: line, endLine: line }, MARGIN_LINES, innermost);
  const margin = innermost && isFunction(innermost) ? wholeStatements(lines, near) : near;
  return innermost ? [headOf(lines, innermost), margin] : [margin];
}

function headOf(lines: readonly string[], definition: Definition): LineRange {
  const { startLine, endLine, kind } = definition;
  // What follows the first line of a value, such as a table of routes, is only its first entry.
  if (kind === "constant" && /[([{]\s*$/.test(lines[startLine - 1])) return { startLine, endLine: startLine };
  const head = linesOf(lines, { startLine, endLine: Math.min(endLine, startLine + MAX_HEAD_LINES - 1) });
  const last = head.findIndex((line) =>
    /(?:\)[^()]*(?:[{:]|=>|\bdo)|^[^(]*[{:[]|\))\s*$/.test(line) && !/^\s*@/.test(line)
  );
  return { startLine, endLine: startLine + (last < 0 ? head.length - 1 : last) };
}

function widened({ startLine, endLine }: LineRange, by: number, within?: LineRange): LineRange {
  return {
    startLine: Math.max(within?.startLine ?? 1, startLine - by),
    endLine: Math.min(within?.endLine ?? Infinity, endLine + by),
  };
}

function bridged(ranges: readonly LineRange[], totalLines: number): LineRange[] {
  const reaching = ranges.map(({ startLine, endLine }) => ({ startLine, endLine: endLine + BRIDGED_LINES }));
  return mergeRanges(reaching)
    .map(({ startLine, endLine }) => ({ startLine, endLine: Math.min(totalLines, endLine - BRIDGED_LINES) }))
    .filter((range) => lineCount(range) > 0);
}

/** More of the long definitions that hold these sites. `removed` gives the lines that a site replaced. */
export function enclosingOffers(
  path: string,
  code: Code,
  sites: readonly (LineRange & { removed: readonly string[] })[],
): Offer[] {
  const hosts = Map.groupBy(sites, (site) => {
    const around = code.definitions.filter((definition) => contains(definition, site));
    const functions = around.filter(isFunction);
    return functions.find((definition) => lineCount(definition) <= AFFORDABLE_LINES) ?? around.at(-1);
  });
  const offers: Offer[] = [];
  for (const [host, inHost] of hosts) {
    if (!host) continue;
    const isCalled = isFunction(host);
    const offer = (range: LineRange, worth: number) => {
      if (!linesOf(code.lines, range).some((line) => /\p{L}/u.test(line))) return;
      offers.push({ path, ranges: [range], worth: isCalled ? worth : worth / 2, isEnclosing: true });
    };
    if (lineCount(host) <= (isCalled ? AFFORDABLE_LINES : AFFORDABLE_LINES / 2)) offer(host, 16);
    if (!isCalled && host.kind !== "constant") continue;
    // Each of many hunks in one function is less likely to be the one at fault.
    const share = inHost.length ** -0.25;
    for (const site of inHost) {
      const steps = lineCount(host) <= LONG_LINES ? MARGIN_WORTHS : MARGIN_WORTHS.slice(0, 1);
      for (const [step, worth] of steps.entries()) {
        const [inner, outer] = [step, step + 1].map((taken) =>
          wholeStatements(code.lines, widened(site, MARGIN_LINES + taken * MARGIN_STEP_LINES, host))
        );
        for (const range of without([outer], [inner])) offer(range, worth * share);
      }
      const block = blockAround(code.lines, site, host);
      if (block) offer(block, 3 * share);
    }
    const changed = inHost.flatMap((site) => [...linesOf(code.lines, site), ...site.removed]);
    for (const { line, worth } of linesSharingWords(code.lines, host, changed)) {
      offer(wholeStatements(code.lines, statementAt(code.lines, line)), worth);
    }
  }
  return offers;
}

/** The largest block by indentation around a site that is still short, with the line that opens it. */
function blockAround(lines: readonly string[], site: LineRange, host: LineRange): LineRange | undefined {
  const indentOf = (line: number) => lines[line - 1].trim() === "" ? Infinity : lines[line - 1].search(/\S/);
  let block: LineRange | undefined;
  let { startLine, endLine } = site;
  while (startLine > host.startLine) {
    const indent = indentOf(startLine);
    do startLine--; while (startLine > host.startLine && indentOf(startLine) >= indent);
    while (endLine < host.endLine && indentOf(endLine + 1) > indentOf(startLine)) endLine++;
    if (endLine - startLine >= MAX_BLOCK_LINES) break;
    block = { startLine, endLine: Math.min(host.endLine, endLine + 1) };
  }
  return block;
}

/** Where the definition makes or uses what the changed lines name. The rarer the word, the more a line is worth. */
function linesSharingWords(
  lines: readonly string[],
  host: LineRange,
  changed: readonly string[],
): { line: number; worth: number }[] {
  const wordsOn = (line: string) => startsAsComment(line) ? [] : line.match(WORD) ?? [];
  const words = [...new Set(changed.flatMap(wordsOn))].filter((word) => !KEYWORDS.has(word)).slice(0, MAX_WORDS);
  const places = new Map(words.map((word) => [word, new Set<number>()]));
  for (let line = host.startLine; line <= host.endLine; line++) {
    for (const word of wordsOn(lines[line - 1])) places.get(word)?.add(line);
  }
  const worths = new Map<number, number>();
  for (const [word, found] of places) {
    if (found.size > MAX_LINES_A_WORD) continue;
    const ends = [Math.min(...found), Math.max(...found)];
    for (const line of found) {
      // The first place makes a value, and the last one is where it goes.
      const worth = (ends.includes(line) ? 2.2 : 2 / found.size) * (COMPOUND.test(word) ? 1 : 0.5);
      worths.set(line, Math.max(worths.get(line) ?? 0, worth));
    }
  }
  return Array.from(worths, ([line, worth]) => ({ line, worth }));
}
