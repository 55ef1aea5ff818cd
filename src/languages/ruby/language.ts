import type { Language } from "../shared/language.ts";
import { NO_ROLES } from "../shared/node_roles.ts";
import { extractRuby, type RubyFacts } from "./facts.ts";
import { rubyResolver } from "./resolver.ts";

export const ruby: Language<RubyFacts> = {
  id: "ruby",
  grammar: { name: "ruby", wasm: () => import("tree-sitter-ruby/tree-sitter-ruby.wasm", { with: { type: "bytes" } }) },
  extensions: [".rb", ".rake", ".gemspec", ".ru", ".rbw", ".thor", ".jbuilder", ".podspec"],
  fileNames: ["Rakefile", "Gemfile", "Guardfile", "Capfile", "Vagrantfile", "Podfile", "Fastfile", "Thorfile"],
  interpreters: ["ruby", "jruby"],
  outline: `
    (method name: (_) @name) @definition.method
    (singleton_method name: (_) @name) @definition.method
    (class name: [(constant) @name (scope_resolution name: (_) @name)]) @definition.class
    (module name: [(constant) @name (scope_resolution name: (_) @name)]) @definition.module
    (assignment left: (constant) @name) @definition.constant
    (call method: (identifier) @_test arguments: (argument_list . (_) @name) block: (_)
      (#any-of? @_test "describe" "context" "it" "test")) @definition.test`,
  nodes: {
    ...NO_ROLES,
    names: ["identifier", "constant", "instance_variable", "simple_symbol", "hash_key_symbol"],
    calls: ["call"],
    arguments: ["argument_list"],
    parameters: ["method_parameters"],
    variables: [
      "assignment",
      "operator_assignment",
      "method_parameters",
      "block_parameters",
      "optional_parameter",
      "keyword_parameter",
    ],
    keys: ["pair"],
    self: ["self"],
    hasImplicitSelf: true,
  },
  extract: extractRuby,
  resolver: rubyResolver,
  leads: async () => (await import("./leads.ts")).rubyLeads,
};
