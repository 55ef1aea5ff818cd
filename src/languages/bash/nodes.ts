import type { NodeRoles } from "../shared/node_roles.ts";

export const BASH_NODES: NodeRoles = {
  names: ["command_name", "variable_name"],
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
