// Calls that do not spell the name of what they call.
import assert from "node:assert/strict";
import { dedent, project } from "../support/graph.ts";

/** The uses of a declaration of the first file are exactly the lines that end in USE. */
async function check(name, kind, files) {
  const [path] = Object.keys(files);
  const found = await project(files).open().names({ asked: [path] }, {}, async (names) => {
    const declaration = (await names.declarationsOf(path)).find((one) => one.name === name && kind.test(one.kind));
    const [{ uses }] = await names.usesOf([{ path, declaration }]);
    return uses.filter(({ role }) => role !== "declaration").map((use) => `${use.path}:${use.line}`);
  });
  const marked = Object.entries(files).flatMap(([path, text]) =>
    dedent(text).split("\n").flatMap((line, at) => line.endsWith("USE") ? `${path}:${at + 1}` : [])
  );
  assert.deepEqual(found.sort(), marked.sort());
}

const CALLABLE = /function|method|constructor|declaration/;

Deno.test("a constructor is called through super, through its own class, and through heirs that have none", async () => {
  await check("__init__", CALLABLE, {
    "base.py": `
      class Base:
          def __init__(self, a): pass
          @classmethod
          def make(cls):
              return cls(1) # USE
      class Other:
          @classmethod
          def make(cls):
              return cls(1)`,
    "kids.py": `
      from base import Base
      class Kid(Base): pass
      class Grandkid(Kid): pass
      class Own(Base):
          def __init__(self):
              super().__init__(1) # USE
      class Box(list[Base]): pass`,
    "app.py": "from kids import *\nGrandkid(1) # USE\nOwn()\nBox()\n",
  });
  await check("constructor", CALLABLE, {
    "base.ts": "export class Base {\n  constructor(a) {}\n}\n",
    "kids.ts": `
      import { Base } from "./base";
      export class Kid extends Base {}
      export class Own extends Base {
        constructor() {
          super(1); // USE
          super.run();
        }
      }
      export class Box extends Array<Base> {}`,
    "app.ts": 'import { Box, Kid, Own } from "./kids";\nnew Kid(1); // USE\nnew Own();\nnew Box();\n',
  });
  await check("initialize", CALLABLE, {
    "lib/cart.rb": "class Cart\n  def initialize(a)\n  end\nend\n",
    "lib/big.rb": "class Big < Cart\n  def initialize(a)\n    super # USE\n  end\n  def sum\n    super\n  end\nend\n",
    "lib/small.rb": "class Small < Cart\nend\n",
    "lib/app.rb": "Small.new(1) # USE\nBig.new(1)\n",
  });
  await check("__construct", CALLABLE, {
    "Cart.php": `
      <?php
      class Cart {
        function __construct($a) {}
        static function make() { return new static(1); } // USE
      }`,
    "Big.php":
      "<?php\nclass Big extends Cart {\n  function __construct() {\n    parent::__construct(1); // USE\n  }\n}\n",
  });
});

Deno.test("heirs that name each other end the search", () =>
  check("__init__", CALLABLE, {
    "base.py": "class Base:\n    def __init__(self, a): pass\n",
    "kids.py": "from base import Base\nclass A(Base, B): pass\nclass B(A): pass\nB(1) # USE\n",
  }));

Deno.test("a constructor is called where its class is only the type of what is made", async () => {
  await check("Cart", CALLABLE, {
    "Cart.java": "class Cart {\n  Cart(int a) {}\n}\n",
    "Big.java": `
      class Big extends Cart {
        Big() {
          super(1); // USE
        }
        Cart first(Cart other) {
          return sizes.map(Cart::new); // USE
        }
      }`,
  });
  await check("Cart", CALLABLE, {
    "Cart.cs": "class Cart {\n  public Cart(int a) {}\n}\n",
    "Big.cs": "class Big : Cart {\n  Big() : base(1) {} // USE\n  Cart other = new(1); // USE\n  Cart none;\n}\n",
  });
  await check("Cart", CALLABLE, {
    "cart.h": "class Cart {\n public:\n  Cart(int a);\n};\n",
    "app.cc": `
      #include "cart.h"
      Cart first(int a) {
        Cart one(1); // USE
        auto two = std::make_unique<Cart>(1); // USE
        std::vector<Cart> none;
      }`,
  });
});

