import type { NodeRoles } from "../shared/node_roles.ts";

export const PYTHON_NODES: NodeRoles = {
  names: ["identifier"],
  imports: ["import_statement", "import_from_statement", "future_import_statement"],
  calls: ["decorator"],
  arguments: ["argument_list"],
  parameters: ["parameters"],
  bodies: [],
  lambdas: ["lambda"],
  members: { assignment: "field" },
  variables: [
    "assignment",
    "parameters",
    "typed_parameter",
    "default_parameter",
    "typed_default_parameter",
    "for_statement",
    "for_in_clause",
    "as_pattern",
  ],
  keys: ["keyword_argument"],
  self: ["self", "cls", "super"],
};
