// Reads the markup of a component into its tags and expressions. Any text gives a result, in one pass.
import { matchAt } from "../../base/sticky.ts";

/** Some of the text, and the offset at which it starts. */
export interface Piece {
  text: string;
  start: number;
}

/** Code, which in Astro may have markup inside it. */
export interface Expression extends Piece {
  kind: "expression";
  inner: { start: number; end: number; nodes: MarkupNode[] }[];
}

export interface Attribute {
  /** Empty for `{name}` and `{...rest}`. */
  name: Piece;
  /** What stands between quotes. */
  value?: Piece;
  expressions: Expression[];
}

export interface Tag {
  kind: "tag";
  name: Piece;
  attributes: Attribute[];
  /** The content of a `<script>`. */
  script?: Piece;
}

export type MarkupNode = Tag | Expression;

export interface MarkupRules {
  /** What opens an expression in text. */
  opening: "{" | "{{";
  /** Where else braces open one. */
  bracesInValues: "never" | "unquoted" | "always";
  hasMarkupInCode?: boolean;
  /** The attribute that makes plain text of all that is in an element. */
  verbatim?: string;
}

const TAG_NAME = /<([A-Za-z][\w.:-]*|(?=>))/y;
const ATTRIBUTE_NAME = /(?:\[[^\]\s]{0,200}\]|[^\s=>/{"'])+/y;
const EQUALS = /\s*=\s*/y;
const UNQUOTED_VALUE = /[^\s>]*/y;
const VOID_ELEMENT = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
/** Comments, strings and regular expressions, whose braces do not count. */
const OPAQUE_CODE =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|`(?:\\.|[^`\\])*`?|(?<=[(,=:] ?)\/(?:\\.|[^/\\\n]){1,200}\//y;
/** After one of these, `<` starts a tag and is no comparison. */
const BEFORE_MARKUP = /(?:[(,?:&|{=]|=>|\breturn)\s*$/;
const LOOK_BEHIND_CHARS = 200;
/** Markup in code in markup, deeper than any real page. */
const MAX_NESTING = 50;

export function readMarkup(text: string, rules: MarkupRules, start = 0): MarkupNode[] {
  return new MarkupReader(text, rules, start).nodes();
}

class MarkupReader {
  #at: number;
  #nesting = 0;

  constructor(private readonly text: string, private readonly rules: MarkupRules, start: number) {
    this.#at = start;
  }

  /** To the end of the text or, inside code, of one element. */
  nodes(): MarkupNode[] {
    const nodes: MarkupNode[] = [];
    let openElements = 0;
    while (this.#at < this.text.length) {
      if (this.#sees("<!--")) this.#skipPast("-->");
      else if (this.#sees("</")) {
        this.#skipPast(">");
        openElements--;
      } else if (this.#sees(this.rules.opening)) nodes.push(this.#interpolation());
      else if (matchAt(TAG_NAME, this.text, this.#at)) {
        const { tag, isClosed } = this.#element();
        nodes.push(tag);
        if (!isClosed) openElements++;
      } else this.#at++;
      if (this.#nesting > 0 && openElements <= 0) break;
    }
    return nodes;
  }

  #sees(mark: string): boolean {
    return this.text.startsWith(mark, this.#at);
  }

  /** Returns what lay before the mark. */
  #skipPast(mark: string): Piece {
    const start = this.#at;
    const found = this.text.indexOf(mark, start);
    const end = found < 0 ? this.text.length : found;
    this.#at = end + mark.length;
    return { text: this.text.slice(start, end), start };
  }

  #take(pattern: RegExp): Piece {
    const piece = { text: matchAt(pattern, this.text, this.#at)?.[0] ?? "", start: this.#at };
    this.#at += piece.text.length;
    return piece;
  }

  #element(): { tag: Tag; isClosed: boolean } {
    const opening = this.#take(TAG_NAME);
    const name = opening.text.slice(1);
    const tag: Tag = { kind: "tag", name: { text: name, start: opening.start + 1 }, attributes: this.#attributes() };
    const isSelfClosing = this.text[this.#at - 1] === "/";
    this.#at++;
    if (isSelfClosing || VOID_ELEMENT.test(name)) return { tag, isClosed: true };
    if (name === "script" || name === "style") {
      const content = this.#skipPast(`</${name}`);
      this.#skipPast(">");
      return { tag: name === "script" ? { ...tag, script: content } : tag, isClosed: true };
    }
    const isVerbatim = tag.attributes.some((attribute) => attribute.name.text === this.rules.verbatim);
    if (isVerbatim) this.#skipPast(`</${name}`);
    return { tag, isClosed: isVerbatim };
  }

  /** Stops at the `>`. */
  #attributes(): Attribute[] {
    const attributes: Attribute[] = [];
    while (this.#at < this.text.length && !this.#sees(">")) {
      const name = this.#take(ATTRIBUTE_NAME);
      if (name.text) attributes.push(this.#take(EQUALS).text ? { name, ...this.#value() } : { name, expressions: [] });
      else if (this.#sees("{") && this.rules.bracesInValues !== "never") {
        attributes.push({ name, expressions: [this.#braced()] });
      } else this.#at++;
    }
    return attributes;
  }

  #value(): Omit<Attribute, "name"> {
    const { bracesInValues } = this.rules;
    const quote = this.text[this.#at];
    if (quote === "{" && bracesInValues !== "never") return { expressions: [this.#braced()] };
    if (quote === "`" && bracesInValues === "unquoted") {
      return { expressions: [{ kind: "expression", ...this.#take(OPAQUE_CODE), inner: [] }] };
    }
    if (quote !== '"' && quote !== "'") return { value: this.#take(UNQUOTED_VALUE), expressions: [] };
    const start = ++this.#at;
    const expressions: Expression[] = [];
    while (this.#at < this.text.length && !this.#sees(quote)) {
      if (bracesInValues === "always" && this.#sees("{")) expressions.push(this.#braced());
      else this.#at++;
    }
    const value = { text: this.text.slice(start, this.#at), start };
    this.#at++;
    return { value, expressions };
  }

  #interpolation(): Expression {
    if (this.rules.opening === "{") return this.#braced();
    this.#at += "{{".length;
    return { kind: "expression", ...this.#skipPast("}}"), inner: [] };
  }

  /** From a `{` to past its partner. */
  #braced(): Expression {
    const start = ++this.#at;
    const inner: Expression["inner"] = [];
    let depth = 0;
    while (this.#at < this.text.length && (depth > 0 || !this.#sees("}"))) {
      if (this.#seesMarkupInCode()) inner.push(this.#markupInCode());
      else if (!this.#take(OPAQUE_CODE).text) {
        if (this.#sees("{")) depth++;
        if (this.#sees("}")) depth--;
        this.#at++;
      }
    }
    const text = this.text.slice(start, this.#at);
    this.#at++;
    return { kind: "expression", text, start, inner };
  }

  #seesMarkupInCode(): boolean {
    if (!this.rules.hasMarkupInCode || this.#nesting >= MAX_NESTING) return false;
    if (!matchAt(TAG_NAME, this.text, this.#at)) return false;
    const before = this.text.slice(Math.max(0, this.#at - LOOK_BEHIND_CHARS), this.#at);
    // Astro allows elements side by side, with no fragment around them.
    return BEFORE_MARKUP.test(before) || before.trimEnd().endsWith(">");
  }

  #markupInCode(): Expression["inner"][number] {
    const start = this.#at;
    this.#nesting++;
    const nodes = this.nodes();
    this.#nesting--;
    return { start, end: this.#at, nodes };
  }
}
