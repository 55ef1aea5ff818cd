import { maskSecrets } from "../../secrets/mask.ts";
import type { Binding } from "../shared/language.ts";
import { lineOf, type Syntax, type SyntaxNode } from "../shared/syntax/node.ts";
import { bindingsOf, statementOf } from "./bindings.ts";
import { type ImportForm, type PossibleImport, possibleImportsIn } from "./specifiers.ts";

export interface ScriptImport {
  specifier: string;
  line: number;
  bindings?: Binding[];
  /** "require" picks that condition of a package's `exports`. A "jsdoc" import counts only in JavaScript. */
  form?: ImportForm | "jsdoc";
  morePatterns?: string[];
}

const NOT_CODE = /comment|string|template|regex|jsx_text/;
/** Masking is slow, and words without digits are no credential. A URL may carry one. */
const PLAIN_SPECIFIER = /^(?:node:)?[A-Za-z_@#$~./-]+$/;
const LOOK_BEHIND_CHARS = 2_000;

export function extractScript(syntax: Syntax): ScriptImport[] {
  const imports: ScriptImport[] = [];
  for (const candidate of possibleImportsIn(syntax.text)) {
    const token = syntax.root.descendantForIndex(candidate.start, candidate.start + 1);
    if (!token) continue;
    const found = token.type === "comment"
      ? importInComment(candidate, token, syntax)
      : importInCode(candidate, token, syntax);
    const { specifier, morePatterns } = candidate;
    if (found) imports.push({ specifier: masked(specifier), morePatterns: morePatterns?.map(masked), ...found });
  }
  return imports;
}

function masked(specifier: string): string {
  return PLAIN_SPECIFIER.test(specifier) ? specifier : maskSecrets(specifier);
}

type Found = Omit<ScriptImport, "specifier"> | undefined;

function importInCode(
  { keyword, form, start, quote }: PossibleImport,
  token: SyntaxNode,
  { root, text }: Syntax,
): Found {
  if (NOT_CODE.test(token.type) || token.startIndex !== start || keyword.startsWith("reference")) return undefined;
  if (text[start - 1] === "." && !/(?:\.\.|\bmodule)\.$/.test(text.slice(Math.max(0, start - 8), start))) {
    return undefined;
  }
  const literal = root.descendantForIndex(quote, quote + 1)?.parent;
  if (!literal || literal.startIndex !== quote) return { line: lineOf(token), form };
  // In `require("./locale/" + name)` the literal is only the start of the path.
  if (literal.parent?.type === "binary_expression" && keyword.includes("(")) return undefined;
  if (form === "glob") return { line: lineOf(token), form };
  // Only the file's address is taken, and none of its names.
  if (form === "url" || keyword.startsWith("import.meta")) return { line: lineOf(token), bindings: [], form };
  const holder = statementOf(literal);
  return { line: lineOf(holder ?? token), bindings: holder && bindingsOf(holder), form };
}

/** `/// <reference path>`, and JSDoc's `{import("./a").T}` and `@import { T } from "./a"`. */
function importInComment({ keyword, start }: PossibleImport, comment: SyntaxNode, { text }: Syntax): Found {
  const before = text.slice(Math.max(comment.startIndex, start - LOOK_BEHIND_CHARS), start);
  if (keyword.startsWith("reference")) return /^\/\/\/\s*<$/.test(before) ? { line: lineOf(comment) } : undefined;
  if (!text.startsWith("/**", comment.startIndex)) return undefined;
  const tag = before.slice(before.lastIndexOf("@"));
  const isType = /^import\s*\(/.test(keyword) && /^@\w+\s[^]*[{<]/.test(tag) && !tag.startsWith("@example");
  if (!isType && !(keyword.startsWith("from") && /^@import\s/.test(tag))) return undefined;
  return {
    line: lineOf(comment) + text.slice(comment.startIndex, start).split("\n").length - 1,
    bindings: [],
    form: "jsdoc",
  };
}
