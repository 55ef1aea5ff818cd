// Go's build tags and C#'s `#if` share one syntax: symbols, `!`, `&&`, `||` and parentheses.

/** A set of builds, with one bit for each. */
type Builds = bigint;

const MAX_TOKENS = 400;

/**
 * Whether the condition holds in any of `all`. A symbol that `buildsWith` does not know may be set or not, and each
 * doubles the work. A condition with more than `maxUnknown` of them, or a long or malformed one, is taken to hold.
 */
export function canHold(
  tokens: readonly string[],
  all: Builds,
  buildsWith: (symbol: string) => Builds | undefined,
  maxUnknown: number,
): boolean {
  const unknown = [...new Set(tokens)].filter((token) => isSymbol(token) && buildsWith(token) === undefined);
  if (tokens.length > MAX_TOKENS || unknown.length > maxUnknown) return true;
  for (let choice = 0; choice < 2 ** unknown.length; choice++) {
    const chosen = unknown.filter((_, bit) => choice >> bit & 1);
    if (evaluate(tokens, all, (symbol) => buildsWith(symbol) ?? (chosen.includes(symbol) ? all : 0n)) !== 0n) {
      return true;
    }
  }
  return false;
}

function isSymbol(token: string): boolean {
  return /\w/.test(token);
}

/** Undefined if the condition is malformed. */
function evaluate(tokens: readonly string[], all: Builds, buildsWith: (symbol: string) => Builds): Builds | undefined {
  let position = 0;
  let isWellFormed = true;
  const take = (token: string) => tokens[position] === token && ++position > 0;
  function anyOf(): Builds {
    let builds = allOf();
    while (take("||")) builds |= allOf();
    return builds;
  }
  function allOf(): Builds {
    let builds = operand();
    while (take("&&")) builds &= operand();
    return builds;
  }
  function operand(): Builds {
    if (take("!")) return all & ~operand();
    if (take("(")) {
      const builds = anyOf();
      isWellFormed &&= take(")");
      return builds;
    }
    const symbol = tokens[position++] ?? "";
    isWellFormed &&= isSymbol(symbol);
    return buildsWith(symbol);
  }
  const builds = anyOf();
  return isWellFormed && position === tokens.length ? builds : undefined;
}
