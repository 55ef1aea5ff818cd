import { remember } from "../../base/collections.ts";
import type { NodeRoles } from "../../languages/shared/node_roles.ts";
import type { Syntax, SyntaxNode } from "../../languages/shared/syntax/node.ts";
import { offsetsOf, receiverBefore, withoutSigil } from "./access.ts";
import { isType } from "./declaration.ts";
import {
  declaredNames,
  endOfLine,
  isInside,
  namesBefore,
  namesOfValue,
  type Span,
  typeNames,
} from "./declared_names.ts";
import type { Structure } from "./structure.ts";

/** One place that declares or assigns a name. */
interface Variable {
  holder: SyntaxNode;
  token: SyntaxNode;
  /** The function that it lives in. A member, as in `self.name = 1`, has none. */
  scope?: Span;
}

/** A declared name stands this near the start of what declares it. */
const HEAD_CHARS = 300;
const MAX_SOURCES = 3;
const ACCESS = /^(?:\??\.|->)/;
const TAKES_AN_ELEMENT = /^\??\.(?:values|items|get|pop|shift|first|last|find|at|iter|next|unwrap|clone|lock)\b/;
const ACCESS_CHARS = 12;

/** The variables of one file, found when a name is asked about. */
export class Variables {
  readonly #syntax: Syntax;
  readonly #roles: NodeRoles;
  readonly #structure: Structure;
  readonly #byName = new Map<string, Variable[]>();
  #holders?: { holder: SyntaxNode; head: string }[];

  constructor(syntax: Syntax, roles: NodeRoles, structure: Structure) {
    this.#syntax = syntax;
    this.#roles = roles;
    this.#structure = structure;
  }

  /** Whether the name at this offset is a parameter or a variable of a function around it. */
  isLocal(name: string, offset: number): boolean {
    return this.#locals(name, offset).length > 0;
  }

  /**
   * The names in what declares a variable or a field. Undefined if this file declares none by that name. `holder` is
   * the word that a field is taken from.
   */
  typesOf(name: string, offset: number, holder?: string): string[] | undefined {
    const direct = this.#directTypes(name, offset, holder);
    // `this.store = store` says nothing until `store` is looked up too.
    const further = direct?.flatMap(({ type, at }) => this.#directTypes(type, at) ?? []) ?? [];
    return direct && [...new Set([...direct, ...further].map(({ type }) => type))];
  }

  #directTypes(name: string, offset: number, holder?: string): { type: string; at: number }[] | undefined {
    const isMember = holder !== undefined;
    const locals = isMember ? [] : this.#locals(name, offset);
    if (locals.length > 0) return locals.slice(-MAX_SOURCES).flatMap((variable) => this.#typesAt(variable));
    let fields = this.#structure.located.filter(({ declaration }) => declaration.name === name);
    // A constructor's parameter can declare a field, so a member is looked for among locals as well.
    let assigned = this.#named(name).filter(({ scope }) => isMember || !scope);
    if (fields.length + assigned.length === 0) return undefined;
    // Several types of one file may each have a field of this name.
    const owners = fields.length + assigned.length > 1 ? this.#typesThatHold(offset, holder) : [];
    const isOwned = (start: number) => owners.some((owner) => isInside(start, owner));
    if (fields.some(({ start }) => isOwned(start)) || assigned.some(({ token }) => isOwned(token.startIndex))) {
      fields = fields.filter(({ start }) => isOwned(start));
      assigned = assigned.filter(({ token }) => isOwned(token.startIndex));
    }
    const declared = fields.flatMap(({ declaration, start }) => declaration.types.map((type) => ({ type, at: start })));
    return declared.length > 0 ? declared : assigned.slice(0, MAX_SOURCES).flatMap((each) => this.#typesAt(each));
  }

  /** The types of this file that the holder is a value of: with none, or with `self`, the one around the offset. */
  #typesThatHold(offset: number, holder: string | undefined): Span[] {
    const types = this.#structure.located.filter(({ declaration }) => isType(declaration));
    const names = holder === undefined || this.#roles.self.includes(holder)
      ? [types.findLast((type) => isInside(offset, type))?.declaration.name]
      : this.#locals(holder, offset).flatMap((variable) => this.#typesAt(variable)).map(({ type }) => type);
    return types.filter(({ declaration }) => names.includes(declaration.name));
  }

  #typesAt({ holder, token }: Variable): { type: string; at: number }[] {
    if (this.#roles.parameters.includes(holder.type)) return [];
    const { text } = this.#syntax;
    const declared = new Set(declaredNames(holder, this.#roles).map(({ id }) => id));
    // The value may begin on the line after its `=`.
    const lineEnd = endOfLine(text, token.endIndex);
    const end = text[lineEnd - 1] === "=" ? endOfLine(text, lineEnd + 1) : lineEnd;
    const tokens = namesBefore(holder, end, this.#roles).filter(({ id }) => !declared.has(id));
    const outer = namesOfValue(tokens, text, token.endIndex);
    // In `server.cache.begin()`, the types of `server` and `cache` say nothing about the value.
    const isOnTheWay = ({ startIndex, endIndex }: SyntaxNode) => {
      const after = text.slice(endIndex, endIndex + ACCESS_CHARS);
      return /^\p{Ll}/u.test(text[startIndex]) && ACCESS.test(after) && !TAKES_AN_ELEMENT.test(after);
    };
    const types = typeNames(outer.filter((name) => !isOnTheWay(name)), text);
    return types.filter((type) => !this.#roles.self.includes(type)).map((type) => ({ type, at: holder.startIndex }));
  }

  #locals(name: string, offset: number): Variable[] {
    return this.#named(name).filter(({ scope, token }) =>
      scope && token.startIndex <= offset && isInside(offset, scope)
    );
  }

  #named(name: string): Variable[] {
    return remember(this.#byName, name, () => {
      const variables: Variable[] = [];
      for (const { holder, head } of this.#allHolders()) {
        if (!head.includes(name) || offsetsOf(head, name).length === 0) continue;
        const token = declaredNames(holder, this.#roles).find((token) => this.#declares(token, name));
        if (token) variables.push({ holder, token, scope: this.#scopeOf(token) });
      }
      return variables;
    });
  }

  /** In `a.b = 1`, only `b` is assigned. */
  #declares(token: SyntaxNode, name: string): boolean {
    const { text } = this.#syntax;
    const { startIndex, endIndex } = token;
    const isOwner = /^(?:\.\w|->)/.test(text.slice(endIndex, endIndex + 2));
    return !isOwner && withoutSigil(text.slice(startIndex, endIndex)) === name;
  }

  #scopeOf({ startIndex }: SyntaxNode): Span | undefined {
    const { text } = this.#syntax;
    if (text[startIndex] === "@" || receiverBefore(text, startIndex)) return undefined;
    return this.#structure.functions.findLast((span) => isInside(startIndex, span));
  }

  #allHolders(): { holder: SyntaxNode; head: string }[] {
    const { text } = this.#syntax;
    return this.#holders ??= this.#structure.variables.map((holder) => {
      const { startIndex, endIndex } = holder;
      return { holder, head: text.slice(startIndex, Math.min(endIndex, startIndex + HEAD_CHARS)) };
    });
  }
}
