import { matchAt } from "../../base/sticky.ts";
import type { NodeRoles } from "../../languages/shared/node_roles.ts";
import type { SyntaxNode } from "../../languages/shared/syntax/node.ts";
import { withoutSigil } from "./access.ts";

const NAMING_FIELDS = ["name", "pattern", "left", "declarator", "key", "property", "alias"];
/** In `a[key] = 1` and `x: Type`, neither `key` nor `Type` is declared. */
const DECLARES_NOTHING = /subscript|index|element_reference|^type_/;
/** After a dot, as in `begin(run.Model)`, a capital more often starts a field than a type. */
const FACTORY = /\b[a-z_]\w*\(\s*$/;
const HANDED_TYPE = /[A-Z]\w*[a-z]\w*(?:(?:\.|::)class)?\s*[,)]/y;
const MAX_PATTERN_DEPTH = 6;
const MAX_TYPE_NAMES = 10;
const MAX_TYPE_CHARS = 400;

/** The tokens that a member or a variable gives a meaning to. */
export function declaredNames(node: SyntaxNode, roles: NodeRoles, depth = 0): SyntaxNode[] {
  const { type } = node;
  if (depth > MAX_PATTERN_DEPTH || DECLARES_NOTHING.test(type)) return [];
  if (roles.names.includes(type)) return [node];
  if (roles.partsOfVariable) return roles.partsOfVariable(node).names;
  for (const field of NAMING_FIELDS) {
    const named = node.childrenForFieldName(field);
    if (named.length > 0) return named.flatMap((child) => declaredNames(child, roles, depth + 1));
  }
  const declaredType = node.childForFieldName("type");
  const parts = node.namedChildren.filter((child) =>
    child.id !== declaredType?.id && !roles.variables.includes(child.type)
  );
  return parts.flatMap((part) => declaredNames(part, roles, depth + 1));
}

/** A stretch of a file's text, by offsets. The end is not part of it. */
export interface Span {
  start: number;
  end: number;
}

export function spanOf({ startIndex, endIndex }: SyntaxNode): Span {
  return { start: startIndex, end: endIndex };
}

export function isInside(offset: number, { start, end }: Span): boolean {
  return start <= offset && offset < end;
}

/** The name tokens of `node` that start before `end`, and not far from its own start. */
export function namesBefore(node: SyntaxNode, end: number, roles: NodeRoles): SyntaxNode[] {
  const last = Math.min(end, node.endIndex, node.startIndex + MAX_TYPE_CHARS);
  const to = node.descendantForIndex(Math.max(node.startIndex, last - 1))?.endPosition;
  return node.descendantsOfType(roles.names, node.startPosition, to).filter(({ startIndex }) => startIndex < last);
}

/**
 * Those of the tokens after `from` that say what a value is: in `make(size).first`, `make` and `first`. Of what is in
 * brackets, that is only the type which a factory is handed, as in `build(Cart, size)`.
 */
export function namesOfValue(tokens: readonly SyntaxNode[], text: string, from: number): SyntaxNode[] {
  return tokens.filter(({ startIndex }) => {
    const before = text.slice(from, startIndex);
    const depth = depthAfter(before);
    return depth === 0 || (depth === 1 && FACTORY.test(before) && matchAt(HANDED_TYPE, text, startIndex));
  });
}

/** A bracket that closes what was opened earlier, as a pattern's does in `(a, b) = make(size)`, does not count. */
function depthAfter(code: string): number {
  let depth = 0;
  for (const character of code) {
    if (character === "(" || character === "{") depth++;
    else if ((character === ")" || character === "}") && depth > 0) depth--;
  }
  return depth;
}

export function typeNames(tokens: readonly SyntaxNode[], text: string): string[] {
  const names = tokens.map(({ startIndex, endIndex }) => withoutSigil(text.slice(startIndex, endIndex)));
  return [...new Set(names)].slice(0, MAX_TYPE_NAMES);
}

export function endOfLine(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end < 0 ? text.length : end;
}
