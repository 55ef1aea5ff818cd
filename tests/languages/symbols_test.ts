import assert from "node:assert/strict";
import * as fc from "fast-check";
import { checkUses, project } from "../support/graph.ts";

const CALLERS = {
  go: ["a.go", "package p", "b.go", "package p\nvar _ = gone()"],
  java: ["A.java", "class A {}", "B.java", "class B {\n  int i = A.gone(); }"],
  csharp: ["A.cs", "class A {}", "B.cs", "class B {\n  int i = A.gone(); }"],
  php: ["a.php", "<?php", "b.php", "<?php\ngone();"],
  rust: ["a.rs", "", "lib.rs", "mod a;\nfn f() { a::gone(); }"],
};

for (const [language, [home, text, caller, code]] of Object.entries(CALLERS)) {
  Deno.test(`${language}: the callers of a function that was removed are still found`, () =>
    checkUses({ [home]: text, [caller]: code }, home, "gone", [`${caller}:2`]));
}

const WORDS = {
  go: 'package import func type struct interface var const for range switch case map := A b . , * "m"',
  java: "package import static class enum record interface extends new instanceof this -> :: @ A b . , * < >",
  cs: "namespace using global static class record partial delegate new is this => :: nameof A b . , = : < > \n#if",
  php: "namespace use function const class new as instanceof require dirname define __DIR__ :: \\ A $b . , = 'c'",
  rs: 'mod use pub crate self super extern fn impl enum as macro_rules path include :: ! # A b , * = "a.rs"',
};

for (const [extension, words] of Object.entries(WORDS)) {
  Deno.test(`.${extension}: scrambled code is analysed without a failure`, async () => {
    const word = fc.constantFrom(...words.split(" "), ..."(){}[];\n");
    const texts = await fc.sample(fc.array(word, { maxLength: 60, size: "max" }), { seed: 1, numRuns: 60 });
    const opening = extension === "php" ? "<?php" : "//\n";
    const files = Array.from(texts, (text, i) => [`f${i}.${extension}`, [opening, ...text].join(" ")]);
    const graph = await project(Object.fromEntries(files)).open().graph();
    assert.deepEqual(graph.unanalysed, []);
    assert.equal(Object.keys(graph.edges).length, files.length);
  });
}
