// The grammars name the same few things differently, and no name means two things, so one table serves them all.
import type { SyntaxNode } from "../syntax/node.ts";

type Role = "constant" | "name" | "string" | "sum" | "wrapper";

const TYPES: Record<Role, string> = {
  constant: `number integer float true false null nil none undefined boolean regex simple_symbol word char_literal
    number_literal int_literal integer_literal decimal_integer_literal boolean_literal null_literal character_literal
    raw_string raw_string_literal interpreted_string_literal verbatim_string_literal verbatim_string_characters
    verbatim_here_string_characters nowdoc generic_token command_parameter sizeof_expression arrow_function
    function_expression string_content string_fragment multiline_string_fragment string_literal_content string_start
    string_end escape_sequence escape_interpolation heredoc_start heredoc_content heredoc_end interpolation_start
    interpolation_quote interpolation_brace float_literal`,
  name: "identifier constant variable variable_name simple_expansion expansion instance_variable name",
  string: `string template_string string_literal concatenated_string chained_string encapsed_string heredoc
    heredoc_body concatenation interpolated_string_expression expandable_string_literal expandable_here_string_literal
    multiline_string_literal`,
  sum:
    "binary_expression binary_operator binary additive_expression additive_argument_expression format_expression array",
  wrapper: `parenthesized_expression argument keyword_argument interpolation template_substitution jsx_expression
    reference_expression non_null_expression value_argument`,
};

const ROLES = new Map(
  Object.entries(TYPES).flatMap(([role, types]) => types.split(/\s+/).map((type) => [type, role as Role] as const)),
);

export function roleOf(node: SyntaxNode): Role | undefined {
  return ROLES.get(node.type);
}

/** Without comments, and without the spaces that PowerShell's grammar keeps. */
export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  return node.namedChildren.filter((child) => !/comment$|^command_argument_sep$/.test(child.type));
}

/** The expression inside any parentheses, argument labels and nodes that add nothing to their only child. */
export function unwrapped(node: SyntaxNode): SyntaxNode {
  for (;;) {
    const role = roleOf(node);
    if (role === "constant" || role === "name" || role === "string") return node;
    const inner = childrenOf(node).filter((child) => child.type !== "interpolation_brace");
    const child = node.type === "interpolation" ? inner[0] : inner.at(-1);
    if (!child) return node;
    if (role !== "wrapper" && (child.startIndex > node.startIndex || child.endIndex < node.endIndex)) return node;
    node = child;
  }
}
