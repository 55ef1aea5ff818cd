import type { LineRange } from "../../base/range.ts";
import type { Language, Mention, Role } from "../../languages/shared/language.ts";
import { lineOf, type Syntax, type SyntaxNode } from "../../languages/shared/syntax/node.ts";
import { offsetsOf, parenthesisAfter, receiverBefore, roleByText, withoutSigil } from "./access.ts";
import { isInside, typeNames } from "./declared_names.ts";
import { type Structure, structureOf } from "./structure.ts";
import { Variables } from "./variables.ts";

const NOT_CODE = /comment|string|heredoc|regex|text/;
/** Code that the grammars leave as one token. */
const MACRO_BODY = "preproc_arg";
const SPREAD = /spread|splat|variadic|block_argument/;
/** A key is at most this far below the node that it starts. */
const KEY_LEVELS = 2;
const CONTEXT_CHARS = 24;

/** Folds only ASCII, so that offsets stay true. */
export function comparable(language: Language | undefined, text: string): string {
  return language?.ignoresCase ? text.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase()) : text;
}

/** Says what one parsed file does with a name. */
export class MentionReader {
  readonly #language: Language;
  readonly #syntax: Syntax;
  readonly #structure: Structure;
  readonly #variables: Variables;
  readonly #declared: Set<number>;
  readonly #memo = new Map<string, boolean>();

  constructor(language: Language, syntax: Syntax) {
    this.#language = language;
    this.#syntax = syntax;
    this.#structure = structureOf(language, syntax);
    this.#variables = new Variables(syntax, language.nodes, this.#structure);
    this.#declared = new Set(this.#structure.located.map(({ nameStart }) => nameStart));
  }

