import assert from "node:assert/strict";
import { checkGraph, checkOutline, checkUses, parsedBy } from "../support/graph.ts";

Deno.test("java: imports of each kind, and the order in which they hide each other", () =>
  checkGraph({
    "app/Main.java": `
      package app;
      import lib.Single; import java.util.List; import lib.Gone; import org.other.Thing;
      import wild.*;
      import static lib.Util.max; import static lib.Holder.*;
      /** {@link Documented} */
      class Main { Single a; List<Wild> b; Sibling c; Held d; far.Away e; String s = "Documented"; }`,
    "app/Single.java": "package app; class Single {}",
    "app/List.java": "package app; class List {}",
    "app/Sibling.java": "package app; class Sibling {}",
    "app/Documented.java": "package app; class Documented {}",
    "lib/Single.java": "package lib; public class Single {}",
    "lib/Util.java": "package lib; public class Util { public static void max() {} }",
    "lib/Holder.java": "package lib; public class Holder { public static class Held {} }",
    "wild/Wild.java": "package wild; public class Wild {}",
    "wild/Sibling.java": "package wild; public class Sibling {}",
    "far/Away.java": "package far; public class Away {}",
  }, [
    ...["lib/Single", "lib/Util", "lib/Holder", "wild/Wild", "app/Sibling", "far/Away"]
      .map((type) => `app/Main.java -> ${type}.java`),
    "app/Main.java -> unresolved lib.Gone",
  ]));

Deno.test("java: every place where a type is written", () => {
  const types = ["Marker", "Base", "Face", "Oops", "Calls", "Fields", "Refs", "Literal", "Cast", "Bound", "Permitted"];
  return checkGraph({
    "Main.java": `
      @Marker sealed class Main<T extends Bound> extends Base implements Face permits Permitted {
        void run(Object o) throws Oops { Calls.go(Fields.ONE, Refs::new, Literal.class, (Cast) o); }
      }`,
    ...Object.fromEntries(types.map((type) => [`${type}.java`, `class ${type} {}`])),
  }, types.map((type) => `Main.java -> ${type}.java`));
});

Deno.test("java: nested, local and inherited types, type parameters and variables hide the package's types", () =>
  checkGraph({
    "p/Main.java": `
      package p;
      class Main<T> extends Middle {
        class Nested {}
        int[] Field;
        T a; Nested b; Entry c; Secret d;
        void run(String Param) { class Local {} new Local(); Param.trim(); Field.clone(); this.new Inner(); }
      }`,
    "p/Anonymous.java": "package p; class Anonymous { Object o = new Middle() { Entry e; }; }",
    "p/Middle.java": "package p; class Middle implements Top { private class Secret {} class Inner {} }",
    "p/Top.java": "package p; interface Top { class Entry {} }",
    ...Object.fromEntries(
      ["T", "Nested", "Entry", "Secret", "Local", "Param", "Field", "Inner"]
        .map((type) => [`p/${type}.java`, `package p; class ${type} {}`]),
    ),
  }, [
    "p/Main.java -> p/Middle.java",
    "p/Main.java -> p/Top.java",
    "p/Main.java -> p/Secret.java",
    "p/Anonymous.java -> p/Middle.java",
    "p/Anonymous.java -> p/Top.java",
    "p/Middle.java -> p/Top.java",
  ]));

Deno.test("java: a package spans source roots, and a type need not be in the file of its name", () =>
  checkGraph({
    "src/test/java/p/CartTest.java": "package p; class CartTest { Helper h; Stray s; Other o; }",
    "src/main/java/p/Cart.java": "package p; public class Cart {} class Helper {}",
    "src/main/java/misplaced/Stray.java": "package p; class Stray {}",
    "src/main/java/p/Other.java": "package q; class Other {}",
  }, [
    "src/test/java/p/CartTest.java -> src/main/java/p/Cart.java",
    "src/test/java/p/CartTest.java -> src/main/java/misplaced/Stray.java",
  ]));

Deno.test("java: of duplicates the nearest wins, and a tie is unresolved", () =>
  checkGraph({
    "a/test/p/User.java": "package p; class User { Twin t; }",
    "a/main/p/Twin.java": "package p; class Twin {}",
    "b/main/p/Twin.java": "package p; class Twin {}",
    "c/main/p/Torn.java": "package p; class Torn { Twin t; }",
  }, ["a/test/p/User.java -> a/main/p/Twin.java", "c/main/p/Torn.java -> unresolved Twin"]));

Deno.test("java: cyclic inheritance ends, and a syntax error costs no import", () =>
  checkGraph({
    "p/A.java": "package p; class A extends B { Unknown u; }",
    "p/B.java": "package p; public class B extends A { Unknown u; }",
    "q/Broken.java": "package q; import p.B; class Broken { void f( { if",
  }, ["p/A.java -> p/B.java", "p/B.java -> p/A.java", "q/Broken.java -> p/B.java"]));

Deno.test("java: one file needs only the files that it names", async () => {
  const files = {
    "p/A.java": "package p; import q.*; class A { B b; }",
    "p/Unused.java": "package p; class Unused {}",
    "q/B.java": "package q; public class B { C c; }",
    "q/C.java": "package q; public class C {}",
  };
  assert.deepEqual(await parsedBy(files, ["p/A.java"]), ["p/A.java", "q/B.java"]);
});

Deno.test("java: a method's uses include calls from a distant heir", () =>
  checkUses(
    {
      "Top.java": "class Top { void save() {} }",
      "Middle.java": "class Middle extends Top {}",
      "Heir.java": "class Heir extends Middle {\n  // save\n  void f() { save(); }\n}",
      "Stranger.java": "class Stranger { void save() { save(); } }",
    },
    "Top.java",
    "save",
    ["Heir.java:3"],
  ));

Deno.test("java: outline", () =>
  checkOutline(
    "A.java",
    `
      @Deprecated
      class A {
        int size;
        A() {}
        @Override
        public void run() {}
        record Pair(int a) {}
        enum Kind { ONE }
      }`,
    ["class A 1-9", "field size 3-3", "constructor A 4-4", "method run 5-6", "record Pair 7-7", "enum Kind 8-8"],
  ));
