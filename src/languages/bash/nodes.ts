import type { NodeRoles } from "../shared/node_roles.ts";

export const BASH_NODES: NodeRoles = {
  names: ["word", "variable_name"],
  imports: [],
  calls: ["command_name"],
  arguments: [],
  parameters: [],
  bodies: [],
  lambdas: [],
  members: {},
  variables: [],
  keys: [],
  self: [],
};
