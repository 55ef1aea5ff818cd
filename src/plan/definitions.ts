import { type Definition, isFunction } from "../base/outline.ts";
import { contains, holdsLine, lineCount, type LineRange, linesOf, overlaps } from "../base/range.ts";
import { startsAsComment } from "../base/text.ts";
import { addedBy, type Hunk, removedBy } from "./hunks.ts";

/** A longer function is a wrapper, such as a module's closure or a test suite, if it has functions inside. */
const WRAPPER_LINES = 120;
const MAX_DROPPED_NAMES = 50;

/** The definition that a reader needs in order to judge these lines: the method, and not its whole class. */
export function enclosingDefinition(definitions: readonly Definition[], range: LineRange): Definition | undefined {
  const around = definitions.filter((definition) => contains(definition, range));
  return around.find((definition) => isFunction(definition) && lineCount(definition) <= WRAPPER_LINES) ??
    around.at(-1);
}

/** The names by which other code can reach these lines. */
export function namesAt(definitions: readonly Definition[], range: LineRange): string[] {
  if (lineCount(range) <= 0) return [];
  const touched = definitions.filter((definition) => overlaps(definition, range));
  // A class is touched by any change to a method, but its users are affected only through that method.
  const reached = touched.filter((definition) => {
    const inner = touched.filter((other) => other !== definition && contains(definition, other));
    return contains(range, definition) || inner.length === 0 || isFunction(definition) ||
      range.startLine <= definition.startLine;
  });
  // Constructors are called by the name of their class.
  const isConstructor = ({ name }: Definition) => /^(constructor|__init__|__construct|initialize)$/.test(name);
  const classes = touched.some(isConstructor) ? touched.filter(({ kind }) => kind === "class") : [];
  return [...reached.filter((definition) => definition.kind !== "test" && !isConstructor(definition)), ...classes]
    .map(({ name }) => name);
}

/** The words that a change took out of code between definitions: what it no longer imports or exports. */
export function droppedNames(
  before: readonly string[],
  after: readonly string[],
  hunks: readonly Hunk[],
  oldDefinitions: readonly Definition[],
): string[] {
  const wordsOf = (lines: readonly string[]) =>
    lines.filter((line) => !startsAsComment(line)).flatMap((line) => line.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? []);
  const isBetween = (line: number) => !oldDefinitions.some((definition) => holdsLine(definition, line));
  const names = hunks.flatMap((hunk) => {
    const kept = new Set(wordsOf(linesOf(after, addedBy(hunk))));
    const removed = linesOf(before, removedBy(hunk)).filter((_, index) => isBetween(hunk.oldStart + index));
    return wordsOf(removed).filter((word) => !kept.has(word));
  });
  return [...new Set(names)].slice(0, MAX_DROPPED_NAMES);
}

/** The names of the definitions around a range, joined by dots. */
export function scopeAt(definitions: readonly Definition[], range: LineRange): string {
  return definitions.filter((definition) => contains(definition, range)).map(({ name }) => name).join(".");
}
