import type { NodeRoles } from "../shared/node_roles.ts";

export const GO_NODES: NodeRoles = {
  names: ["identifier", "type_identifier", "field_identifier"],
  imports: ["import_declaration", "package_clause"],
  calls: ["composite_literal"],
  arguments: ["argument_list"],
  parameters: ["parameter_list"],
  bodies: ["field_declaration_list", "interface_type"],
  lambdas: ["func_literal"],
  members: { field_declaration: "field" },
  variables: [
    "parameter_declaration",
    "variadic_parameter_declaration",
    "short_var_declaration",
    "var_spec",
    "range_clause",
  ],
  keys: ["keyed_element"],
  self: [],
  reachOf: (name) => /^\p{Lu}/u.test(name) ? undefined : "folder",
};
