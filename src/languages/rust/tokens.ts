import type { Syntax } from "../shared/syntax/node.ts";

export interface Token {
  /** A literal is `"` and then, if it is a short string, its content. */
  text: string;
  line: number;
}

const LITERALS = ["string_literal", "raw_string_literal", "char_literal"];
const COMMENTS = ["line_comment", "block_comment"];
const TOKEN = /\n|(?:r#|[$'])?[\p{L}\p{N}_]+|::|->|=>|\.\.|\S/gu;
const MAX_STRING_CHARS = 400;
const CLOSERS: ReadonlyMap<string, string> = new Map([["(", ")"], ["[", "]"], ["{", "}"]]);

/**
 * The grammar leaves whatever is in a macro call as bare tokens, and real crates declare modules, imports and items in
 * there. So all code is read as tokens, with the tree to say where comments and literals are.
 */
export class Tokens {
  readonly #tokens: Token[] = [];
  /** For the index of each opening bracket, that of its partner. */
  readonly #partners = new Map<number, number>();

  constructor({ root, text }: Syntax) {
    let offset = 0;
    let line = 1;
    for (const node of root.descendantsOfType([...LITERALS, ...COMMENTS])) {
      if (node.startIndex < offset) continue;
      this.#addCode(text.slice(offset, node.startIndex), line);
      offset = node.endIndex;
      line = node.endPosition.row + 1;
      if (COMMENTS.includes(node.type)) continue;
      const literal = offset - node.startIndex > MAX_STRING_CHARS ? "" : text.slice(node.startIndex, offset);
      this.#tokens.push({ text: `"${literal.slice(literal.indexOf('"') + 1, literal.lastIndexOf('"'))}`, line });
    }
    this.#addCode(text.slice(offset), line);
    this.#pairBrackets();
  }

  get length(): number {
    return this.#tokens.length;
  }

  /** "" past either end. */
  at(index: number): string {
    return this.#tokens[index]?.text ?? "";
  }

  lineAt(index: number): number {
    return this.#tokens[index]?.line ?? 1;
  }

  /** The index of the last token of the group that starts here. Any other token is a group of one. */
  endOf(index: number): number {
    return this.#partners.get(index) ?? index;
  }

  #addCode(code: string, line: number): void {
    for (const text of code.match(TOKEN) ?? []) {
      if (text === "\n") line++;
      else this.#tokens.push({ text, line });
    }
  }

  /** Each kind of bracket is paired on its own, so that one left open does not upset the others. */
  #pairBrackets(): void {
    const open = new Map([...CLOSERS.values()].map((closer) => [closer, [] as number[]]));
    for (const [index, { text }] of this.#tokens.entries()) {
      open.get(CLOSERS.get(text) ?? "")?.push(index);
      const opener = open.get(text)?.pop();
      if (opener !== undefined) this.#partners.set(opener, index);
    }
    for (const opener of open.get("}")!) this.#partners.set(opener, this.length);
  }
}

export function isName(token: string): boolean {
  return /^(?:[\p{L}_]|\$crate$)/u.test(token);
}

/** The name without the `r#` of a raw one. */
export function plainName(token: string): string {
  if (token === "$crate") return "crate";
  return token.startsWith("r#") ? token.slice(2) : token;
}
