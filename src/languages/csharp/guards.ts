// A file that is wholly under `#if`, as a polyfill or a port is, does not exist in the other configurations.

/** Holds or not, given the symbols that are defined. */
type Condition = (defined: ReadonlySet<string>) => boolean;

export interface Guard {
  symbols: readonly string[];
  holds: Condition;
}

/** Every choice of symbols is tried, so files that name more between them are taken to be built together. */
const MAX_SYMBOLS = 10;
const MAX_CONDITION_CHARS = 400;
const DIRECTIVE = /^#\s*(if|elif|else|endif|define|undef)\b([^/]*)/;
/** Lines that neither declare a type nor use one. */
const INERT = /^(?:$|\/\/|#|[{}]$|(?:using|namespace)\s+[\w.]+\s*[;{]?$)/;

/** The condition of an `#if` without alternatives around all of a file's code, unless the file sets symbols itself. */
export function guardOf(text: string): Guard | undefined {
  if (!/#\s*if\b/.test(text)) return undefined;
  const conditions = new Set<string | undefined>();
  let outermost: string | undefined;
  let depth = 0;
  for (const line of text.split("\n").map((line) => line.trim())) {
    const [, directive, condition] = DIRECTIVE.exec(line) ?? [];
    if (directive === "define" || directive === "undef") return undefined;
    if (directive === "if") outermost = depth++ === 0 ? condition : outermost;
    else if (directive) {
      if (depth === 1) outermost = undefined;
      if (directive === "endif") depth--;
    } else if (!INERT.test(line)) conditions.add(outermost);
  }
  const [only] = conditions;
  return conditions.size === 1 && only && only.length <= MAX_CONDITION_CHARS ? parseGuard(only) : undefined;
}

export function canBothHold(a: Guard, b: Guard): boolean {
  const symbols = [...new Set([...a.symbols, ...b.symbols])];
  if (symbols.length > MAX_SYMBOLS) return true;
  for (let choice = 0; choice < 2 ** symbols.length; choice++) {
    const defined = new Set(symbols.filter((_, i) => choice & (1 << i)));
    if (a.holds(defined) && b.holds(defined)) return true;
  }
  return false;
}

/** Undefined for a condition that is malformed, or uses `==` or `!=`. */
function parseGuard(source: string): Guard | undefined {
  const tokens = [...source.match(/\w+|&&|\|\||\S/g) ?? []];
  const symbols: string[] = [];
  let isWellFormed = true;
  const take = (token: string) => tokens[0] === token && tokens.shift() !== undefined;
  const joined = (operator: string, quantifier: "some" | "every", next: () => Condition): Condition => {
    const operands = [next()];
    while (take(operator)) operands.push(next());
    return (defined) => operands[quantifier]((each) => each(defined));
  };
  const expression = () => joined("||", "some", () => joined("&&", "every", operand));
  const operand = (): Condition => {
    if (take("!")) {
      const negated = operand();
      return (defined) => !negated(defined);
    }
    if (take("(")) {
      const inner = expression();
      isWellFormed &&= take(")");
      return inner;
    }
    const symbol = tokens.shift() ?? "";
    isWellFormed &&= /^\w+$/.test(symbol);
    if (symbol === "true" || symbol === "false") return () => symbol === "true";
    symbols.push(symbol);
    return (defined) => defined.has(symbol);
  };
  const holds = expression();
  return isWellFormed && tokens.length === 0 ? { symbols, holds } : undefined;
}
