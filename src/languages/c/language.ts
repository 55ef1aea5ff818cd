import { NO_ROLES } from "../shared/node_roles.ts";
import { type Directives, directivesOf } from "./facts.ts";
import { C_OUTLINE, CPP_OUTLINE } from "./outline.ts";
import { includeResolver } from "./resolver.ts";
import type { Language } from "../shared/language.ts";

/** The grammars take `class API Name {` for a function that returns a `class API`. */
const EXPORT_MACRO = /(?<=\b(?:class|struct) )[A-Z][A-Z\d_]{2,60}(?= \w{1,80}(?: final)?\s{0,20}(?:\{|:(?!:)))/g;

export const c: Language<Directives> = {
  id: "c",
  grammar: { name: "c", wasm: () => import("tree-sitter-c/tree-sitter-c.wasm", { with: { type: "bytes" } }) },
  extensions: [".c"],
  outline: C_OUTLINE,
  nodes: {
    ...NO_ROLES,
    names: ["identifier", "type_identifier", "field_identifier", "namespace_identifier"],
    imports: ["preproc_include", "using_declaration"],
    arguments: ["argument_list"],
    parameters: ["parameter_list", "preproc_params"],
    lambdas: ["lambda_expression"],
    members: { field_declaration: "field", enumerator: "constant" },
    variables: ["declaration", "parameter_declaration", "optional_parameter_declaration", "for_range_loop"],
    keys: ["field_designator"],
    self: ["this"],
    hasImplicitSelf: true,
  },
  extract: ({ text }) => directivesOf(text),
  extractFromText: directivesOf,
  resolver: includeResolver,
  leads: async () => (await import("./leads.ts")).cLeads,
  declaresInHeaders: true,
};

/** A `.h` file may be either language, and the C++ grammar reads both. */
export const cpp: Language<Directives> = {
  ...c,
  id: "cpp",
  grammar: { name: "cpp", wasm: () => import("tree-sitter-cpp/tree-sitter-cpp.wasm", { with: { type: "bytes" } }) },
  family: "c",
  extensions: ".h .cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .inl .ipp .tcc .tpp .txx .cppm .ixx .cu .cuh .ino".split(" "),
  prepare: (text) => text.replace(EXPORT_MACRO, (macro) => " ".repeat(macro.length)),
  outline: CPP_OUTLINE,
  decorators: ["template_parameter_list"],
  leads: async () => (await import("./leads.ts")).cppLeads,
};
