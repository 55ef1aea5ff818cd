import type { Language } from "../shared/language.ts";
import { extractPowerShell, type LoadedScript } from "./facts.ts";
import { PowerShellResolver } from "./resolver.ts";
import { POWERSHELL_NODES } from "./nodes.ts";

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
  nodes: POWERSHELL_NODES,
  extract: extractPowerShell,
  resolver: (project) => new PowerShellResolver(project),
  leads: async () => (await import("./leads.ts")).powershellLeads,
  ignoresCase: true,
};
