import type { Language } from "../shared/language.ts";
import { extractRuby, type RubyFacts } from "./facts.ts";
import { rubyResolver } from "./resolver.ts";
import { RUBY_NODES } from "./nodes.ts";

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
  nodes: RUBY_NODES,
  extract: extractRuby,
  resolver: rubyResolver,
  leads: async () => (await import("./leads.ts")).rubyLeads,
};
