import type { Mention } from "../shared/language.ts";
import type { SyntaxNode } from "../shared/syntax/node.ts";

/** Calls that no parenthesis follows, and the labels of arguments. */
export function describeKotlinMention(token: SyntaxNode, guess: Mention): Mention {
  const parent = token.parent;
  if (!parent || guess.role === "import" || guess.role === "declaration") return guess;
  if (parent.type === "value_argument" && token.nextSibling?.type === "=") return { ...guess, role: "key" };
  if (parent.type === "infix_expression" && parent.namedChildren[1].id === token.id) {
    return { ...guess, role: "call", owner: "" };
  }
  const isMember = parent.type === "navigation_expression" && parent.endIndex === token.endIndex;
  const isCalled = isMember && parent.parent?.type === "call_expression";
  return isCalled ? { ...guess, role: "call" } : guess;
}
