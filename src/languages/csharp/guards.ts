// A file that is wholly under `#if`, as a polyfill or a port is, does not exist in the other configurations.
import { canHold } from "../shared/build_logic.ts";
import { directiveIn } from "../shared/conditionals.ts";

const MAX_SYMBOLS = 10;
const LITERALS: ReadonlyMap<string, bigint> = new Map([["true", 1n], ["false", 0n]]);
const SETS_SYMBOL = /^#\s*(?:define|undef)\b/;
/** Lines that neither declare a type nor use one. */
const INERT = /^(?:$|\/\/|#|[{}]$|(?:using|namespace)\s+[\w.]+\s*[;{]?$)/;

/** The condition of an `#if` without alternatives around all of a file's code, unless the file sets symbols itself. */
export function guardOf(text: string): string | undefined {
  if (!/#\s*if\b/.test(text)) return undefined;
  const conditions = new Set<string | undefined>();
  let outermost: string | undefined;
  let depth = 0;
  for (const line of text.split("\n").map((line) => line.trim())) {
    if (SETS_SYMBOL.test(line)) return undefined;
    const directive = directiveIn(line);
    if (directive?.word === "if") outermost = depth++ === 0 ? directive.condition : outermost;
    else if (directive) {
      if (depth === 1) outermost = undefined;
      if (directive.word === "endif") depth--;
    } else if (!INERT.test(line)) conditions.add(outermost);
  }
  const [only] = conditions;
  return conditions.size === 1 ? only : undefined;
}

/** Guards that use `==` or `!=` are taken to. */
export function canBothHold(a: string, b: string): boolean {
  const tokens = `(${a})&&(${b})`.match(/\w+|&&|\|\||\S/g)!;
  return canHold(tokens, 1n, (symbol) => LITERALS.get(symbol), MAX_SYMBOLS);
}
