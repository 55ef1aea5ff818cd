import type { NodeRoles } from "../shared/node_roles.ts";

export const RUBY_NODES: NodeRoles = {
  names: ["identifier", "constant", "instance_variable", "simple_symbol", "hash_key_symbol"],
  imports: [],
  calls: ["call"],
  arguments: ["argument_list"],
  parameters: ["method_parameters"],
  bodies: [],
  lambdas: [],
  members: {},
  variables: [
    "assignment",
    "operator_assignment",
    "method_parameters",
    "block_parameters",
    "optional_parameter",
    "keyword_parameter",
  ],
  keys: ["pair"],
  self: ["self"],
  hasImplicitSelf: true,
};
