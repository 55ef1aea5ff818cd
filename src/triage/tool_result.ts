// What another tool reported, in the same terms whichever format it wrote.
import type { Category, Severity } from "../debate/state/issue.ts";

/** A place as the tool wrote it. The file may have changed since, and may have lain on another machine. */
export interface ToolPlace {
  /** Decoded, with "/", and relative or absolute. */
  path: string;
  /** Absent if the result is about the whole file, or is placed by `offset` or `snippet` alone. */
  startLine?: number;
  endLine?: number;
  column?: number;
  /** In characters from the start of the file. */
  offset?: number;
  /** The code that the tool saw there. */
  snippet?: string;
}

export interface ToolResult {
  tool: string;
  rule: string;
  /** What the rule checks, in the tool's words. */
  ruleDescription?: string;
  message: string;
  severity: Severity;
  /** The level as the tool wrote it, if no format has such a one. */
  unknownLevel?: string;
  category: Category;
  place?: ToolPlace;
  /** The steps by which data or control reaches the place. */
  flow: (ToolPlace & { message: string })[];
  /** Why the tool itself does not count it. */
  setAside?: "suppressed" | "not-a-failure";
}

const CATEGORY_WORDS: [Category, RegExp][] = [
  ["SECURITY", /secur|\bcwe\b|owasp|vulnerab|injection|bandit/i],
  ["PERFORMANCE", /\bperf|efficiency/i],
  ["RELIABILITY", /reliab/i],
  ["CORRECTNESS", /correctness|bug.?risk/i],
  ["MAINTAINABILITY", /maintainab|style|readab|clarity|complexity|duplicat|unused/i],
];

/** From a rule's tags and name. Tools share no scheme, so this is only for sorting. */
export function categoryOf(labels: readonly string[]): Category {
  const words = labels.join(" ");
  return CATEGORY_WORDS.find(([, pattern]) => pattern.test(words))?.[0] ?? "CORRECTNESS";
}
