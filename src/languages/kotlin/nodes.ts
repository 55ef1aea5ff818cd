import { type NodeRoles, reachOfPrivate } from "../shared/node_roles.ts";
import type { SyntaxNode } from "../shared/syntax/node.ts";

const PROPERTY_BODIES = ["property_delegate", "getter", "setter"];

export const KOTLIN_NODES: NodeRoles = {
  names: ["identifier"],
  imports: ["import", "package_header"],
  calls: ["call_expression", "constructor_invocation"],
  arguments: ["value_arguments"],
  trailingArguments: ["annotated_lambda"],
  parameters: ["function_value_parameters", "class_parameters"],
  bodies: ["function_body", "class_body", "enum_class_body", "block"],
  lambdas: ["lambda_literal", "anonymous_function"],
  members: { enum_entry: "field", class_parameter: "field" },
  variables: ["property_declaration", "parameter", "catch_block", "lambda_parameters", "for_statement"],
  partsOfVariable,
  keys: [],
  self: ["this", "super"],
  hasImplicitSelf: true,
  reachOf: reachOfPrivate,
  traitsOf: (modifiers) => ({
    isExtension: modifiers.endsWith(".") || undefined,
    isPlatformVariant: /\b(?:expect|actual)\s/.test(modifiers) || undefined,
  }),
};

function partsOfVariable(node: SyntaxNode): { names: SyntaxNode[]; value?: SyntaxNode } {
  const { children } = node;
  const isProperty = node.type === "property_declaration";
  const assigned = children.find(({ type }) => type === "=")?.nextNamedSibling;
  const value = isProperty ? assigned ?? children.find(({ type }) => PROPERTY_BODIES.includes(type)) : undefined;
  const declarations = children.filter(({ type }) => type.endsWith("variable_declaration"));
  if (declarations.length > 0) return { names: declarations.flatMap((each) => partsOfVariable(each).names), value };
  return { names: children.filter(({ type }) => type === "identifier").slice(0, 1) };
}
