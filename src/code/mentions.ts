import type { Syntax, SyntaxNode } from "../languages/syntax.ts";
import { lineOf } from "../languages/syntax.ts";
import type { Mention } from "./job.ts";

const NOT_CODE = /comment|string|heredoc|regex|text/;
const WORD_CHARACTER = /[\p{L}\p{N}_]/u;
const ACCESS = /(?:([\p{L}\p{N}_$]+)|[^.\s])\s*(?:[?!&]?\.|::|\??->)\s*$/u;
const ACCESS_WINDOW_CHARS = 100;

/** Finds the names as text, and asks the tree only whether each is a token of code. So it needs no query. */
export function mentionsOf({ text, root }: Syntax, names: readonly string[]): Mention[] {
  const mentions: Mention[] = [];
  for (const name of names.filter(Boolean)) {
    for (let start = text.indexOf(name); start >= 0; start = text.indexOf(name, start + name.length)) {
      const end = start + name.length;
      if (WORD_CHARACTER.test(text.charAt(start - 1)) || WORD_CHARACTER.test(text.charAt(end))) continue;
      const node = root.descendantForIndex(start, end);
      if (!node || !isCodeToken(node, start, end)) continue;
      const access = ACCESS.exec(text.slice(Math.max(0, start - ACCESS_WINDOW_CHARS), start));
      mentions.push({ name, line: lineOf(node), owner: access ? access[1] ?? "" : undefined });
    }
  }
  return mentions.sort((a, b) => a.line - b.line);
}

/** The token may be one character longer at its start, for the sigil of `$name` or `:name`. */
function isCodeToken(node: SyntaxNode, start: number, end: number): boolean {
  return node.isNamed && node.startIndex >= start - 1 && node.endIndex === end && !NOT_CODE.test(node.type);
}
