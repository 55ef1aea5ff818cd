// Where statements begin and end, told from indentation and the ends of lines. It needs no tree.
import type { LineRange } from "../base/range.ts";
import { startsAsComment } from "../base/text.ts";

/** A longer statement is cut all the same. */
const MAX_LINES = 10;
const GOES_ON = /(?:[([,=?+|&]|[^:]\s:|\s[-<>])\s*$/;
const CONTINUES = /^\s*(?:\??\.\w|[)\]?:]|&&|\|\|)/;
const CONDITION = /^[\s}]*(?:else\s+)?(?:if|elif|unless|while|for|switch|match|case)\b/;
const MAX_CONDITION_DISTANCE = 40;
const MAX_CONDITIONS = 2;
/** What stands before the `=` or `:=` of a statement. */
const ASSIGNED = /^([^=("']{1,120}):?=[^=>]/;
const NO_VARIABLE = /^(?:const|let|var|val|mut|if|for|err|_|int|self|this)$/;

/** The names to which a line gives a value. */
export function assignedOn(line: string): string[] {
  const words = startsAsComment(line) ? [] : ASSIGNED.exec(`${line} `)?.[1].match(/\w+/g) ?? [];
  return words.filter((word) => !NO_VARIABLE.test(word));
}

/** A line with the deeper ones that go on from it, if they are few. */
export function statementAt(lines: readonly string[], line: number): LineRange {
  const indent = lines[line - 1].search(/\S/);
  let endLine = line;
  while (endLine < lines.length && lines[endLine].search(/\S/) > indent) {
    if (++endLine - line > MAX_LINES) return { startLine: line, endLine: line };
  }
  return { startLine: line, endLine };
}

/** The range, with each end moved outwards to the end of its statement if that is near. */
export function wholeStatements(lines: readonly string[], range: LineRange): LineRange {
  const isCutAfter = (line: number) =>
    line >= 1 && line < lines.length && (GOES_ON.test(lines[line - 1]) || CONTINUES.test(lines[line]));
  let { startLine, endLine } = range;
  while (isCutAfter(startLine - 1) && range.startLine - startLine <= MAX_LINES) startLine--;
  while (isCutAfter(endLine) && endLine - range.endLine <= MAX_LINES) endLine++;
  return {
    startLine: isCutAfter(startLine - 1) ? range.startLine : startLine,
    endLine: isCutAfter(endLine) ? range.endLine : endLine,
  };
}

/** The nearest conditions that decide whether a line runs. For an `else`, its `if` is the first. */
export function conditionsAbove(lines: readonly string[], line: number): string[] {
  const conditions: string[] = [];
  const own = lines[line - 1] ?? "";
  let indent = own.search(/\S/) + Number(/\belse\b/.test(own));
  for (
    let at = line - 1;
    at >= Math.max(1, line - MAX_CONDITION_DISTANCE) && conditions.length < MAX_CONDITIONS;
    at--
  ) {
    const text = lines[at - 1];
    const depth = text.search(/\S/);
    if (depth < 0 || depth >= indent) continue;
    if (CONDITION.test(text)) conditions.push(text);
    indent = depth + Number(/\belse\b/.test(text));
  }
  return conditions;
}
