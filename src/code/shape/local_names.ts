// Tells local names from the rest, by the words that tree-sitter's grammars share.
import type { SyntaxNode } from "../../languages/shared/syntax/node.ts";
import type { Token } from "./token.ts";

const NAME = /^(identifier|simple_identifier|variable_name|variable|shorthand_property_identifier(_pattern)?)$/;
const CALLABLE = /function|method|lambda|constructor|closure|func_literal/;
const MEMBER_ACCESS = /^(\.|\?\.|&\.|->|::)$/;

const DECLARATION = new RegExp(
  "parameter|(?<!function_)declarator|(?<!as_)pattern|^(let|short_var|variable)_declaration$|^(var|const)_spec$|" +
    "^(variable_)?assignment$|^(enhanced_)?for(_|each|$)|^range_clause|^catch_|^arrow_function|^lambda_expression|" +
    "^exception_variable|^resource$|^as_pattern_target",
);
const NAMING_FIELD = /^(name|left|pattern|declarator|parameters?|variable)$/;
/** Declarations whose names have no field. */
const NAMES_ITS_CHILDREN = /parameter|pattern|declarator|^variable_declaration|^exception_variable|^foreach/;

export function isName(type: string): boolean {
  return NAME.test(type);
}

/** Whether a child of `parent` stands where a name is bound. `parentBinds` says the same of the parent. */
export function binds(parent: SyntaxNode, parentType: string, index: number, parentBinds: boolean): boolean {
  if (parentType === "assignment_expression") return index === 0 && parent.firstChild!.type === "variable_name";
  if (!DECLARATION.test(parentType)) return parentBinds && parentType.endsWith("_list");
  const field = parent.fieldNameForChild(index);
  if (!field) return NAMES_ITS_CHILDREN.test(parentType);
  return NAMING_FIELD.test(field) || (field === "value" && parentType === "pair_pattern");
}

export function opensScope(node: SyntaxNode, type: string): boolean {
  return CALLABLE.test(type) && (node.childForFieldName("body") !== null || node.lastChild?.type === "function_body");
}

/** Gives each name the scope of the innermost function that binds it. Code outside any function is a scope too. */
export class Scopes {
  readonly #open: Token[][] = [[]];
  #closed = 0;

  enter(): void {
    this.#open.push([]);
  }

  add(name: Token, previous: Token | undefined, isBinding: boolean): void {
    if (previous && MEMBER_ACCESS.test(previous.text)) return;
    if (isBinding) name.declares = true;
    this.#open.at(-1)!.push(name);
  }

  leave(): void {
    const names = this.#open.pop()!;
    const bound = new Set(names.filter(({ declares }) => declares).map(({ text }) => text));
    const scope = ++this.#closed;
    // What a function takes from the top of its file is no local name.
    const enclosing = this.#open.length > 1 ? this.#open.at(-1) : undefined;
    for (const name of names) {
      if (bound.has(name.text)) name.scope = scope;
      else enclosing?.push(name);
    }
  }
}
