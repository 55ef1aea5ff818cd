// The part of its own definition that a change is shown in.
import { isTestPath, kindOf } from "../base/file_kinds.ts";
import { type Definition, isFunction, isInTest } from "../base/outline.ts";
import { contains, holdsLine, lineCount, type LineRange, linesOf, mergeRanges, widened } from "../base/range.ts";
import type { Text } from "./chunks.ts";
import { wholeStatements } from "./statements.ts";

type Code = Pick<Text, "path" | "lines" | "definitions">;

/** A definition up to this long is always shown whole. */
const WHOLE_FUNCTION_LINES = 120;
const WHOLE_OTHER_LINES = 20;
const TEST_ATTRIBUTE = /^\s*#\[(?:cfg\(test\)|(?:\w+::)?test\b)/;
const IMPORT = /^(?:import |from \S+ import |(?:pub )?use |using \S+;|#include )/;
const MARGIN_LINES = 3;
const MAX_HEAD_LINES = 6;
/** So few lines cost less than it does to say that they are left out. */
const BRIDGED_LINES = 3;

/** The lines that every reviewer of these sites gets: source in its function, and the rest with a margin. */
export function aroundSites(code: Code, sites: readonly LineRange[]): LineRange[] {
  const ranges: LineRange[] = [];
  for (const site of sites) {
    ranges.push(site);
    for (const line of new Set([site.startLine, site.endLine])) {
      if (isSourceAt(code, line)) ranges.push(...aroundLine(code, line, site));
      else ranges.push(widened({ startLine: line, endLine: line }, MARGIN_LINES));
    }
  }
  return bridged(ranges, code.lines.length);
}

/** False in a test, prose or data. */
export function isSourceAt({ path = "", lines, definitions }: Code, line: number): boolean {
  const kind = kindOf(path) ?? "code";
  if ((kind !== "code" && kind !== "schema") || isTestPath(path) || isInTest(definitions, line)) return false;
  const around = definitions.filter((definition) => holdsLine(definition, line));
  return !around.some(({ startLine }) => TEST_ATTRIBUTE.test(lines[startLine - 1]));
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
  const isInFunction = innermost !== undefined && isFunction(innermost);
  // Other imports, and the neighbours of a new function, say nothing about it.
  const standsAlone = !isInFunction && isBetweenParts({ lines, definitions }, line, site);
  const near = widened({ startLine: line, endLine: line }, standsAlone ? 0 : MARGIN_LINES, innermost);
  const margin = isInFunction ? wholeStatements(lines, near) : near;
  return innermost ? [headOf(lines, innermost), margin] : [margin];
}

function isBetweenParts({ lines, definitions }: Code, line: number, site: LineRange): boolean {
  if (IMPORT.test(lines[line - 1])) return true;
  return lines[line - 1].trim() === "" &&
    definitions.some((definition) => isFunction(definition) && contains(site, definition));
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

function bridged(ranges: readonly LineRange[], totalLines: number): LineRange[] {
  const reaching = ranges.map(({ startLine, endLine }) => ({ startLine, endLine: endLine + BRIDGED_LINES }));
  return mergeRanges(reaching)
    .map(({ startLine, endLine }) => ({ startLine, endLine: Math.min(totalLines, endLine - BRIDGED_LINES) }))
    .filter((range) => lineCount(range) > 0);
}
