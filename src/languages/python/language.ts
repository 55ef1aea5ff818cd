import type { Language } from "../shared/language.ts";
import { endOfPythonImports, extractPython, type PythonImport } from "./facts.ts";
import { countIndentationErrors } from "./indentation.ts";
import { pythonResolver } from "./resolver.ts";

export const python: Language<PythonImport[]> = {
  id: "python",
  grammar: {
    name: "python",
    wasm: () => import("tree-sitter-python/tree-sitter-python.wasm", { with: { type: "bytes" } }),
  },
  extensions: [".py", ".pyi", ".pyw", ".wsgi"],
  fileNames: ["SConstruct", "SConscript"],
  interpreters: ["python", "pypy", "uv"],
  outline: `
    (class_definition body: (block (function_definition name: (_) @name) @definition.method))
    (class_definition body: (block (decorated_definition (function_definition name: (_) @name)) @definition.method))
    (function_definition name: (_) @name) @definition.function
    (decorated_definition (function_definition name: (_) @name)) @definition.function
    (class_definition name: (_) @name) @definition.class
    (decorated_definition (class_definition name: (_) @name)) @definition.class
    (type_alias_statement left: (type (identifier) @name)) @definition.type
    (module (expression_statement (assignment left: (identifier) @name)) @definition.variable)`,
  nodes: {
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
  },
  countForgivenErrors: countIndentationErrors,
  extract: extractPython,
  extractsUpTo: endOfPythonImports,
  resolver: pythonResolver,
  leads: async () => (await import("./leads.ts")).pythonLeads,
};
