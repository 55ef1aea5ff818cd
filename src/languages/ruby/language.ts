import type { Language } from "../shared/language.ts";
import { type RubyFacts, rubyFacts } from "./facts.ts";
import { rubyResolver } from "./resolver.ts";

export const ruby: Language<RubyFacts> = {
  id: "ruby",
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
  extract: (_matches, syntax) => rubyFacts(syntax),
  resolver: rubyResolver,
};
