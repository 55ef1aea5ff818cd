import type { Language } from "../shared/language.ts";
import { type Loaded, loadedBy } from "./facts.ts";
import { PowerShellResolver } from "./resolver.ts";

export const powershell: Language<Loaded[]> = {
  id: "powershell",
  extensions: [".ps1", ".psm1", ".psd1"],
  interpreters: ["pwsh", "powershell"],
  outline: `
    (function_statement (function_name) @name) @definition.function
    (class_statement . (simple_name) @name) @definition.class
    (class_method_definition (simple_name) @name) @definition.method
    (enum_statement . (simple_name) @name) @definition.enum`,
  extract: (_matches, syntax) => loadedBy(syntax),
  resolver: (project) => new PowerShellResolver(project),
  ignoresCase: true,
};
