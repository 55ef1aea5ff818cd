import assert from "node:assert/strict";
import { respellKotlin } from "../../src/languages/kotlin/prepare.ts";
import { checkLeads, slashes } from "../leads/check_leads.ts";
import { checkGraph, checkOutline } from "../support/graph.ts";

const AWKWARD = `
  package shop
  @Deprecated(
    message = "a ) in a string",
  )
  @Target(CLASS)
  annotation class Marker
  class Cart
  // A comment between a class and its constructor.
  internal constructor(
    val size: Int,
  ) {
    constructor() : this(0)
    init { check(size > 0) }
    val total
      @JvmName("total") get() = size
    fun add() {
      val local = 1
    }
    companion object {
      fun empty() = Cart()
    }
  }
  @JvmName("sum")
  fun <T> List<T>.total() = 1
  @Serializable
  data object Empty
  enum class State { OPEN, SHUT }
  interface Priced
  typealias Carts = List<Cart>
  const val LIMIT = 3
  @Preview
  @Composable
  private fun Sample() {
    Theme { Empty }
  }
  val price = $$"$5"`;

Deno.test("Kotlin: the outline, with forms that the grammar misreads", async () => {
  assert.equal(respellKotlin(AWKWARD).trimEnd().split("\n").length, AWKWARD.split("\n").length);
  await checkOutline("Cart.kt", AWKWARD, [
    "class Marker 2-6",
    "class Cart 7-22",
    "constructor constructor 12-12",
    "constructor init 13-13",
    "property total 14-15",
    "method add 16-18",
    "method empty 20-20",
    "function total 23-24",
    "class Empty 25-26",
    "enum State 27-27",
    "interface Priced 28-28",
    "type Carts 29-29",
    "variable LIMIT 30-30",
    "function Sample 31-35",
    "variable price 36-36",
  ]);
});

Deno.test("Kotlin: a file that ends in an annotation is still read", () =>
  checkOutline("Cut.kt", "fun whole() = 1\nval cut: Int\n  @Half", ["function whole 1-1", "variable cut 2-2"]));

Deno.test("Kotlin: types, functions, properties and extensions, wherever their files lie", () =>
  checkGraph({
    "lib/Model.kt": "package shop\nopen class Cart {\n  fun clear() {}\n}\n",
    "lib/Prices.kt":
      "package shop\nfun total(n: Int) = n\nval RATE = 2\nprivate fun hidden() = 1\nprivate fun total() = 0\n",
    "lib/Text.kt": "package shop\nfun <T : Any> List<T>.joined() = 1\ninfix fun Int.per(n: Int) = n\n",
    "lib/Other.kt": "package other\nfun total(n: Int) = n\nclass Cart\n",
    "Same.kt": "package shop\nfun a() = total(1)\n",
    "Template.kt": 'package shop\nfun b() = "at $RATE"\n',
    "Extension.kt": "package shop\nfun c(list: List<Int>) = list.reversed().joined()\n",
    "Infix.kt": "package shop\nfun d() = 1 per 2\n",
    "Reference.kt": "package shop\nval e = ::total\n",
    "Heir.kt": "package shop\nopen class Heir : Cart()\n",
    "Grandchild.kt": "package shop\nclass Grandchild : Heir() {\n  fun f() = clear()\n}\n",
    "Imported.kt": "package shop\nimport other.total\nimport other.Cart as Basket\nfun g() = total(1)\n",
    "Wildcard.kt": "package app\nimport shop.*\nfun h() = Cart()\n",
    "Qualified.kt": "package app\nfun i() = shop.total(1)\n",
    "Missing.kt": "package app\nimport shop.gone\nimport kotlin.math.max\n",
    "run.main.kts": "import shop.total\nfun scripted() = total(1)\n",
    "NearMisses.kt": `
      package shop
      // total(1)
      fun j(RATE: Int, x: Any) {
        fun total(n: Int) = n
        print("Cart \\$RATE" + RATE + total(1) + hidden() + x.total(2))
        k(Cart = 1)
        scripted()
      }`,
    "Elsewhere.kt": "package app\nfun l(list: List<Int>) = total(list.joined())\n",
  }, [
    "Same.kt -> lib/Prices.kt",
    "Template.kt -> lib/Prices.kt",
    "Extension.kt -> lib/Text.kt",
    "Infix.kt -> lib/Text.kt",
    "Reference.kt -> lib/Prices.kt",
    "Heir.kt -> lib/Model.kt",
    "Grandchild.kt -> Heir.kt",
    "Grandchild.kt -> lib/Model.kt",
    "Imported.kt -> lib/Other.kt",
    "Wildcard.kt -> lib/Model.kt",
    "Qualified.kt -> lib/Prices.kt",
    "Missing.kt -> unresolved shop.gone",
    "run.main.kts -> lib/Prices.kt",
  ]));

