import assert from "node:assert/strict";
import { checkUses, project } from "../support/graph.ts";

const SHOP = {
  "shop/Cart.kt": `
    package shop
    class Cart(val itemCount: Int, var label: String = "") {
      fun onEach(limit: Int, step: Int = 1, action: () -> Unit) {}
    }
    fun Cart.describe() = label
    infix fun Cart.merge(other: Cart) = other.describe()
    fun total(cart: Cart) = 1`,
  "shop/Money.java": `
    package shop;
    public class Money { public int getCents() { return 1; } }`,
  "app/Main.kt": `
    package app
    import shop.*
    import shop.total as sum
    fun main(money: Money, other: Other) {
      val cart = Cart(itemCount = 1)
      cart.onEach(1) { print(it) }
      cart.describe()
      cart merge cart
      sum(cart)
      print("of $money: \${cart.itemCount}")
      print(money.cents)
      other.onEach(1) { }
      print("total" + other.cents)
    }`,
  "app/Other.kt": `
    package app
    class Other(val cents: Int) { fun onEach(n: Int, f: () -> Unit) {} }
    fun total() = 2
    fun twice() = total() * 2`,
  "app/Old.java": `
    package app;
    import shop.*;
    class Old {
      int count(Cart cart) { return cart.getItemCount(); }
      int sum() { return CartKt.total(new Cart(1, "")); }
    }`,
};

for (
  const [what, path, name, expected] of [
    ["a method with a trailing lambda", "shop/Cart.kt", "onEach", ["app/Main.kt:6"]],
    ["an extension, in its own file too", "shop/Cart.kt", "describe", ["app/Main.kt:7", "shop/Cart.kt:6"]],
    ["an infix function", "shop/Cart.kt", "merge", ["app/Main.kt:8"]],
    ["a top-level function, under an alias and from Java", "shop/Cart.kt", "total", [
      "app/Main.kt:9",
      "app/Old.java:5",
    ]],
    ["a property, as a label and as a getter", "shop/Cart.kt", "itemCount", [
      "app/Main.kt:5",
      "app/Main.kt:10",
      "app/Old.java:4",
    ]],
    ["a primary constructor", "shop/Cart.kt", "Cart.constructor", ["app/Main.kt:5", "app/Old.java:5"]],
    ["a Java getter, as a property", "shop/Money.java", "getCents", ["app/Main.kt:11"]],
  ]
) {
  Deno.test(`Kotlin: the uses of ${what}`, () => checkUses(SHOP, path, name, expected));
}

Deno.test("Kotlin: a string template does not hide a change of layout or of a local name", async () => {
  const index = project({}).open();
  const before = `fun f(a: Int) {\n  run("ls $a") // list\n}\n`;
  const isSame = (after) => index.isSameCode("a.kt", { before, after }, { comments: true, localNames: true });
  assert.equal(await isSame(`fun f(b: Int) {\n  run(\n    "ls $b",\n  )\n}\n`), true);
  assert.equal(await isSame(`fun f(a: Int) {\n  run("ls \\$a")\n}\n`), false);
});

Deno.test("Kotlin: a platform's member is used by common code, and not on a namesake's type", () => {
  const declared = (word) =>
    `package io\n${word} class Path : Comparable<Path> {\n  ${word} fun resolve(a: Int): Int\n}\n`;
  const files = {
    "src/commonMain/kotlin/Path.kt": declared("expect"),
    "src/jvmMain/kotlin/Path.kt": declared("actual"),
    "src/commonMain/kotlin/Walk.kt": "package io\nfun walk(from: Path) = from.resolve(1)\n",
    "other/Path.kt": "package other\nclass Path : Tree<Path>\nfun walk(from: Path) = from.resolve(1)\n",
  };
  return checkUses(files, "src/jvmMain/kotlin/Path.kt", "resolve", ["src/commonMain/kotlin/Walk.kt:2"]);
});

Deno.test("Kotlin: an `actual` is a use of its `expect`, and a plain namesake is not", async () => {
  const index = project({
    "src/commonMain/kotlin/Clock.kt": "package io\nexpect fun now(zone: Int): Long\n",
    "src/jvmMain/kotlin/Clock.kt": "package io\nactual fun now(zone: Int) = 1L\n",
    "src/jvmMain/kotlin/Watch.kt": "package io\nclass Watch {\n  fun now() = 2L\n}\n",
  }).open();
  const path = "src/commonMain/kotlin/Clock.kt";
  const [{ uses }] = await index.names({}, {}, async (names) => {
    const [declaration] = await names.declarationsOf(path);
    return await names.usesOf([{ path, declaration }]);
  });
  assert.deepEqual(uses.map((use) => `${use.path}:${use.line}`), ["src/jvmMain/kotlin/Clock.kt:2"]);
});

Deno.test("Kotlin: an extension in a companion object is used where it is imported, and not by a namesake", () =>
  checkUses(
    {
      "Path.kt": "package io\nclass Path {\n  companion object {\n    fun String.toPath() = Path()\n  }\n}\n",
      "Imported.kt": 'package app\nimport io.Path.Companion.toPath\nval home = "/".toPath()\n',
      "Library.kt": "package app\nfun convert(file: File): io.Path = file.toPath()\n",
    },
    "Path.kt",
    "toPath",
    ["Imported.kt:3"],
  ));
