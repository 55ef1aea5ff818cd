import { type NodeRoles, reachOfPrivate } from "../shared/node_roles.ts";

export const CSHARP_NODES: NodeRoles = {
  names: ["identifier"],
  imports: ["using_directive"],
  calls: ["attribute"],
  arguments: ["argument_list", "attribute_argument_list"],
  parameters: ["parameter_list"],
  bodies: ["accessor_list"],
  lambdas: ["lambda_expression", "anonymous_method_expression"],
  members: { enum_member_declaration: "field", parameter: "field" },
  variables: [
    "variable_declaration",
    "parameter",
    "foreach_statement",
    "declaration_pattern",
    "declaration_expression",
  ],
  keys: [],
  self: ["this", "base"],
  hasImplicitSelf: true,
  // A partial class shares its private members among files.
  reachOf: (name, modifiers) => reachOfPrivate(name, modifiers) && "folder",
};
