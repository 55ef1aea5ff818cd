import type { Language } from "../shared/language.ts";
import { NO_ROLES } from "../shared/node_roles.ts";
import { extractBash, type SourcedFile } from "./facts.ts";
import { bashResolver } from "./resolver.ts";

export const bash: Language<SourcedFile[]> = {
  id: "bash",
  grammar: { name: "bash", wasm: () => import("tree-sitter-bash/tree-sitter-bash.wasm", { with: { type: "bytes" } }) },
  extensions: [".sh", ".bash", ".bats", ".ksh", ".zsh", ".command"],
  fileNames: [".bashrc", ".bash_profile", ".bash_aliases", ".profile", ".zshrc", "PKGBUILD"],
  interpreters: ["sh", "bash", "dash", "ash", "ksh", "zsh", "bats"],
  outline: `
    (function_definition name: (_) @name) @definition.function
    (program (variable_assignment name: (variable_name) @name) @definition.variable)
    (program (declaration_command (variable_assignment name: (variable_name) @name)) @definition.variable)`,
  nodes: {
    ...NO_ROLES,
    names: ["command_name", "variable_name"],
    calls: ["command_name"],
  },
  extract: extractBash,
  resolver: bashResolver,
  leads: async () => (await import("./leads.ts")).bashLeads,
};
