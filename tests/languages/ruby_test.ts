import { checkGraph, checkOutline, checkUses } from "../support/graph.ts";

Deno.test("ruby: a commented-out require is no edge, and a missing file is reported", () =>
  checkGraph({
    "shop/cart.rb": `
      require_relative "price"
      require_relative "coupon"
      # require_relative "tax"
      puts 'require_relative "tax"'
      loader.load "shop/tax.rb"`,
    "shop/price.rb": "class Price; end",
    "shop/tax.rb": "class Tax; end",
  }, ["shop/cart.rb -> shop/price.rb", "shop/cart.rb -> unresolved coupon"]));

Deno.test("ruby: require and autoload search the load path, not the file's own folder", () =>
  checkGraph({
    "lib/shop.rb": `require "shop/cart"\nrequire "shop/gone"\nmodule Shop\n  autoload :Tax, "shop/tax"\nend`,
    "lib/shop/cart.rb": `require "json"\nrequire "rack/utils"\nrequire "money"`,
    "lib/shop/json.rb": "",
    "lib/shop/tax.rb": "",
    "spec/cart_spec.rb": `require "spec_helper"`,
    "spec/spec_helper.rb": "",
    "exe/shop": `#!/usr/bin/env ruby\nrequire "shop"`,
    "gems/money/money.gemspec": `Gem::Specification.new { |s| s.require_paths = ["src"] }`,
    "gems/money/src/money.rb": "",
  }, [
    "lib/shop.rb -> lib/shop/cart.rb",
    "lib/shop.rb -> lib/shop/tax.rb",
    "lib/shop.rb -> unresolved shop/gone",
    "lib/shop/cart.rb -> gems/money/src/money.rb",
    "spec/cart_spec.rb -> spec/spec_helper.rb",
    "exe/shop -> lib/shop.rb",
  ]));

Deno.test("ruby: computed paths, $LOAD_PATH and globs", () =>
  checkGraph(
    {
      "bin/run.rb": `
      ROOT = File.expand_path("../..", __FILE__)
      $LOAD_PATH.unshift File.join(ROOT, "extra")
      $: << "#{__dir__}/more"
      require "a"
      require "b"
      require File.dirname(__FILE__) + "/c"
      load "#{ROOT}/tasks/db.rake"
      Dir[File.join(ROOT, "plugins", "*.rb")].sort.each { |file| require file }
      Dir["#{ROOT}/data/*.rb"].each { |file| puts file }
      require "#{__dir__}/#{name}"`,
      "extra/a.rb": "",
      "bin/more/b.rb": "",
      "bin/c.rb": "",
      "tasks/db.rake": "",
      "plugins/p.rb": "",
      "plugins/deep/q.rb": "",
      "data/d.rb": "",
    },
    ["extra/a.rb", "bin/more/b.rb", "bin/c.rb", "tasks/db.rake", "plugins/p.rb", "unresolved #{__dir__}/#{name}"].map((
      to,
    ) => `bin/run.rb -> ${to}`),
  ));

Deno.test("ruby: a constant leads to the file of its name that defines it, by lexical scope", () =>
  checkGraph({
    "app/models/line_item.rb": "class LineItem\n  MAX = 9\nend",
    "app/models/user.rb": "class User; end",
    "app/models/admin/user.rb": "module Admin\n  class User; end\nend",
    "app/models/report.rb": "class Other; end",
    "lib/ext/string.rb": "class String; end",
    "app/jobs/audit.rb": "module Admin\n  class Audit\n    def run = [User, LineItem::MAX, Report, String]\n  end\nend",
    "app/jobs/mail.rb": "module Admin\n  ::User.first # LineItem\nend",
  }, [
    "app/jobs/audit.rb -> app/models/admin/user.rb",
    "app/jobs/audit.rb -> app/models/line_item.rb",
    "app/jobs/mail.rb -> app/models/user.rb",
  ]));

Deno.test("ruby: a file that does not parse still gives its requires", () =>
  checkGraph({ "a.rb": `def broken(\n  x = [1, {\nrequire_relative "b"\n`, "b.rb": "" }, ["a.rb -> b.rb"]));

Deno.test("ruby: outline", () =>
  checkOutline(
    "a.rb",
    `
    module Shop
      class Web::Cart < Base
        MAX = 3
        def self.build; end
        def empty?
        end
      end
    end
    it "adds up" do
    end`,
    [
      "module Shop 1-8",
      "class Cart 2-7",
      "constant MAX 3-3",
      "method build 4-4",
      "method empty? 5-6",
      "test adds up 9-10",
    ],
  ));

Deno.test("ruby: uses of a method, through a chain of requires and through a constant", () =>
  checkUses(
    {
      "cart.rb": "class Cart\n  def paid?; end\nend",
      "all.rb": `require_relative "cart"`,
      "a.rb": `require_relative "all"\ncart.paid?\n# cart.paid?`,
      "b.rb": "Cart.new.paid?",
      "c.rb": "invoice.paid?",
    },
    "cart.rb",
    "Cart#paid?",
    ["a.rb:2", "b.rb:1"],
  ));

Deno.test("ruby: a require beside a long chain of calls", () =>
  checkGraph({ "a.rb": `list${"\n  .push(1)".repeat(5000)}\nrequire_relative "b"`, "b.rb": "" }, ["a.rb -> b.rb"]));
