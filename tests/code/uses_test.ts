import assert from "node:assert/strict";
import { checkUses, importersOf, project, usesOf } from "../support/graph.ts";

const PRICE = `export function total() {}\nexport function other() {}`;

Deno.test("uses follow renamed and namespace imports, and pass over look-alikes", () =>
  checkUses(
    {
      "price.ts": `${PRICE}\nexport const twice = () => total() * 2;\ncart.total();`,
      "renamed.ts": `
      import { total as sum } from "./price";
      sum();
      total();`,
      "namespace.ts": `
      import * as price from "./price";
      price.total();
      cart.total();
      const { total } = price;`,
      "shadowed.ts": `
      import { total } from "./price";
      // total()
      const text = "total", key = { total: 1 };
      function a(total: number) { return total; }
      function b() { const { total } = cart; return total; }
      const passed = [...total, { total }];`,
      "unrelated.ts": `import { other } from "./price";\nfunction total() {}\ntotal();`,
    },
    "price.ts",
    "total",
    ["namespace.ts:2", "namespace.ts:4", "price.ts:3", "renamed.ts:2", "shadowed.ts:6"],
  ));

Deno.test("uses pass through barrels, even ones that export each other", () =>
  checkUses(
    {
      "price.ts": PRICE,
      "all.ts": `export * from "./price";\nexport * from "./index";`,
      "index.ts": `export { total as sum } from "./all";\nexport * as money from "./all";`,
      "two_steps.ts": `import { sum } from "./index";\nexport { sum as add };`,
      "a.ts": `import { add } from "./two_steps";\n\nadd();`,
      "b.tsx": `import { money } from "./index";\n<money.total>\n</money.total>;`,
      "c.ts": `import { other } from "./all";\nother();`,
    },
    "price.ts",
    "total",
    ["a.ts:3", "b.tsx:2", "index.ts:1", "two_steps.ts:1"],
  ));

Deno.test("a default export is used under any name", () =>
  checkUses(
    {
      "price.ts": `export default function total() {}`,
      "index.ts": `export { default as sum } from "./price";`,
      "a.ts": `import anything from "./price";\nanything();`,
      "b.ts": `import { sum } from "./index";\nsum();`,
      "c.ts": `const { default: f } = await import("./price");\nf();`,
    },
    "price.ts",
    "total",
    ["a.ts:2", "b.ts:2", "c.ts:2", "index.ts:1"],
  ));

Deno.test("uses follow CommonJS", async () => {
  const files = {
    "price.js": `function total() {}\nmodule.exports = { total, sum: total };`,
    "single.js": `module.exports = function round() {};`,
    "index.js": `module.exports = { ...require("./price"), round: require("./single") };`,
    "a.js": `const { sum: add } = require("./price");\nadd();`,
    "b.js": `const price = require("./index");\nprice.total();\nprice.round();`,
    "c.js": `function lazy() {\n  const t = require("./price").total;\n  return t();\n}`,
    "d.js": `require("./price").total();\nconst r = require("./single");\nr();`,
    "e.mjs": `import price from "./price.js";\nprice.total();`,
  };
  await checkUses(files, "price.js", "total", ["a.js:2", "b.js:2", "c.js:3", "d.js:1", "e.mjs:2"]);
  await checkUses(files, "single.js", "round", ["b.js:3", "d.js:3"]);
});

Deno.test("methods are found by name in dependents, and a constructor through its class", async () => {
  const files = {
    "cart.ts": `export class Cart {\n  constructor() {}\n  checkout() {}\n  buy() { this.checkout(); }\n}`,
    "shared.ts": `import { Cart } from "./cart";\nexport const cart = new Cart();`,
    "page.ts": `import { cart } from "./shared";\ncart\n  .checkout();\ncheckout();`,
    "stranger.ts": `git.checkout();`,
  };
  await checkUses(files, "cart.ts", "Cart.checkout", ["cart.ts:4", "page.ts:3"]);
  await checkUses(files, "cart.ts", "constructor", ["shared.ts:2"]);
});

Deno.test("a name that was removed, or whose file was, still has its uses", async () => {
  const user = `import { total } from "./price";\ntotal();`;
  await checkUses({ "price.ts": "export {};", "a.ts": user }, "price.ts", "total", ["a.ts:2"]);
  const index = project({ "a.ts": user }).open();
  const deleted = new Map([["price.ts", PRICE]]);
  assert.deepEqual(await usesOf(index, "price.ts", "total", deleted), ["a.ts:2"]);
  assert.deepEqual(await importersOf(index, "price.ts", deleted), [{ path: "a.ts", line: 1 }]);
  assert.deepEqual((await index.graph()).unresolved, [{ path: "a.ts", specifier: "./price", line: 1 }]);
});

Deno.test("classes that share a name and extend each other are told apart, and the search ends", () =>
  checkUses(
    {
      "base.py": "class Command:\n  def run(self): pass",
      "fetch.py": "import view\nclass Command(view.Command):\n  def go(self): self.run()",
      "view.py": "import fetch\nclass Command(fetch.Command):\n  def go(self): self.run()",
      "main.py": "from base import Command\nCommand().run()",
    },
    "base.py",
    "run",
    ["main.py:2"],
  ));

Deno.test("a value has the type of what gave it, and not of the values on the way there", () =>
  checkUses(
    {
      "cache.go": "package p\ntype session struct{}\nfunc (s *session) save() {}\nfunc (c *cache) begin() *session {}",
      "run.go":
        "package p\ntype Runner struct{}\nfunc (r *Runner) run() {\n  session := r.cache.begin(r.Model)\n  session.save()\n  r.save()\n}",
    },
    "cache.go",
    "save",
    ["run.go:5"],
  ));
