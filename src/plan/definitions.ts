import { type Definition, isFunction } from "../base/outline.ts";
import { contains, lineCount, type LineRange } from "../base/range.ts";

/** A longer function is a wrapper, such as a module's closure or a test suite, if it has functions inside. */
const WRAPPER_LINES = 120;

/** The definition that a reader needs in order to judge these lines: the method, and not its whole class. */
export function enclosingDefinition(definitions: readonly Definition[], range: LineRange): Definition | undefined {
  const around = definitions.filter((definition) => contains(definition, range));
  return around.find((definition) => isFunction(definition) && lineCount(definition) <= WRAPPER_LINES) ??
    around.at(-1);
}

/** The names of the definitions around a range, joined by dots. */
export function scopeAt(definitions: readonly Definition[], range: LineRange): string {
  return definitions.filter((definition) => contains(definition, range)).map(({ name }) => name).join(".");
}
