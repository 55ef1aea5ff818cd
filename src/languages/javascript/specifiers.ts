// Imports are found as text and confirmed by the tree. That survives syntax which the grammar does not know, such as
// Flow or next year's TypeScript, and it tells without a parse which files cannot import a given one.
import { matchAt } from "../../base/sticky.ts";

/** White space and a few short comments: `import(/* webpackChunkName: "a" *\/ "./a")`. Bounded, to stay linear. */
const GAP = String.raw`\s*(?:(?:/\*[^*]{0,200}\*/|//[^\n]{0,200}\n)\s*){0,4}`;
const CALLED = String.raw`(?:import(?:\.meta\.resolve)?|require(?:\.resolve)?|new\s+URL)${GAP}\(${GAP}`;
const GLOBBED = String.raw`import\.meta\.glob(?:Eager)?(?:<[^()]{0,300}>)?\(${GAP}(?:\[${GAP})?`;
const DECLARED = String.raw`(?:from|import|declare\s+module)${GAP}`;
const REFERENCED = String.raw`reference\s+path\s*=\s*`;
const CANDIDATE = new RegExp(
  String.raw`\b(${CALLED}|${GLOBBED}|${DECLARED}|${REFERENCED})(["'\`])([^"'\`\n]{1,1000})\2`,
  "g",
);
const NEXT_PATTERN = new RegExp(String.raw`${GAP},${GAP}(["'\`])([^"'\`\n]{1,1000})\1`, "y");
const FROM_OWN_URL = /\s*,\s*import\.meta\.url\b/y;

/** A line that starts a top-level statement, in code of any common layout. */
const NEXT_STATEMENT = /\n(?=[A-Za-z_$]|\/[*/])/;

/** What a specifier is given to, where that is not `import`. */
export type ImportForm = "require" | "url" | "glob";

/** Text that looks like an import, and may yet be inside a comment or a string. */
export interface PossibleImport {
  specifier: string;
  form?: ImportForm;
  /** Of a glob with a list of patterns, those after the first. */
  morePatterns?: string[];
  /** What comes before the opening quote, such as `require(`. */
  keyword: string;
  /** Offsets of the keyword and of the opening quote. */
  start: number;
  quote: number;
}

export function possibleImportsIn(text: string): PossibleImport[] {
  const candidates: PossibleImport[] = [];
  for (const { index: start, 0: whole, 1: keyword, 2: quote, 3: written } of text.matchAll(CANDIDATE)) {
    if (quote === "`" && written.includes("${")) continue;
    const form = formOf(keyword);
    if (form === "url" && !matchAt(FROM_OWN_URL, text, start + whole.length)) continue;
    const isRelative = keyword.startsWith("reference") || (form === "url" && /^[\w-]+[./]/.test(written));
    candidates.push({
      specifier: isRelative && !written.startsWith(".") ? `./${written}` : written,
      form,
      morePatterns: form === "glob" && keyword.includes("[") ? patternsFrom(text, start + whole.length) : undefined,
      keyword,
      start,
      quote: start + keyword.length,
    });
  }
  return candidates;
}

function formOf(keyword: string): ImportForm | undefined {
  if (keyword.startsWith("require")) return "require";
  if (keyword.startsWith("new")) return "url";
  return keyword.startsWith("import.meta.glob") ? "glob" : undefined;
}

function patternsFrom(text: string, start: number): string[] {
  const patterns: string[] = [];
  for (let at = start;;) {
    const next = matchAt(NEXT_PATTERN, text, at);
    if (!next) return patterns;
    patterns.push(next[2]);
    at += next[0].length;
  }
}

/** The end of the top-level statement that holds the last candidate, as far as layout tells. */
export function endOfImports(text: string): number {
  const last = possibleImportsIn(text).at(-1);
  if (!last) return 0;
  const offset = text.slice(last.quote).search(NEXT_STATEMENT);
  return offset < 0 ? text.length : last.quote + offset;
}
