// The punctuation that a formatter may add or take away.
import type { SyntaxNode } from "../../languages/shared/syntax/node.ts";

/** Nodes that only wrap their content, whose own place in the tree says all that the parentheses did. */
const WRAPPER = /^(parenthesized_\w+|required_parameter)$/;
/** Nodes that are the same with or without their parentheses. */
const MAY_BE_BARE = /^(tuple|tuple_pattern|import_from_statement|with_clause)$/;
const TUPLE = /^(tuple|tuple_pattern|expression_list|pattern_list)$/;
/** In these, one item and a comma differ from the item alone. */
const COMMA_MAKES_TUPLE = /tuple|subscript|expression_list|pattern_list|token_tree|^type_parameter$/;
const SEMICOLON_IS_CODE = /(^|_)for_|token_tree/;
const SEPARATED_EITHER_WAY = /^(interface_body|object_type)$/;
const CLOSER = /^[)\]}>]$/;

/** The type under which a node counts in the tree. Undefined for one that is only layout. */
export function structureOf(node: SyntaxNode, type: string): string | undefined {
  if (TUPLE.test(type)) return "tuple";
  if (type === "formal_parameters") return isLoneArrowParameter(node) ? undefined : type;
  // A formatter puts a bar before the first member of a union that it breaks into lines.
  if (type === "union_type" && node.firstChild?.type === "|") return undefined;
  if (!WRAPPER.test(type)) return type;
  return changesMeaning(node) ? type : undefined;
}

/** `(a) => a` is `a => a`. */
function isLoneArrowParameter(parameters: SyntaxNode): boolean {
  return parameters.parent?.type === "arrow_function" && /^\(\s*[\w$]+\s*,?\s*\)$/.test(parameters.text);
}

/** Parentheses that matter, though the tree is the same without them. */
function changesMeaning(parenthesized: SyntaxNode): boolean {
  const inner = parenthesized.firstNamedChild;
  const outer = parenthesized.parent?.type;
  // The argument of a macro is pasted in as it is written, and `decltype((a))` is a reference.
  if (outer === "argument_list" || outer === "decltype") return parenthesized.type === "parenthesized_expression";
  // `("use strict")` is no directive.
  if (outer === "expression_statement") return inner?.type === "string";
  // A function that is assigned to `(a)` gets no name.
  if (outer === "assignment_expression" && parenthesized.nextSibling?.type === "=") return true;
  // The grammars read on without these, where the languages group otherwise or refuse.
  if (inner?.type === "named_expression" && (outer === "conditional_expression" || outer === "if_clause")) return true;
  const operators = [parenthesized.parent, inner].map((node) => node?.childForFieldName("operator")?.type);
  if (operators.includes("??") && (operators.includes("||") || operators.includes("&&"))) return true;
  // `(a?.b).c` throws where `a?.b.c` does not.
  return /^(\.|\[|arguments)$/.test(parenthesized.nextSibling?.type ?? "") && parenthesized.text.includes("?.");
}

/** Whether a child is layout. `types` are those of all the children, comments aside. */
export function isOptionalMark(types: readonly string[], index: number, parent: string, isWrapper: boolean): boolean {
  if (parent === "ERROR") return false;
  switch (types[index]) {
    case "(":
    case ")":
      return isWrapper || (MAY_BE_BARE.test(parent) && types.length > 2);
    case "|":
      return isWrapper && index === 0;
    case ";":
      return !SEMICOLON_IS_CODE.test(parent);
    case ",":
      return SEPARATED_EITHER_WAY.test(parent) || isTrailingComma(types, index, parent);
    default:
      return types[index] === "line_continuation";
  }
}

function isTrailingComma(types: readonly string[], index: number, parent: string): boolean {
  const isLast = index === types.length - 1 || CLOSER.test(types[index + 1]);
  const followsHole = [",", "[", "<"].includes(types[index - 1]);
  if (parent === "for_in_clause") return false;
  return isLast && !followsHole && !(COMMA_MAKES_TUPLE.test(parent) && types.indexOf(",") === index);
}
