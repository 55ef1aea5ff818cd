import type { NodeRoles } from "../shared/node_roles.ts";

export const POWERSHELL_NODES: NodeRoles = {
  names: ["command_name", "function_name", "simple_name", "type_identifier", "variable"],
  imports: [],
  calls: ["command"],
  arguments: ["argument_list"],
  parameters: ["parameter_list", "class_method_parameter_list"],
  bodies: ["script_block_body"],
  lambdas: [],
  members: { class_property_definition: "field", enum_member: "field" },
  variables: ["script_parameter", "class_method_parameter", "assignment_expression"],
  keys: [],
  self: ["this"],
};
