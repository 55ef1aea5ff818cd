import type { Language, Mention } from "../../languages/shared/language.ts";
import { lineOf, type Syntax, type SyntaxNode } from "../../languages/shared/syntax/node.ts";

const NOT_CODE = /comment|string|heredoc|regex|text/;
/** Code that the grammars leave as one token. */
const MACRO_BODY = "preproc_arg";
const IMPORT = /^import_|^use_declaration$|^using_directive$|^namespace_use_declaration$/;
/** How far above a name its import statement can be, in the grammar that nests deepest. */
const IMPORT_LEVELS = 5;
const WORD_CHARACTER = /[\p{L}\p{N}_]/u;
const ACCESS = /(?:([\p{L}\p{N}_$]+)|[^.\s])\s*(?:[?!&]?\.\s*|::|\??->)$/u;
const ACCESS_WINDOW_CHARS = 100;

/** Finds the names as text, and asks the tree only whether each is a token of code. So it needs no query. */
export function mentionsOf(language: Language, { text, root }: Syntax, names: readonly string[]): Mention[] {
  const mentions: Mention[] = [];
  const memo = new Map<string, boolean>();
  const searched = comparable(language, text);
  for (const name of names.filter(Boolean)) {
    const sought = comparable(language, name);
    for (let start = searched.indexOf(sought); start >= 0; start = searched.indexOf(sought, start + name.length)) {
      const end = start + name.length;
      if (WORD_CHARACTER.test(text.charAt(start - 1)) || WORD_CHARACTER.test(text.charAt(end))) continue;
      const token = root.descendantForIndex(start, end);
      if (!token || !isCodeToken(token, start, end)) continue;
      const guess = { name, line: lineOf(token), owner: ownerBefore(text, start), isPlumbing: isInImport(token) };
      const mention = language.describeMention ? language.describeMention(token, guess, memo) : guess;
      if (mention) mentions.push(mention);
    }
  }
  return mentions.sort((a, b) => a.line - b.line);
}

/** Folds only ASCII, so that offsets stay true. */
export function comparable(language: Language, text: string): string {
  return language.ignoresCase ? text.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase()) : text;
}

/** The token may be one character longer at its start, for the sigil of `$name` or `:name`. */
function isCodeToken(node: SyntaxNode, start: number, end: number): boolean {
  if (node.type === MACRO_BODY) return true;
  return node.isNamed && node.startIndex >= start - 1 && node.endIndex === end && !NOT_CODE.test(node.type);
}

function ownerBefore(text: string, start: number): string | undefined {
  const before = text.slice(Math.max(0, start - ACCESS_WINDOW_CHARS), start);
  // A full stop at the end of the line above is more often the end of a comment than a chained call.
  const access = /[.:>] *$/.test(before) ? ACCESS.exec(before) : null;
  return access ? access[1] ?? "" : undefined;
}

function isInImport(token: SyntaxNode): boolean {
  let node = token.parent;
  for (let level = 0; node && level < IMPORT_LEVELS; level++, node = node.parent) {
    if (IMPORT.test(node.type)) return true;
  }
  return false;
}
