// Declarations that the code does not name: a primary constructor, and a component, which is called with its props.
import type { Language } from "../../languages/shared/language.ts";
import { lineOf, type Syntax, type SyntaxNode } from "../../languages/shared/syntax/node.ts";
import type { Declaration } from "./declaration.ts";
import { typeNames } from "./declared_names.ts";
import { lastLineOf } from "./outline.ts";
import type { Located } from "./structure.ts";

/** For a type with parameters of its own, as a Kotlin class or a record has. */
export function primaryConstructorOf(type: Located, parameters: SyntaxNode): Located {
  const { name: owner, arity, reach } = type.declaration;
  return { ...spanning([parameters], { name: "constructor", kind: "constructor", owner, arity, reach }), parent: type };
}

/** A component is its file's default export. All that declares its props is its signature. */
export function componentOf({ props, nodes }: Language, syntax: Syntax): Located | undefined {
  const matches = props ? syntax.matches(props) : [];
  const parts = matches.flatMap((match) => match.props ?? []).sort((a, b) => a.startIndex - b.startIndex);
  if (parts.length === 0) return undefined;
  const names = parts.flatMap((part) => part.descendantsOfType(nodes.names));
  const types = typeNames(names.filter(({ text }) => text.endsWith("Props")), syntax.text);
  return spanning(parts, { name: "default", kind: "function", types });
}

/** It is all head, from the first node to the last. */
function spanning(parts: SyntaxNode[], facts: Pick<Declaration, "name" | "kind"> & Partial<Declaration>): Located {
  const first = parts[0];
  const last = parts.reduce((furthest, part) => part.endIndex > furthest.endIndex ? part : furthest);
  const [startLine, endLine] = [lineOf(first), lastLineOf(last)];
  const declaration = { types: [], ...facts, startLine, endLine, nameLine: startLine, headEndLine: endLine };
  const [start, end] = [first.startIndex, last.endIndex];
  return { declaration, start, end, nameStart: start - 1, bodyStart: end };
}
