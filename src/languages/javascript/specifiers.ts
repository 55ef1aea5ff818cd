// Imports are found as text and confirmed by the tree. That survives syntax which the grammar does not know, such as
// Flow or next year's TypeScript, and it tells without a parse which files cannot import a given one.

/** White space and a few short comments: `import(/* webpackChunkName: "a" *\/ "./a")`. Bounded, to stay linear. */
const GAP = String.raw`\s*(?:(?:/\*[^*]{0,200}\*/|//[^\n]{0,200}\n)\s*){0,4}`;
const CALLED = String.raw`(?:import|require(?:\.resolve)?)${GAP}\(${GAP}`;
const DECLARED = String.raw`(?:from|import|declare\s+module)${GAP}`;
const REFERENCED = String.raw`reference\s+path\s*=\s*`;
const CANDIDATE = new RegExp(String.raw`\b(${CALLED}|${DECLARED}|${REFERENCED})(["'\`])([^"'\`\n]{1,1000})\2`, "g");

/** A line that starts a top-level statement, in code of any common layout. */
const NEXT_STATEMENT = /\n(?=[A-Za-z_$]|\/[*/])/;

/** Text that looks like an import, and may yet be inside a comment or a string. */
export interface PossibleImport {
  specifier: string;
  /** What comes before the opening quote, such as `require(`. */
  keyword: string;
  /** Offsets of the keyword and of the opening quote. */
  start: number;
  quote: number;
}

export function possibleImportsIn(text: string): PossibleImport[] {
  const candidates: PossibleImport[] = [];
  for (const { index: start, 1: keyword, 2: quote, 3: written } of text.matchAll(CANDIDATE)) {
    if (quote === "`" && written.includes("${")) continue;
    const isBareReference = keyword.startsWith("reference") && !written.startsWith(".");
    candidates.push({
      specifier: isBareReference ? `./${written}` : written,
      keyword,
      start,
      quote: start + keyword.length,
    });
  }
  return candidates;
}

/** The end of the top-level statement that holds the last candidate, as far as layout tells. */
export function endOfImports(text: string): number {
  const last = possibleImportsIn(text).at(-1);
  if (!last) return 0;
  const offset = text.slice(last.quote).search(NEXT_STATEMENT);
  return offset < 0 ? text.length : last.quote + offset;
}
