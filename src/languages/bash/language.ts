import type { Language } from "../shared/language.ts";
import { extractBash, type SourcedFile } from "./facts.ts";
import { bashResolver } from "./resolver.ts";
import { BASH_NODES } from "./nodes.ts";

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
  nodes: BASH_NODES,
  extract: extractBash,
  resolver: bashResolver,
  leads: async () => (await import("./leads.ts")).bashLeads,
};
