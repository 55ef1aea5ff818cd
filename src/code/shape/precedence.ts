// Which parentheses JavaScript, TypeScript and Python need. Their grammars give the same tree without some of them:
// they read `a + b!.c` as `(a + b)!.c`, and Python's reads `a ^ b & c` as `(a ^ b) & c`.
import type { SyntaxNode } from "../../languages/shared/syntax/node.ts";

/** Binary operators, and the types of other nodes, from those that bind most loosely to those that bind most tightly. */
const LEVELS = [
  "named_expression assignment_expression augmented_assignment_expression yield_expression",
  "lambda arrow_function function_type constructor_type",
  "conditional_expression conditional_type",
  "?? || or",
  "&& and",
  "not_operator",
  "comparison_operator",
  "| union_type",
  "^",
  "& intersection_type",
  "== != === !==",
  "< <= > >= in instanceof as_expression satisfies_expression",
  "<< >> >>>",
  "+ -",
  "* / // % @",
  "unary_expression unary_operator await_expression type_assertion readonly_type index_type_query",
  "**",
  "update_expression await instantiation_expression",
  "member_expression subscript_expression call_expression new_expression non_null_expression array_type optional_type",
].map((level) => level.split(" "));
const ACCESS = LEVELS.length - 1;
const BINARY = /^(binary_expression|binary_operator|boolean_operator)$/;
/** What stands in these needs no parentheses, however loosely it binds. */
const TAKES_ANYTHING = /assignment_expression$|^(yield_expression|arrow_function|function_type|constructor_type)$/;
/** These need their parentheses, except as the whole of a condition, a statement or an assigned value. */
const STANDS_ALONE: Record<string, RegExp> = {
  named_expression: /^(if_statement|elif_clause|while_statement)$/,
  yield: /^(expression_statement|assignment)$/,
  instantiation_expression: /^variable_declarator$/,
};

/** Whether the code would be grouped otherwise, or refused, without these parentheses. */
export function isGrouping(parenthesized: SyntaxNode): boolean {
  const { parent } = parenthesized;
  const inner = parenthesized.namedChildren.find(({ type }) => !type.includes("comment"));
  if (!parent || !inner) return false;
  if (Object.hasOwn(STANDS_ALONE, inner.type)) return !STANDS_ALONE[inner.type].test(parent.type);
  if (TAKES_ANYTHING.test(parent.type)) return false;
  const [outerLevel, innerLevel] = [levelOf(parent), levelOf(inner)];
  if (outerLevel < 0 || innerLevel < 0) return false;
  if (innerLevel !== outerLevel) return innerLevel < outerLevel;
  // They end an optional chain, and part `new` from the arguments after it.
  if (outerLevel === ACCESS && /\?\.|^new\b[^(]*$/.test(inner.text)) return true;
  return parenthesized.startIndex > parent.startIndex;
}

function levelOf(node: SyntaxNode): number {
  const kind = BINARY.test(node.type) ? node.childForFieldName("operator")?.type : node.type;
  return LEVELS.findIndex((level) => level.includes(kind ?? ""));
}
