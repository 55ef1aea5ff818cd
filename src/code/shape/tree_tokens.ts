// Reads the tokens of a syntax tree.
import { MAX_SYNTAX_DEPTH } from "../../base/limits.ts";
import type { LineRange } from "../../base/range.ts";
import type { Syntax, SyntaxNode } from "../../languages/shared/syntax/node.ts";
import { macroSpellingOf, macroTextOf } from "./macro_body.ts";
import { binds, isName, opensScope, Scopes } from "./local_names.ts";
import { isOptionalMark, structureOf } from "./optional_marks.ts";
import { isGrouping } from "./precedence.ts";
import { commentToken, SYNTAX_ERROR, type Token } from "./token.ts";

/** Offsets in the text. The end is not part of it. */
export interface Span {
  startIndex: number;
  endIndex: number;
}

/** Nodes in which white space is data, even between their children. */
const LITERAL = /(?<!concatenated_)string|heredoc_body|regex|^char(acter)?(_literal)?$|(^|_)text$/;
/** Their node starts at their first word, though the space before that is data too. */
const UNQUOTED = /^(heredoc_body|text)$/;
/** No literals to their grammars, though each space in them is data. */
const VERBATIM = /^(expansion|heredoc|nowdoc|uninterpreted)$/;
const INTERPOLATION = /interpolation|substitution|expansion|variable|expression/;
const OPENING_QUOTE = /^([a-z]{0,3})('''|"""|'|")/i;
const CLOSING_QUOTE = /('''|"""|'|")$/;
/** Keeps `"\n"` apart from `'\n'` in a language where only one of them is an escape. */
const ESCAPE_MARK = "\0";

/** The tokens that lie in `span`, or all. Local names are only known where the span holds their whole function. */
export function treeTokensOf({ root, text }: Syntax, span: Span = { startIndex: 0, endIndex: text.length }): Token[] {
  return new TokenReader(text, span).read(root);
}

class TokenReader {
  readonly #tokens: Token[] = [];
  readonly #scopes = new Scopes();
  /** The types of the nodes that the walk is in. */
  readonly #open: string[] = [];
  /** How many of them there were at the last code token, and the fewest since. */
  #depthAtPrevious = 0;
  #fewestSince = 0;
  /** How many of them are errors. */
  #errors = 0;
  #previous?: Token;
  #written?: string;
  /** The needed parentheses that open before the next token. */
  #groups = "";
  /** Where the last token ended. */
  #readTo: number;
  #line = 1;
  #lineCountedTo = 0;

  constructor(readonly text: string, readonly span: Span) {
    this.#readTo = span.startIndex;
  }

  read(root: SyntaxNode): Token[] {
    this.#visit(root, root.type, false, 0);
    this.#scopes.leave();
    const last = this.#tokens.at(-1);
    if (last) last.tail = this.text.slice(this.#readTo, this.span.endIndex);
    return this.#tokens;
  }

  #visit(node: SyntaxNode, type: string, isBinding: boolean, depth: number): void {
    if (VERBATIM.test(type)) this.#written ??= node.text;
    if (type.includes("comment")) this.#addComment(node);
    else if (type === "preproc_arg") this.#add(macroSpellingOf(node.text), node).written = macroTextOf(node.text);
    else if (isName(type)) this.#addName(node, type, isBinding);
    else if (type === "jsx_text") this.#addWords(node);
    else if (LITERAL.test(type) && node.isNamed) this.#addLiteral(node, type, depth);
    else if (node.childCount > 0 && depth < MAX_SYNTAX_DEPTH) this.#visitChildren(node, type, isBinding, depth);
    else if (node.isMissing) this.#add(SYNTAX_ERROR, node);
    else if (node.text.trim() !== "") this.#add(node.text.trim(), node);
  }

  #visitChildren(node: SyntaxNode, type: string, isBinding: boolean, depth: number): void {
    const structure = structureOf(node, type);
    const isScope = opensScope(node, type);
    if (structure) this.#open.push(structure);
    else if (type.startsWith("parenthesized_") && isGrouping(node)) this.#groups += "(";
    if (isScope) this.#scopes.enter();
    if (type === "ERROR") this.#errors++;
    if (type === "ERROR") this.#add(SYNTAX_ERROR, { startIndex: node.startIndex, endIndex: node.startIndex });
    const { children } = node;
    const types = children.map((child) => child.type);
    const codeTypes = types.filter((type) => !type.includes("comment"));
    let codeIndex = -1;
    let covered = node.startIndex;
    for (const [index, child] of children.entries()) {
      const isCode = !types[index].includes("comment");
      if (isCode) codeIndex++;
      this.#addHidden({ startIndex: covered, endIndex: child.startIndex });
      covered = child.endIndex;
      if (!this.#reaches({ startIndex: child.startIndex, endIndex: covered })) continue;
      if (isCode && isOptionalMark(codeTypes, codeIndex, type, !structure) && !child.isMissing) continue;
      this.#visit(child, types[index], binds(node, type, index, isBinding), depth + 1);
    }
    this.#addHidden({ startIndex: covered, endIndex: node.endIndex });
    if (type === "ERROR") this.#errors--;
    if (isScope) this.#scopes.leave();
    if (structure) this.#close();
  }

  #addComment(node: SyntaxNode): void {
    // Which node holds a comment at the edge of a block is up to the grammar.
    const depth = this.#errors > 0 ? undefined : 0;
    const written = node.text.trim().replace(/[ \t]+/g, (space, at, text) => {
      return text[at - 1] === "\n" || text[at + space.length] === "\n" ? "" : space;
    });
    this.#tokens.push({ ...commentToken(node.text, this.#linesOf(node)), depth, gap: this.#gapBefore(node), written });
  }

  /** Some grammars hide tokens, so text that no node covers counts too. */
  #addHidden(gap: Span): void {
    const hidden = this.text.slice(gap.startIndex, gap.endIndex).replaceAll("\\\n", "");
    if (/[^\s;]/.test(hidden) && this.#reaches(gap)) this.#add(hidden.trim(), gap);
  }

  #addName(node: SyntaxNode, type: string, isBinding: boolean): void {
    // `{ a }` is read as `{ a: a }`, which is what renaming `a` starts from.
    const isShorthand = type.startsWith("shorthand");
    if (isShorthand) {
      this.#open.push(type.endsWith("pattern") ? "pair_pattern" : "pair");
      this.#add(node.text, node);
      this.#add(":", node);
    }
    const previous = this.#previous;
    const name = this.#add(node.text, node);
    const isKeyword = name.link !== "keyword_argument" && this.#open.at(-1) === "keyword_argument";
    if (!isKeyword) this.#scopes.add(name, previous, isBinding);
    if (isShorthand) this.#close();
  }

  /** A space beside a tag or an expression is shown, unless the line ends there. */
  #addWords(node: SyntaxNode): void {
    for (const { 0: word, index } of node.text.matchAll(/\S+|^[ \t]+(?!\s)|(?<!\s)[ \t]+$/g)) {
      this.#add(word.trim() || " ", {
        startIndex: node.startIndex + index,
        endIndex: node.startIndex + index + word.length,
      });
    }
  }

  /** One token for each stretch of text, with the code of the interpolations between them. */
  #addLiteral(literal: SyntaxNode, type: string, depth: number): void {
    const quote = type.includes("string") ? OPENING_QUOTE.exec(literal.text) : null;
    const parts = specialPartsOf(literal);
    // Where the grammar names no escapes, the kind of quote may decide whether there are any.
    const keepsQuote = /[\\`]/.test(literal.text) && !parts.some((part) => part.type === "escape_sequence");
    let stretch = quote ? quote[1].toLowerCase() + (keepsQuote && !quote[1] ? quote[2] : '"') : "";
    if (UNQUOTED.test(type)) stretch += this.#spaceBefore(literal);
    this.#written ??= tellingTextOf(literal, parts);
    let startIndex = literal.startIndex;
    let covered = startIndex + (quote?.[0].length ?? 0);
    this.#open.push("literal");
    for (const part of parts) {
      stretch += this.text.slice(covered, part.startIndex);
      covered = part.endIndex;
      if (part.type === "escape_sequence") {
        stretch += /^\\['"]$/.test(part.text) ? part.text[1] : ESCAPE_MARK + part.text;
        continue;
      }
      this.#add(stretch, { startIndex, endIndex: part.startIndex });
      this.#visit(part, part.type, false, depth + 1);
      stretch = "";
      startIndex = covered;
    }
    const rest = this.text.slice(covered, literal.endIndex);
    const isClosed = quote && CLOSING_QUOTE.test(rest) && rest.endsWith(quote[2]);
    stretch += isClosed ? `${rest.slice(0, -quote[2].length)}"` : rest;
    this.#add(stretch, { startIndex, endIndex: literal.endIndex });
    this.#close();
  }

  #spaceBefore({ startIndex }: Span): string {
    let from = startIndex;
    while (/\s/.test(this.text[from - 1] ?? "")) from--;
    return this.text.slice(from, startIndex);
  }

  #add(text: string, span: Span): Token {
    const link = this.#open[this.#fewestSince - 1] ?? "";
    const depth = this.#errors > 0 ? undefined : this.#open.length;
    const closes = this.#depthAtPrevious - this.#fewestSince;
    const token: Token = { text, link, closes, depth, gap: this.#gapBefore(span), ...this.#linesOf(span) };
    if (this.#written !== undefined || this.#groups) token.written = this.#groups + (this.#written ?? "");
    this.#written = undefined;
    this.#groups = "";
    this.#tokens.push(this.#previous = token);
    this.#depthAtPrevious = this.#fewestSince = this.#open.length;
    return token;
  }

  #gapBefore({ startIndex, endIndex }: Span): string {
    // Some grammars count the space around a token as part of it.
    while (startIndex < endIndex && /\s/.test(this.text[startIndex])) startIndex++;
    while (startIndex < endIndex && /\s/.test(this.text[endIndex - 1])) endIndex--;
    const gap = this.text.slice(this.#readTo, startIndex);
    this.#readTo = Math.max(this.#readTo, endIndex);
    return gap;
  }

  #close(): void {
    this.#open.pop();
    this.#fewestSince = Math.min(this.#fewestSince, this.#open.length);
  }

  #reaches({ startIndex, endIndex }: Span): boolean {
    return startIndex < this.span.endIndex && endIndex > this.span.startIndex;
  }

  /** Spans come in the order of the text, so each line break is counted once. */
  #linesOf({ startIndex, endIndex }: Span): LineRange {
    return { startLine: this.#lineAt(startIndex), endLine: this.#lineAt(endIndex - 1) };
  }

  #lineAt(index: number): number {
    for (; this.#lineCountedTo < index; this.#lineCountedTo++) {
      if (this.text[this.#lineCountedTo] === "\n") this.#line++;
    }
    return this.#line;
  }
}

/**
 * Spaces count in `f"{a = }"` and `"${a:- b}"`, a tag sees the escapes of its template, and a doubled quote is an
 * escape only in its own kind of string.
 */
function tellingTextOf({ text }: SyntaxNode, parts: readonly SyntaxNode[]): string | undefined {
  const quote = OPENING_QUOTE.exec(text);
  const hasDoubledQuote = quote?.[2].length === 1 && /''|""/.test(text.slice(quote[0].length, -1));
  if (hasDoubledQuote || (text.startsWith("`") && /\\['"]/.test(text))) return text;
  const interpolations = parts.filter(({ type }) => type !== "escape_sequence" && type !== "template_substitution");
  return interpolations.map((part) => part.text).join("\0") || undefined;
}

/** The escapes and interpolations of a literal, in order. */
function specialPartsOf(literal: SyntaxNode): SyntaxNode[] {
  return literal.namedChildren.flatMap((child) =>
    child.type === "escape_sequence" || INTERPOLATION.test(child.type) ? [child] : specialPartsOf(child)
  );
}
