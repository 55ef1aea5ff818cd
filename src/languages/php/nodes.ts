import { type NodeRoles, reachOfPrivate } from "../shared/node_roles.ts";

export const PHP_NODES: NodeRoles = {
  names: ["name"],
  imports: ["namespace_use_declaration"],
  calls: ["attribute"],
  arguments: ["arguments"],
  parameters: ["formal_parameters"],
  bodies: [],
  lambdas: ["anonymous_function", "arrow_function"],
  members: { enum_case: "field" },
  variables: ["simple_parameter", "variadic_parameter", "property_promotion_parameter", "assignment_expression"],
  keys: [],
  self: ["this", "self", "static", "parent"],
  reachOf: reachOfPrivate,
};
