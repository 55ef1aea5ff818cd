import type { NodeRoles } from "../shared/node_roles.ts";

export const C_NODES: NodeRoles = {
  names: ["identifier", "type_identifier", "field_identifier", "namespace_identifier"],
  imports: ["preproc_include", "using_declaration"],
  calls: [],
  arguments: ["argument_list"],
  parameters: ["parameter_list", "preproc_params"],
  bodies: [],
  lambdas: ["lambda_expression"],
  members: { field_declaration: "field", enumerator: "constant" },
  variables: ["declaration", "parameter_declaration", "optional_parameter_declaration", "for_range_loop"],
  keys: ["field_designator"],
  self: ["this"],
  hasImplicitSelf: true,
};
