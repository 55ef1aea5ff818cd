import { remember } from "../../base/collections.ts";
import type { Mention } from "../shared/language.ts";
import type { SyntaxNode } from "../shared/syntax/node.ts";
import { exportedNameOf } from "./bindings.ts";

const LOADS_A_MODULE = /^\(?\s*(?:await\s+)?(?:require|import)\s*\(/;
const DECLARATIONS = ["lexical_declaration", "variable_declaration"];
const NAMED_DECLARATIONS = ["function_declaration", "generator_function_declaration", "class_declaration"];
/** Nodes whose `name` is used there, and not declared. */
const NAMED_USE = /^jsx|^generic_type$|^nested_type_identifier$/;
const BLOCKS = ["statement_block", "switch_case", "for_statement"];

export function describeMention(token: SyntaxNode, guess: Mention, memo: Map<string, boolean>): Mention | undefined {
  const parent = token.parent;
  // The guess would take the sigil of `$name` for no part of the name.
  if (!parent || token.text !== guess.name) return undefined;
  const expression = parent.type === "member_expression" && guess.owner !== undefined ? parent : token;
  if (expression.parent?.type === "jsx_closing_element") return undefined;
  if (guess.role === "import" || guess.role === "declaration") return guess;
  if (parent.type === "object_pattern" || parent.type === "pair_pattern") return destructured(token, parent, guess);
  if (parent.childForFieldName("name")?.id === token.id && !NAMED_USE.test(parent.type)) {
    return LOADS_A_MODULE.test(parent.childForFieldName("value")?.text ?? "")
      ? { ...guess, role: "import" }
      : undefined;
  }
  if (guess.owner === undefined) {
    if (token.type.endsWith("property_identifier") && !token.type.startsWith("shorthand")) {
      return { ...guess, role: "key" };
    }
    // `{ name }` with a local `name` is still a key.
    if (isShadowed(token, memo)) return token.type.startsWith("shorthand") ? { ...guess, role: "key" } : undefined;
  }
  if (exportedNameOf(expression)) return { ...guess, role: "import" };
  return expression.parent?.type.startsWith("jsx_") && expression.parent.type.endsWith("element")
    ? { ...guess, role: "call" }
    : guess;
}

/** `const { name } = owner` reads a member, as `owner.name` does. */
function destructured(token: SyntaxNode, parent: SyntaxNode, guess: Mention): Mention | undefined {
  const pattern = parent.type === "pair_pattern" ? parent.parent : parent;
  const source = pattern?.parent?.type === "variable_declarator" ? pattern.parent.childForFieldName("value") : null;
  if (source && LOADS_A_MODULE.test(source.text)) return { ...guess, role: "import" };
  if (token.type === "identifier") return undefined;
  return { ...guess, role: "read", owner: source?.type === "identifier" || source?.type === "this" ? source.text : "" };
}

/** Whether a parameter or a local declaration stands between this name and the top of its file. */
function isShadowed(token: SyntaxNode, memo: Map<string, boolean>): boolean {
  const name = token.text;
  for (let scope = token.parent; scope; scope = scope.parent) {
    if (remember(memo, `${scope.id} ${name}`, () => introduces(scope, name))) return true;
  }
  return false;
}

function introduces(scope: SyntaxNode, name: string): boolean {
  if (BLOCKS.includes(scope.type)) {
    return isLocalBlock(scope) && scope.namedChildren.some((child) => declares(child, name));
  }
  const head = scope.type === "for_in_statement"
    ? scope.childForFieldName("left")
    : scope.childForFieldName("parameters") ?? scope.childForFieldName("parameter");
  return head !== null && binds(head, name);
}

/** The body of a namespace holds definitions, as the top of a file does. */
function isLocalBlock(block: SyntaxNode): boolean {
  return !block.parent?.type.endsWith("module");
}

function declares(statement: SyntaxNode, name: string): boolean {
  if (NAMED_DECLARATIONS.includes(statement.type)) return statement.childForFieldName("name")?.text === name;
  return DECLARATIONS.includes(statement.type) && statement.namedChildren.some((declarator) => {
    const pattern = declarator.childForFieldName("name");
    return pattern && binds(pattern, name) && !LOADS_A_MODULE.test(declarator.childForFieldName("value")?.text ?? "");
  });
}

/** Whether a pattern or a list of parameters binds the name. Types and default values bind nothing. */
function binds(pattern: SyntaxNode, name: string): boolean {
  const { type, text } = pattern;
  if (type === "identifier" || type === "shorthand_property_identifier_pattern") return text === name;
  if (!text.includes(name) || !/pattern|parameter/.test(type)) return false;
  const target = pattern.childForFieldName("pattern") ?? pattern.childForFieldName("left");
  return (target ? [target] : pattern.namedChildren).some((part) => binds(part, name));
}
