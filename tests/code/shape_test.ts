import assert from "node:assert/strict";
import { project } from "../support/graph.ts";

const LAYOUT = [
  ["a.js", `const a = f("x", [1, 2]);`, `const a = f(\n  'x',\n  [1, 2,],\n)\n`],
  ["a.js", `g(x => (x + 1), "it's");`, `g((x) => x + 1, 'it\\'s')`],
  ["a.ts", `g(x => x); interface A { a: 1, b: 2 }`, `g((x) => x)\ninterface A {\n  a: 1;\n  b: 2;\n}`],
  ["a.ts", `type A = B | C | D;`, `type A =\n  | B\n  | C\n  | D;`],
  ["a.tsx", `const a = <p id='x'>one two</p>;`, `const a = (\n  <p id="x">\n    one\n    two\n  </p>\n);`],
  ["a.py", `def f(a):\n  return a, f'{a}\\n'`, `def f(\n    a,\n):\n    return (a, f"{a}\\n")\n`],
  ["a.py", `from m import a, b\nx = a + \\\n  b; y = 1`, `from m import (\n  a,\n  b,\n)\nx = (a\n  + b)\ny = 1`],
  ["a.go", `package a\nfunc f() { g(1, 2); h() }`, `package a\n\nfunc f() {\n\tg(\n\t\t1,\n\t\t2,\n\t)\n\th()\n}\n`],
  ["a.rb", `def f; g('a'); end`, `def f\n  g("a")\nend`],
  ["a.php", `<?php f('a', [1]);`, `<?php\nf("a", [1,]);`],
  ["a.rs", `fn f() { g((1), 2) }`, `fn f() {\n    g(1, 2,)\n}`],
  ["a.cpp", `template<class T> T f(T a){return (a);}`, `template <class T>\nT f(T a) {\n  return a;\n}`],
  ["a.sh", `if a; then b 'c'; fi`, `if a\nthen\n  b \\\n    "c"\nfi`],
  ["a.css", `a{color:red}`, `a {\n  color: red;\n}`],
  ["a.yml", `a:\n  b: 'c'\nd: {e: 1}`, `a:\n    b:   "c"\n\nd: { e: 1 }  \n`],
  ["a.sql", `SELECT a,b FROM t`, `SELECT a, b\n  FROM t\n`],
  ["notes", `one two`, `\none  two \n\n`],
];

const COMMENTS = [
  ["a.js", `f(a, b);`, `// Why.\nf(a, /* and */ b, // last\n); // So.`],
  ["a.py", `if a:\n  b()`, `if a:  # Why.\n  # So.\n  b()`],
  ["a.yml", `a: "#b"`, `# Why.\na: "#b" # So.`],
];

const LOCAL_NAMES = [
  ["a.js", "function f(a) { const b = `${a}`; g({ b }); }", "function f(x) { const y = `${x}`; g({ b: y }); }"],
  [
    "a.ts",
    "function f(a: A) { for (const { k: b } of a) b.c; }",
    "function f(x: A) { for (const { k: y } of x) y.c; }",
  ],
  ["a.py", "def f(a):\n  with a as b:\n    c = g(a=b)", "def f(x):\n  with x as y:\n    z = g(a=y)"],
  ["a.go", "package a\nfunc f(a int) { b, c := g(a) }", "package a\nfunc f(x int) { y, z := g(x) }"],
  ["a.java", "class A { void f(int a) { int b = a; } }", "class A { void f(int x) { int y = x; } }"],
  ["a.cs", "class A { void F(int a) { var b = a; } }", "class A { void F(int x) { var y = x; } }"],
  ["a.c", "int f(char *a) { int b = g(a); }", "int f(char *x) { int y = g(x); }"],
  ["a.rs", "fn f(a: u8) { let mut b = a; }", "fn f(x: u8) { let mut y = x; }"],
  ["a.rb", 'def f(a)\n  b = "#{a}"\nend', 'def f(x)\n  y = "#{x}"\nend'],
  ["a.php", '<?php function f($a) { $b = "is $a"; }', '<?php function f($x) { $y = "is $x"; }'],
  ["a.sh", 'f() { a=1; rm "$a"; }', 'f() { x=1; rm "$x"; }'],
];

const CODE = [
  ["a.js", `(a + b) * c`, `a + b * c`],
  ["a.js", `function f() { return a }`, `function f() { return\na }`],
  ["a.js", `f("a b")`, `f("a  b")`],
  ["a.js", `[a,]`, `[a,,]`],
  ["a.js", `if (a); b()`, `if (a) b()`],
  ["a.js", `(a?.b).c`, `a?.b.c`],
  ["a.js", `function f(a, b) { g(a, b) }`, `function f(a, b) { g(b, a) }`],
  ["a.js", `function f(a) { eval(a.b) }`, `function f(a) { parse(a.b) }`],
  ["a.js", `function f(b) { a.b }`, `function f(c) { a.c }`],
  ["a.py", `for a in b:\n  c()\n  d()`, `for a in b:\n  c()\nd()`],
  ["a.py", `f((a,))`, `f((a))`],
  ["a.py", `f("\\n")`, `f(r"\\n")`],
  ["a.rb", `f("\\n")`, `f('\\n')`],
  ["a.sh", `rm "$a"`, `rm '$a'`],
  ["a.sh", `rm "$a"`, `rm $a`],
  ["a.ps1", `rm "$a"`, `rm '$a'`],
  ["a.c", `void f() { for (a;;) g(); }`, `void f() { for (;a;) g(); }`],
  ["a.c", `int a = 'b';`, `int a = "b";`],
  ["a.c", `int f() { g() }`, `int f() { g(); }`],
  ["a.rs", `fn f() -> u8 { g() }`, `fn f() -> u8 { g(); }`],
  ["a.vue", `<template><p v-html="a"/></template>`, `<template><p v-text="a"/></template>`],
  ["a.yml", `a:\n  b: 1\n  c: 2`, `a:\n  b: 1\nc: 2`],
  ["Makefile", `a:\n  b`, `a:\n\tb`],
  ["Dockerfile", `RUN rm -r / tmp`, `RUN rm -r /tmp`],
];

Deno.test("layout is overlooked, comments and local names on request, and code never", async () => {
  const index = project({}).open();
  const levels = [{}, { comments: true }, { comments: true, localNames: true }];
  const wrong = [];
  for (const [firstLevel, cases] of [LAYOUT, COMMENTS, LOCAL_NAMES, CODE].entries()) {
    for (const [path, before, after] of cases) {
      for (const [level, overlooking] of levels.entries()) {
        const isSame = await index.isSameCode(path, { before, after }, overlooking);
        if (isSame !== level >= firstLevel) wrong.push(`${path}, level ${level}: ${after}`);
      }
    }
  }
  assert.deepEqual(wrong, []);
});
