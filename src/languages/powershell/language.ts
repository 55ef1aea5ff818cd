import type { Language } from "../shared/language.ts";
import { NO_ROLES } from "../shared/node_roles.ts";
import { extractPowerShell, type LoadedScript } from "./facts.ts";
import { PowerShellResolver } from "./resolver.ts";

export const powershell: Language<LoadedScript[]> = {
  id: "powershell",
  grammar: {
    name: "powershell",
    wasm: () => import("tree-sitter-powershell/tree-sitter-powershell.wasm", { with: { type: "bytes" } }),
  },
  extensions: [".ps1", ".psm1", ".psd1"],
  interpreters: ["pwsh", "powershell"],
  outline: `
    (function_statement (function_name) @name) @definition.function
    (class_statement . (simple_name) @name) @definition.class
    (class_method_definition (simple_name) @name) @definition.method
    (enum_statement . (simple_name) @name) @definition.enum`,
  nodes: {
    ...NO_ROLES,
    names: ["command_name", "function_name", "simple_name", "type_identifier", "variable"],
    calls: ["command"],
    arguments: ["argument_list"],
    parameters: ["parameter_list", "class_method_parameter_list"],
    bodies: ["script_block_body"],
    members: { class_property_definition: "field", enum_member: "field" },
    variables: ["script_parameter", "class_method_parameter", "assignment_expression"],
    self: ["this"],
  },
  extract: extractPowerShell,
  resolver: (project) => new PowerShellResolver(project),
  leads: async () => (await import("./leads.ts")).powershellLeads,
  ignoresCase: "always",
};