Deno.test("a function is called under a cast, a property, a macro or an alias that stands for it", async () => {
  await check("rateOf", CALLABLE, {
    "rates.ts": "export function rateOf(a) {}\n",
    "api.ts": `
      import { rateOf } from "./rates";
      export const tariff = rateOf as Rate; // USE
      export const api = {
        fee: rateOf, // USE
        tax: other,
      };
      export const short = { rateOf, other }; // USE`,
    "app.ts": `
      import { api, short, tariff } from "./api";
      tariff(1); // USE
      api.fee(1); // USE
      api.tax(1);
      short.rateOf(1); // USE
      short.other(1);`,
  });
  await check("rate_of", CALLABLE, {
    "rates.h": "int rate_of(int a);\n#define tariff rate_of // USE\n",
    "app.c": '#include "rates.h"\nint f(void) {\n  return tariff(1); // USE\n}\n',
  });
  await check("total_of", CALLABLE, {
    "lib/cart.rb": "class Cart\n  def total_of(a)\n  end\n  alias_method :sum_up, :total_of # USE\nend\n",
    "lib/app.rb": "Cart.new.sum_up(1) # USE\n",
  });
});

Deno.test("a Go method is called on a type that embeds its own, unless that type declares one too", () =>
  check("Close", CALLABLE, {
    "a/conn.go": "package a\n\ntype Conn struct{}\n\nfunc (c *Conn) Close() {}\n",
    "go.mod": "module m\n",
    "b/pool.go": 'package b\n\nimport "m/a"\n\ntype Pool struct {\n\t*a.Conn\n}\ntype Own struct {\n\ta.Conn\n}\n',
    "b/own.go": "package b\n\nfunc (o Own) Close() {}\n",
    "c/app.go": 'package c\n\nimport "m/b"\n\nfunc F(p b.Pool, o b.Own) {\n\tp.Close() // USE\n\to.Close()\n}\n',
  }));

Deno.test("a class is constructed under another name that is given to it", async () => {
  await check("__init__", CALLABLE, {
    "cart.py": "class Cart:\n    def __init__(self, a): pass\n",
    "names.py": "from cart import Cart\nBasket = Cart\nKINDS = [Cart]\n",
    "app.py": "from names import Basket, KINDS\nBasket(1) # USE\nisinstance(KINDS, Basket)\n",
  });
  await check("constructor", CALLABLE, {
    "cart.ts": "export class Cart {\n  constructor(a) {}\n}\n",
    "names.ts": 'import { Cart } from "./cart";\nexport const Basket = Cart;\n',
    "app.ts": 'import { Basket } from "./names";\nnew Basket(1); // USE\n',
  });
  await check("Cart", CALLABLE, {
    "cart.h": "namespace shop {\nclass Cart {\n public:\n  Cart(int a);\n};\n}\n",
    "names.h":
      '#include "cart.h"\nusing Basket = shop::Cart;\ntypedef shop::Cart Trolley;\nusing Many = List<shop::Cart>;\n',
    "app.cc": `
      #include "names.h"
      void first(int a) {
        Basket one(1); // USE
        auto two = Trolley(1); // USE
        Many none(1);
      }`,
  });
});

Deno.test("PHP calls a function, a method or a class in any letter case, and reads a constant in its own", async () => {
  const lib = `
    <?php
    function rateOf($a) {}
    class Cart {
      const LIMIT = 1;
      function __construct($a) {}
      function getURL() {}
    }`;
  const using = (...lines) => ({ "lib.php": lib, "app.php": `<?php\nrequire "lib.php";\n${lines.join("\n")}\n` });
  await check("rateOf", CALLABLE, using("RateOf(1); // USE", "echo RATEOF, $rateof;", "$rateof(1);"));
  await check("getURL", CALLABLE, using("$cart = new Cart(1);", "$cart->getUrl(); // USE", "$cart->geturl;"));
  await check("__construct", CALLABLE, using("new cart(1); // USE"));
  await check("LIMIT", /constant/, using("Cart::LIMIT; // USE", "Cart::Limit;", "Cart::limit();"));
});