  /** Finds the name as text, and asks the tree only about those places. Local variables are left out. */
  named(name: string): Mention[] {
    const { text, root } = this.#syntax;
    const mentions: Mention[] = [];
    for (const start of offsetsOf(comparable(this.#language, text), comparable(this.#language, name))) {
      const end = start + name.length;
      const token = root.descendantForIndex(start, end);
      const mention = token && isCodeToken(token, start, end) ? this.#describe(token, name, start) : undefined;
      if (!mention) continue;
      const isCall = mention.role === "call" && text[start - 1] !== "$";
      if (isCall || this.#language.ignoresCase === "always" || text.startsWith(name, start)) mentions.push(mention);
    }
    return mentions;
  }

  /** The names on these lines, each once for each way in which it is written. */
  on({ startLine, endLine }: LineRange, most: number): Mention[] {
    const { text, root } = this.#syntax;
    const from = { row: startLine - 1, column: 0 };
    const tokens = root.descendantsOfType(this.#language.nodes.names, from, { row: endLine, column: 0 });
    const seen = new Set<string>();
    const mentions: Mention[] = [];
    for (const token of tokens) {
      if (mentions.length >= most) break;
      const { startIndex, endIndex } = token;
      const line = lineOf(token);
      const written = text.slice(startIndex, endIndex);
      const before = /[\w$]*\W?[.:>]$/.exec(text.slice(Math.max(0, startIndex - CONTEXT_CHARS), startIndex));
      const spelling = `${before?.[0]}${written}${text.slice(endIndex, endIndex + 2)}`;
      if (line < startLine || line > endLine || seen.has(spelling)) continue;
      seen.add(spelling);
      // In JavaScript, `$` is a letter.
      const name = token.type === "identifier" ? written : withoutSigil(written);
      const mention = this.#describe(token, name, endIndex - name.length);
      if (mention) mentions.push(mention);
    }
    return mentions;
  }

  #describe(token: SyntaxNode, name: string, start: number): Mention | undefined {
    const { text } = this.#syntax;
    const receiver = receiverBefore(text, start);
    const guess: Mention = { name, line: lineOf(token), role: this.#roleOf(token, start, start + name.length) };
    if (receiver) guess.owner = receiver.isPlain ? receiver.words[0] ?? "" : "";
    else if (text[start - 1] === "@" && token.startIndex < start) guess.owner = this.#language.nodes.self[0];
    const { describeMention } = this.#language;
    const mention = describeMention ? describeMention(token, guess, this.#memo) : guess;
    if (!mention || mention.role === "import" || mention.role === "declaration") return mention;

    if (mention.role === "key") return { ...mention, ownerTypes: this.#typesOfLiteral(token) };
    if (mention.role === "call") Object.assign(mention, this.#callAt(start + name.length));
    if (mention.owner === undefined) {
      return mention.role !== "call" && this.#variables.isLocal(name, start) ? undefined : mention;
    }
    const words = (receiver?.words ?? [mention.owner || name]).map(withoutSigil);
    const ownerTypes = words.length > 0 ? this.#variables.typesOf(words[0], start, words[1]) : undefined;
    // A value that was called for or indexed has no name, so what it came from stands for its type.
    mention.ownerTypes = receiver?.isPlain === false ? [...words.slice(0, 1), ...ownerTypes ?? []] : ownerTypes;
    if (words.length > 1) mention.root = words.at(-1);
    return mention;
  }

  #roleOf(token: SyntaxNode, start: number, end: number): Role {
    const { calls, keys } = this.#language.nodes;
    if (this.#declared.has(start) || this.#declared.has(token.startIndex)) return "declaration";
    if (this.#structure.imports.some((span) => isInside(start, span))) return "import";
    const parent = token.parent;
    let holder = parent;
    for (let level = 0; holder && level < KEY_LEVELS; level++, holder = holder.parent) {
      const isWhole = level === 0 || parent!.endIndex === end;
      if (keys.includes(holder.type) && isWhole && holder.startIndex >= start - 1) return "key";
    }
    if (parent && calls.includes(parent.type)) {
      const callee = parent.childForFieldName("method") ?? parent.firstNamedChild;
      if (callee?.id === token.id) return "call";
    }
    return calls.includes(token.type) ? "call" : roleByText(this.#syntax.text, end);
  }

  #callAt(nameEnd: number): Pick<Mention, "argumentCount" | "endLine"> {
    const { text, root } = this.#syntax;
    const opening = parenthesisAfter(text, nameEnd);
    const list = opening === undefined ? undefined : root.descendantForIndex(opening, opening + 1)?.parent;
    if (!list || list.startIndex !== opening) return {};
    const endLine = list.endPosition.row + 1;
    if (!this.#language.nodes.arguments.includes(list.type)) return { endLine };
    const passed = list.namedChildren.filter(({ type }) => !type.includes("comment"));
    const isSpread = passed.some(({ type }) => SPREAD.test(type));
    const trailing = this.#language.nodes.trailingArguments;
    const hasTrailing = trailing?.includes((list.nextNamedSibling ?? list.parent?.nextNamedSibling)?.type ?? "");
    return { endLine, argumentCount: isSpread ? undefined : passed.length + Number(hasTrailing ?? false) };
  }

  /** The names on the line that opens the literal or the call which holds a key, and the return type around it. */
  #typesOfLiteral(key: SyntaxNode): string[] {
    const { root, text } = this.#syntax;
    let holder = key.parent;
    while (holder?.parent && holder.startIndex >= key.startIndex - 1) holder = holder.parent;
    const opening = holder?.firstNamedChild?.startPosition.row === holder?.startPosition.row
      ? holder?.firstNamedChild
      : holder;
    if (!opening) return [];
    const { row } = opening.startPosition;
    const names = root.descendantsOfType(this.#language.nodes.names, { row, column: 0 }, opening.endPosition)
      .filter(({ startIndex, startPosition }) => startPosition.row === row && startIndex < key.startIndex);
    const isReturned = /^\s*return\b/.test(text.slice(text.lastIndexOf("\n", opening.startIndex) + 1, key.startIndex));
    const host = isReturned ? this.#structure.located.findLast((span) => isInside(key.startIndex, span)) : undefined;
    return [...typeNames(names, text), ...host?.declaration.types ?? []];
  }
}

/** The token may be one character longer at its start, for the sigil of `$name` or `:name`. */
function isCodeToken(node: SyntaxNode, start: number, end: number): boolean {
  if (node.type === MACRO_BODY) return true;
  // C#'s grammar has no node for the words that call another constructor.
  const isWord = node.isNamed || node.parent?.type === "constructor_initializer";
  return isWord && node.startIndex >= start - 1 && node.endIndex === end && !NOT_CODE.test(node.type);
}