Deno.test("Kotlin and Java use each other's classes, and Java the classes of Kotlin's files", () =>
  checkGraph({
    "java/shop/Money.java": "package shop;\npublic class Money { public static Money zero() { return null; } }",
    "java/other/Money.java": "package other;\npublic class Money {}",
    "kotlin/Cart.kt": "package shop\nclass Cart {\n  val sum = Money.zero()\n}\n",
    "kotlin/App.kt": "package app\nimport other.Money\nval cash = Money()\n",
    "kotlin/prices.kt": "package shop\nfun total() = 1\n",
    "kotlin/Read.kt": '@file:JvmMultifileClass\n@file:JvmName("Io")\npackage shop\nfun read() = 1\n',
    "kotlin/Write.kt": '@file:JvmMultifileClass\n@file:JvmName("Io")\npackage shop\nfun write() = 1\n',
    "java/app/UsesClass.java": "package app;\nimport shop.Cart;\nclass UsesClass { Cart cart; }",
    "java/shop/UsesFile.java": "package shop;\nclass UsesFile { int n = PricesKt.total(); }",
    "java/shop/UsesNamed.java": "package shop;\nclass UsesNamed { int n = Io.write(); }",
    "java/app/UsesStatic.java": "package app;\nimport static shop.Io.read;\nclass UsesStatic { int n = read(); }",
    "java/shop/NearMiss.java": "package shop;\nclass NearMiss { int n = total() + ReadKt.read(); }",
  }, [
    "kotlin/Cart.kt -> java/shop/Money.java",
    "kotlin/App.kt -> java/other/Money.java",
    "java/app/UsesClass.java -> kotlin/Cart.kt",
    "java/shop/UsesFile.java -> kotlin/prices.kt",
    "java/shop/UsesNamed.java -> kotlin/Write.kt",
    "java/app/UsesStatic.java -> kotlin/Read.kt",
  ]));

Deno.test("Kotlin: common code depends on every platform's declaration, and a platform only on its own", () => {
  const declared = (word) => `package io\n${word} class Lock\n${word} fun now(): Long\n`;
  const [common, jvm, js] = ["commonMain", "jvmMain", "jsMain"].map((set) => `src/${set}/kotlin/Platform.kt`);
  return checkGraph({
    [common]: declared("expect"),
    [jvm]: declared("actual"),
    [js]: declared("actual"),
    "src/commonMain/kotlin/Clock.kt": "package io\nval start = now()\n",
    "src/jvmTest/kotlin/LockTest.kt": "package io\nval lock = Lock()\n",
    "src/jvmTest/java/io/Old.java": "package io;\nclass Old { Lock lock; }",
  }, [
    `${jvm} -> ${common}`,
    `${js} -> ${common}`,
    ...[common, jvm, js].map((target) => `src/commonMain/kotlin/Clock.kt -> ${target}`),
    ...[common, jvm].map((target) => `src/jvmTest/kotlin/LockTest.kt -> ${target}`),
    ...[common, jvm].map((target) => `src/jvmTest/java/io/Old.java -> ${target}`),
  ]);
});

Deno.test("leads in Kotlin", () =>
  checkLeads(
    "A.kt",
    slashes,
    `
    fun f(name: String) {
      Runtime.getRuntime().exec("ls $name")               <= shell-command
      ProcessBuilder("ls", "-l")
      Class.forName(name)                                 <= dynamic-code
      db.rawQuery("SELECT a FROM \${name}", null)         <= sql-string
      val table = "t"
      db.execSQL("DELETE FROM $table")
      val page = """<b>$name</b>"""                       <= html-string
      val price = "<b>\\$name</b>"
      File(root, name)                                    <= file-path
      call.respondRedirect(name)                          <= redirect
      Regex("""^(\\w+\\s?)*$""")                          <= exponential-regex
      name.split("(a+)+b")
      ObjectInputStream(input)                            <= unsafe-deserialization
      Random.nextInt()                                    <= weak-random
      SecureRandom()
      MessageDigest.getInstance("MD5")                    <= weak-crypto
      MessageDigest.getInstance("SHA-256")
      builder.hostnameVerifier { _, _ -> true }           <= certificate-check-off
      try { save() } catch (e: IOException) {}            <= swallowed-error
      try { save() } catch (e: IOException) { log(e) }
    }`,
  ));
