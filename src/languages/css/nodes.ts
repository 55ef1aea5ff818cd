import type { NodeRoles } from "../shared/node_roles.ts";

export const CSS_NODES: NodeRoles = {
  names: ["property_name", "plain_value", "keyframes_name"],
  imports: [],
  calls: [],
  arguments: [],
  parameters: [],
  bodies: ["block", "keyframe_block_list"],
  lambdas: [],
  members: { declaration: "constant" },
  memberName: /^--/,
  variables: [],
  keys: [],
  self: [],
};
