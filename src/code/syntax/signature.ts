// Reads the head of one definition: where its body starts, what it takes and what it gives.
import type { NodeRoles } from "../../languages/shared/node_roles.ts";
import type { SyntaxNode } from "../../languages/shared/syntax/node.ts";
import type { Arity } from "./declaration.ts";

const VALUE_FIELDS = ["value", "right", "default_value"];
/** The receiver, C's `void`, Python's separators and Ruby's block take no argument. */
const TAKES_NO_ARGUMENT = /^(?:(?:&(?:'\w+ )?\s*)?(?:mut )?(?:self|cls)\b|this\s*:|void$|[*/]$|&\w+$)/;
const VARIADIC = /^[^=({]*(?:\.\.\.|\b(?:params|vararg) )|^\*/;
const OPTIONAL = /^\w+\?|=(?![>=])/;
const RETURNED_TYPE = /\breturn\s+(?:await\s+)?(?:new\s+|&)?(\p{Lu}\w*)\s*(?:[({]|\.new\b)/gu;
const MAX_FACTORY_CHARS = 2_000;

/** The body of a function or a type, or the value of a variable. */
export function bodyOf(node: SyntaxNode, name: SyntaxNode, roles: NodeRoles): SyntaxNode | undefined {
  const value = roles.partsOfVariable?.(node).value;
  if (value) return value;
  for (let holder = name.parent; holder; holder = holder.parent) {
    const body = holder.childForFieldName("body");
    if (body) return body;
    for (const field of VALUE_FIELDS) {
      const value = holder.childForFieldName(field);
      if (value) return value.childForFieldName("body") ?? value;
    }
    if (holder.startIndex <= node.startIndex && holder.endIndex >= node.endIndex) break;
  }
  if (roles.bodies.length === 0) return undefined;
  return node.descendantsOfType(roles.bodies).find(({ startIndex }) => startIndex >= name.endIndex);
}

/** The first list after the name, which passes over Go's receiver. */
export function parametersOf(
  node: SyntaxNode,
  name: SyntaxNode,
  body: SyntaxNode | undefined,
  roles: NodeRoles,
): SyntaxNode | undefined {
  if (roles.parameters.length === 0) return undefined;
  const headEnd = body?.startIndex ?? node.endIndex;
  return node.descendantsOfType(roles.parameters, name.endPosition, body?.startPosition)
    .find(({ startIndex }) => startIndex >= name.endIndex && startIndex < headEnd);
}

export function arityOf(parameters: SyntaxNode): Arity {
  let least = 0;
  let most = 0;
  for (const { parameter, text } of parametersIn(parameters)) {
    if (TAKES_NO_ARGUMENT.test(text)) continue;
    if (VARIADIC.test(text)) return { least };
    // Go gives several names one type.
    const count = Math.max(1, parameter.childrenForFieldName("name").length);
    most += count;
    if (!OPTIONAL.test(text) && !parameter.childForFieldName("value")) least += count;
  }
  return { least, most };
}

/** Kotlin's grammar puts a parameter's modifiers and default value beside it, so only commas part two of them. */
function parametersIn(list: SyntaxNode): { parameter: SyntaxNode; text: string }[] {
  const found: { parameter: SyntaxNode; text: string }[] = [];
  let isNext = true;
  for (const child of list.children) {
    if (child.type === "," || child.type === ";") isNext = true;
    else if (child.type.includes("comment")) continue;
    else if (isNext && child.isNamed) {
      found.push({ parameter: child, text: child.text });
      isNext = false;
    } else if (!isNext && (child.isNamed || child.type === "=")) found[found.length - 1].text += ` ${child.text}`;
  }
  return found;
}

/** What a short function is seen to construct and return, which is all that an untyped language says of it. */
export function returnedTypes(body: SyntaxNode | undefined): string[] {
  if (!body || body.endIndex - body.startIndex > MAX_FACTORY_CHARS) return [];
  return Array.from(body.text.matchAll(RETURNED_TYPE), ([, type]) => type);
}
