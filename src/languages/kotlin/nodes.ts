import { type NodeRoles, reachOfPrivate } from "../shared/node_roles.ts";

export const KOTLIN_NODES: NodeRoles = {
  names: ["identifier"],
  imports: ["import", "package_header"],
  calls: ["call_expression", "constructor_invocation"],
  arguments: ["value_arguments"],
  parameters: ["function_value_parameters", "class_parameters"],
  bodies: ["function_body", "class_body", "enum_class_body", "block", "getter", "setter"],
  lambdas: ["lambda_literal", "anonymous_function"],
  members: { enum_entry: "field", class_parameter: "field" },
  variables: ["variable_declaration", "parameter", "catch_block"],
  keys: [],
  self: ["this", "super"],
  hasImplicitSelf: true,
  reachOf: reachOfPrivate,
};
