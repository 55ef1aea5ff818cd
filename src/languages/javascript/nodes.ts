import { type NodeRoles, reachOfPrivate } from "../shared/node_roles.ts";

export const SCRIPT_NODES: NodeRoles = {
  names: [
    "identifier",
    "type_identifier",
    "property_identifier",
    "private_property_identifier",
    "shorthand_property_identifier",
    "shorthand_property_identifier_pattern",
  ],
  imports: ["import_statement", "export_clause", "namespace_export"],
  calls: ["new_expression", "call_expression", "jsx_opening_element", "jsx_self_closing_element", "decorator"],
  arguments: ["arguments"],
  parameters: ["formal_parameters"],
  bodies: [],
  lambdas: ["arrow_function", "function_expression", "generator_function"],
  members: {
    property_signature: "field",
    public_field_definition: "field",
    field_definition: "field",
    enum_assignment: "field",
    enum_body: "field",
    pair: "field",
  },
  variables: [
    "variable_declarator",
    "required_parameter",
    "optional_parameter",
    "formal_parameters",
    "assignment_expression",
    "for_in_statement",
  ],
  keys: ["pair", "jsx_attribute"],
  self: ["this", "super"],
  reachOf: (name, modifiers) => name.startsWith("#") ? "file" : reachOfPrivate(name, modifiers),
};
