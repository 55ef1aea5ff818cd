// Reads the tokens of a syntax tree.
import { MAX_SYNTAX_DEPTH } from "../../base/limits.ts";
import type { LineRange } from "../../base/range.ts";
import type { Syntax, SyntaxNode } from "../../languages/shared/syntax/node.ts";
import { binds, isName, opensScope, Scopes } from "./local_names.ts";
import { isOptionalMark, structureOf } from "./optional_marks.ts";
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
  #line = 1;
  #lineCountedTo = 0;

  constructor(readonly text: string, readonly span: Span) {}

  read(root: SyntaxNode): Token[] {
    this.#visit(root, root.type, false, 0);
    this.#scopes.leave();
    return this.#tokens;
  }

  #visit(node: SyntaxNode, type: string, isBinding: boolean, depth: number): void {
    if (type.includes("comment")) {
      // Which node holds a comment at the edge of a block is up to the grammar.
      this.#tokens.push({ ...commentToken(node.text, this.#linesOf(node)), depth: this.#errors > 0 ? undefined : 0 });
    } else if (isName(type)) this.#addName(node, type, isBinding);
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
    const token = { text, link, closes: this.#depthAtPrevious - this.#fewestSince, depth, ...this.#linesOf(span) };
    this.#tokens.push(this.#previous = token);
    this.#depthAtPrevious = this.#fewestSince = this.#open.length;
    return token;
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

/** The escapes and interpolations of a literal, in order. */
function specialPartsOf(literal: SyntaxNode): SyntaxNode[] {
  return literal.namedChildren.flatMap((child) =>
    child.type === "escape_sequence" || INTERPOLATION.test(child.type) ? [child] : specialPartsOf(child)
  );
}
