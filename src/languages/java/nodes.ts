import { type NodeRoles, reachOfPrivate } from "../shared/node_roles.ts";

export const JAVA_NODES: NodeRoles = {
  names: ["identifier", "type_identifier"],
  imports: ["import_declaration", "package_declaration"],
  calls: [],
  arguments: ["argument_list"],
  parameters: ["formal_parameters"],
  bodies: [],
  lambdas: ["lambda_expression"],
  members: { enum_constant: "field", formal_parameter: "field" },
  variables: [
    "local_variable_declaration",
    "formal_parameter",
    "spread_parameter",
    "catch_formal_parameter",
    "enhanced_for_statement",
    "resource",
  ],
  keys: ["element_value_pair"],
  self: ["this", "super"],
  hasImplicitSelf: true,
  reachOf: reachOfPrivate,
};
