// Code without its layout: a list of tokens that is the same however the code is formatted.
import type { LineRange } from "../../base/range.ts";

/**
 * Optional semicolons, trailing commas and redundant parentheses give no token, and a string has one spelling. `link`
 * and `closes` keep the shape of the tree, so that significant indentation and needed parentheses still count.
 */
export interface Token extends LineRange {
  text: string;
  /** What joins it to the code before it: the smallest node that holds both, or white space that has a meaning. */
  link: string;
  /** How many nodes, or levels of indentation, end just before it. */
  closes: number;
  /** How many nodes it is in. Absent where no grammar understood the text. */
  depth?: number;
  isComment?: boolean;
  /** The spaces and optional marks between it and the token before. Absent where no grammar read the text. */
  gap?: string;
  /** On the last token: the same, up to the end of the text. */
  tail?: string;
  /** What the tokens leave out and may have a meaning: needed parentheses before it, and a comment or literal as written. */
  written?: string;
  /** On a local name: the number of the function that binds it. */
  scope?: number;
  /** On a local name, where it is bound. */
  declares?: boolean;
}

/** The text of a token where the parser skipped something or made it up, so that mending that is a change of code. */
export const SYNTAX_ERROR = "\0?";

export interface Overlooking {
  comments?: boolean;
  localNames?: boolean;
}

/** A text that is equal for two lists of tokens exactly when they are the same code. */
export function spellingOf(tokens: readonly Token[], overlooking: Overlooking = {}): string {
  const numbers = new Map<string, number>();
  const parts: (string | number)[] = [];
  for (const { text, link, closes, isComment, scope, written } of tokens) {
    if (isComment && overlooking.comments) continue;
    // What the first token is joined to lies outside the list.
    if (parts.length > 0) parts.push(`${closes} ${link}`);
    if (scope === undefined || !overlooking.localNames) {
      parts.push(text);
      if (written && !isComment && !overlooking.localNames) parts.push(written);
      continue;
    }
    const variable = `${scope} ${text}`;
    if (!numbers.has(variable)) numbers.set(variable, numbers.size);
    parts.push(numbers.get(variable)!);
  }
  return JSON.stringify(parts);
}

/** A comment's words, whatever their indentation. */
export function commentToken(text: string, lines: LineRange): Token {
  return { text: text.trim().replace(/\s+/g, " "), link: "", closes: 0, isComment: true, ...lines };
}

export function withoutComments(tokens: readonly Token[]): Token[] {
  return tokens.filter(({ isComment }) => !isComment);
}
