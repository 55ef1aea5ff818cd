import type { NodeRoles } from "../shared/node_roles.ts";

export const RUST_NODES: NodeRoles = {
  names: ["identifier", "type_identifier", "field_identifier", "shorthand_field_identifier"],
  imports: ["use_declaration", "extern_crate_declaration"],
  calls: ["macro_invocation", "struct_expression"],
  arguments: ["arguments"],
  parameters: ["parameters"],
  bodies: ["macro_rule"],
  lambdas: ["closure_expression"],
  members: { field_declaration: "field", enum_variant: "field" },
  variables: ["let_declaration", "parameter", "for_expression", "let_condition"],
  keys: ["field_initializer", "shorthand_field_initializer"],
  self: ["self", "Self"],
  outerModules: ["super", "crate"],
};
