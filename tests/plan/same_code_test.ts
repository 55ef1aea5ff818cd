// What a review is not shown must be the same code.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { LANGUAGES } from "../../src/languages/table.ts";
import { hunksBetween } from "../../src/plan/hunks.ts";
import { movesAmong } from "../../src/plan/moves.ts";
import { withoutLayout } from "../../src/review/units/layout.ts";
import { project } from "../support/graph.ts";

const linesOf = (text) => text.split("\n").slice(0, -1);

function codeHunks(index, path, before, after) {
  const hunks = hunksBetween(linesOf(before), linesOf(after));
  return withoutLayout({ index, work: {} }, path, { before, after }, hunks).then((
    left,
  ) => left ?? hunks);
}

/** `before`, with these hunks of the way to `after` applied. */
function patched(before, after, hunks) {
  const lines = [...before];
  for (const { oldStart, oldCount, newStart, newCount } of hunks.toReversed()) {
    lines.splice(oldStart - 1, oldCount, ...after.slice(newStart - 1, newStart - 1 + newCount));
  }
  return lines;
}

/** `N` is a number, `>` one level of indentation, and `~` a space that may be left out. */
const CALL = ">run(N,~N);";
const C_CALL = ">a~=~run(~N, N~);";
const TEMPLATES = {
  javascript: ["a.js", "", `function fN()~{\n${CALL}\n}`],
  typescript: ["a.ts", "", `function fN(a:~number)~{\n${CALL}\n}`],
  tsx: ["a.tsx", "", "function fN()~{\n>return <p a={N}~/>;\n}"],
  vue: ["a.vue", "<script>\n", `function fN()~{\n${CALL}\n}`, "</script>\n"],
  svelte: ["a.svelte", "<script>\n", `function fN()~{\n${CALL}\n}`, "</script>\n"],
  astro: ["a.astro", "---\n", `function fN()~{\n${CALL}\n}`, "---\n"],
  c: ["a.c", "", `void fN(void)~{\n${C_CALL}\n}`],
  cpp: ["a.cpp", "", `void fN()~{\n${C_CALL}\n}`],
  java: ["A.java", "class A {\n", `void fN()~{\n${CALL}\n}`, "}\n"],
  csharp: ["A.cs", "class A {\n", `void fN()~{\n${CALL}\n}`, "}\n"],
  kotlin: ["A.kt", "", "fun fN()~{\n>run(N,~N)\n}"],
  go: ["a.go", "package p\n", "func fN()~{\n>run(N,~N)\n}"],
  rust: ["a.rs", "", `fn fN()~{\n${CALL}\n}`],
  php: ["a.php", "<?php\n", `function fN()~{\n${CALL}\n}`],
  python: ["a.py", "", "def fN():\n>if a~==~N:\n>>run(N,~N)\n>done()"],
  ruby: ["a.rb", "", "def fN\n>run(N,~N)\nend"],
  bash: ["a.sh", "", "fN()~{\n>run N N\n}"],
  powershell: ["a.ps1", "", "function fN {\n>$a~=~N\n}"],
  css: ["a.css", "", ".fN~{\n>z-index:~N;\n}"],
};

const style = fc.record({
  indent: fc.constantFrom("  ", "    ", "\t"),
  space: fc.constantFrom("", " "),
  gap: fc.constantFrom("\n", "\n\n", "\n\n\n"),
});

function written([, head, body, tail = ""], values, { indent, space, gap }) {
  const spaced = body.replace(/^>+/gm, (levels) => indent.repeat(levels.length)).replaceAll("~", space);
  const definitions = values.map((value, at) => spaced.replace("N", at).replaceAll("N", value));
  return `${head}${definitions.join(gap)}\n${tail}`;
}

Deno.test("in every language, a new layout hides no edit, and only what was edited is left", async () => {
  assert.deepEqual(Object.keys(TEMPLATES).sort(), LANGUAGES.map(({ id }) => id).sort());
  const index = project({}).open();
  const edits = fc.array(fc.boolean(), { minLength: 4, maxLength: 6 });
  for (const template of Object.values(TEMPLATES)) {
    const property = fc.asyncProperty(style, style, edits, async (oldStyle, newStyle, isEdited) => {
      const before = written(template, isEdited.map((_, at) => 100 + at), oldStyle);
      const after = written(template, isEdited.map((edited, at) => (edited ? 700 : 100) + at), newStyle);
      const hunks = await codeHunks(index, template[0], before, after);
      const shown = hunks.flatMap(({ newStart, newCount }) =>
        linesOf(after).slice(newStart - 1, newStart - 1 + newCount)
      );
      assert.deepEqual(shown.filter((line) => /70\d/.test(line)), linesOf(after).filter((line) => /70\d/.test(line)));
      if (!isEdited.includes(true)) assert.deepEqual(hunks, []);
      const seen = `${patched(linesOf(before), linesOf(after), hunks).join("\n")}\n`;
      assert.equal(seen.replace(/\s/g, ""), after.replace(/\s/g, ""));
    });
    const onlyLayout = [{ indent: "\t", space: " ", gap: "\n\n" }, { indent: "  ", space: "", gap: "\n" }, [
      false,
      false,
    ]];
    await fc.assert(property, { seed: 1, numRuns: 25, examples: [onlyLayout] });
  }
});

const SCRIPT = `const out = [];
let a = 1, b = 2
const list = [a, , b,];
function f(x) {
  if (x) out.push('a b', "it's");
  return (
    x + a
  ) * b;
}
a = b;
(out).push(f(0), f(1), list.length, \`x
  \${a} y\`);
a
++b
out.push(a - -b, /a b/.source, out?.c?.d); // so
`;

function outcomeOf(script) {
  try {
    return JSON.stringify(new Function(`${script}\nreturn out;`)());
  } catch (error) {
    return error.name;
  }
}

Deno.test("a script whose marks and spaces were edited at random runs the same, if nothing is left to read", async () => {
  const index = project({}).open();
  const edit = fc.tuple(fc.nat(SCRIPT.length - 2), fc.constantFrom("", " ", "\n", ";", ",", "(", ")", "'"));
  let unread = 0;
  const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 2 }), async (edits) => {
    let after = SCRIPT;
    for (const [at, mark] of edits) after = after.slice(0, at) + mark + after.slice(mark ? at : at + 1);
    if ((await codeHunks(index, "a.js", SCRIPT, after)).length > 0) return;
    unread++;
    assert.equal(outcomeOf(after), outcomeOf(SCRIPT), after);
  });
  await fc.assert(property, { seed: 1, numRuns: 1_500 });
  assert.ok(unread > 50, `only ${unread} were layout`);
});

const NOT_LAYOUT = [
  ["a.py", "if a:\n  b()\n  c()\n", "if a:\n  b()\nc()\n"],
  ["a.py", 'a = """\n  b\n"""\n', 'a = """\n    b\n"""\n'],
  ["a.js", "a = `\nb\n`;\n", "a = `\n\nb\n`;\n"],
  ["a.js", "a = b;\n(c)();\n", "a = b\n(c)();\n"],
  ["a.js", "// one\nf();\n", "// two\nf();\n"],
  ["a.js", "f(); // eslint-disable-line\ng();\n", "f();\n// eslint-disable-line\ng();\n"],
  ["a.js", '"use strict";\n', '("use strict");\n'],
  ["a.js", "(a?.b)();\n", "a?.b();\n"],
  ["a.js", "f(a b c);\n", "f(a  b c);\n"],
  ["a.tsx", "x = <p>{a} {b}</p>;\n", "x = <p>{a}{b}</p>;\n"],
  ["a.tsx", "x = <p>a <b /></p>;\n", "x = <p>a\n<b /></p>;\n"],
  ["a.vue", "<template><pre>\na\n</pre></template>\n", "<template><pre>\n  a\n</pre></template>\n"],
  ["a.c", "int a = TWICE((b + c));\n", "int a = TWICE(b + c);\n"],
  ["a.c", "#define A(x) x\n", "#define A (x) x\n"],
  ["a.c", "#define A \\\n  b();\n", "#define A\n  b();\n"],
  ["a.sh", "#!/bin/sh\na\n", "\n#!/bin/sh\na\n"],
  ["a.sh", "a 'b\\\\c'\n", 'a "b\\\\c"\n'],
  ["a.sh", "a \\\n  b\n", "a\n  b\n"],
  ["a.sh", "cat <<E\n a\nE\n", "cat <<E\na\nE\n"],
  ["a.sh", "a 2>b\n", "a 2 >b\n"],
  ["a.ps1", "a 'b`n'\n", 'a "b`n"\n'],
  ["a.go", '// #include <a.h>\nimport "C"\n', '// #include <a.h>\n\nimport "C"\n'],
  ["a.rs", "fn f() { g() }\n", "fn f() { g(); }\n"],
  ["a.rb", "a -b\n", "a - b\n"],
  ["a.css", "a :hover { top: 0 }\n", "a:hover { top: 0 }\n"],
  ["a.css", "a .b { top: 0 }\n", "a.b { top: 0 }\n"],
  ["a.php", "<?php f(); ?>\n", " <?php f(); ?>\n"],
  ["a.py", "a: T[int,] = 1\n", "a: T[int] = 1\n"],
  ["a.py", 'f"{a = }"\n', 'f"{a=}"\n'],
  ["a.py", 'f"{a: >3}"\n', 'f"{a:>3}"\n'],
  ["a.py", "x = (a := b) if c else d\n", "x = (a := b if c else d)\n"],
  ["a.py", "a = (b +\n  c)\n", "a = b +\n  c\n"],
  ["a.py", "\n\n# coding: utf-7\nb\n", "# coding: utf-7\nb\n"],
  ["a.py", "if a:\n  b\n  c\n", "if a:\n  b\n    c\n"],
  ["a.js", "for (;a;) b();\n", "for (a;;) b();\n"],
  ["a.js", "(a) = function() {};\n", "a = function() {};\n"],
  ["a.js", ';"use strict";\n', '"use strict";\n'],
  ["a.js", "class A { static; a() {} }\n", "class A { static\n a() {} }\n"],
  ["a.js", "a = t`\\'`;\n", "a = t`'`;\n"],
  ["a.js", "a = b ?? (c || d);\n", "a = b ?? c || d;\n"],
  ["a.js", "x = <pre>a  b</pre>;\n", "x = <pre>a b</pre>;\n"],
  ["a.js", "a = /*#__PURE__*/ (b(), c());\n", "a = (/*#__PURE__*/ b(), c());\n"],
  ["a.js", "f();\ng(); // eslint-disable-line\n", "f(); g(); // eslint-disable-line\n"],
  ["a.ts", "// @ts-ignore\nf(a, b);\n", "// @ts-ignore\nf(a,\nb);\n"],
  ["a.ts", "abstract class A {}\n", "abstract\nclass A {}\n"],
  ["a.c", "int a = (M) * 2;\n", "int a = M * 2;\n"],
  ["a.c", "// a \\\nint b;\n", "// a \\ int b;\n"],
  ["a.c", "#ifdef A\nint a;\n#endif\n", "#ifdef A int a;\n#endif\n"],
  ["a.c", "char *s = STR(a+b);\n", "char *s = STR(a + b);\n"],
  ["a.cpp", "auto s = __stringify(f(a,b));\n", "auto s = __stringify(f(a, b));\n"],
  ["a.c", "#define text(x) #x\nchar *s = text(a[1]);\n", "#define text(x) #x\nchar *s = text(a[ 1 ]);\n"],
  ["a.c", "#define A STR(f(a,b))\n", "#define A STR(f(a, b))\n"],
  ["a.c", "#define A xstr(f(a,b))\n", "#define A xstr(f(a, b))\n"],
  ["a.c", "#define A _S(f(a,b))\n", "#define A _S(f(a, b))\n"],
  ["a.c", '#include "text.h"\nchar *s = text(a+b);\n', '#include "text.h"\nchar *s = text(a + b);\n'],
  ["a.c", "char *s = list(a,b);\n", "char *s = list(a, b);\n"],
  ["a.c", "char *s = text((a)+b);\n", "char *s = text(( a)+b);\n"],
  ["a.c", "char *s = text(a+(b));\n", "char *s = text(a+(b ));\n"],
  ["a.c", "char *s = text /* of */ (a+b);\n", "char *s = text /* of */ (a + b);\n"],
  ["a.c", "char *s = join(te, xt)(a+b);\n", "char *s = join(te, xt)(a + b);\n"],
  ["a.cpp", "void f() { check(*a); }\n", "void f() { check(* a); }\n"],
  ["a.cpp", "test(a*b) {}\n", "test(a *b) {}\n"],
  ["a.c", "#define A text(f(a,b))\n", "#define A text(f(a, b))\n"],
  ["a.c", "#define SIZE (4*(a))\n", "#define SIZE ( 4*(a) )\n"],
  ["a.c", "char *s = text(());\n", "char *s = text(( ));\n"],
  ["a.c", "char *s = text((int[]){1,2});\n", "char *s = text((int[]){1,2,});\n"],
  ["a.rs", "fn f() { stringify!(a, b); }\n", "fn f() { stringify!(a, b,); }\n"],
  ["a.rs", "fn f() { log::text!{a+b}; }\n", "fn f() { log::text!{a + b}; }\n"],
  ["a.rs", "fn f() { g(stringify!(a+b)); }\n", "fn f() { g(stringify!(a + b)); }\n"],
  ["a.rs", "fn f() { r#match!(a+b); }\n", "fn f() { r#match!(a + b); }\n"],
  ["a.rs", "macro_rules! m { () => {} }\nm![a-b];\n", "macro_rules! m { () => {} }\nm![a - b];\n"],
  ["a.c", '#define A "a  b"\n', '#define A "a b"\n'],
  ["a.c", "#define A(x) x + +1\n", "#define A(x) x ++1\n"],
  ["a.c", '#define A(x) L "x"\n', '#define A(x) L"x"\n'],
  ["a.cpp", "decltype(auto) f() { return (a); }\n", "decltype(auto) f() { return a; }\n"],
  ["A.java", 'class A {\n// \\u000a String a = "b  c";\n}\n', 'class A {\n// \\u000a String a = "b c";\n}\n'],
  ["A.cs", 'var a = $"{b: c}";\n', 'var a = $"{b:c}";\n'],
  ["A.cs", "var a = typeof(B<,>);\n", "var a = typeof(B<>);\n"],
  ["A.kt", "fun f() {\na = b +\nc\n}\n", "fun f() {\na = b\n+ c\n}\n"],
  ["A.kt", "fun f() {\na[b]\n}\n", "fun f() {\na\n[b]\n}\n"],
  ["A.kt", "fun f() {\nwhile (a()); b()\n}\n", "fun f() {\nwhile (a())\nb()\n}\n"],
  ["a.go", "package p\nvar a = []int{\n1,\n}\n", "package p\nvar a = []int{\n1\n}\n"],
  ["a.go", "package p\nvar a = (<-chan int)(b)\n", "package p\nvar a = <-chan int(b)\n"],
  ["a.go", '/*\n#define A 1\nint b;\n*/\nimport "C"\n', '/*\n#define A 1 int b;\n*/\nimport "C"\n'],
  ["a.go", "package p\n//go:generate a\nvar a int\n", "package p\n //go:generate a\nvar a int\n"],
  ["a.rs", "fn f() { m!((a,)); }\n", "fn f() { m!((a)); }\n"],
  ["a.rs", "fn f() { match a { _ => b }; }\n", "fn f() { match a { _ => b } }\n"],
  ["a.rs", "fn f() { (a.b)(); }\n", "fn f() { a.b(); }\n"],
  ["a.rb", "(begin; a; end) while b\n", "begin; a; end while b\n"],
  ["a.rb", "a\n__END__\n b\n", "a\n__END__\nb\n"],
  ["a.sh", "rm a\\\nb\n", "rm a \\\nb\n"],
  ["a.sh", "[ -f a ]\n", "[ -f a]\n"],
  ["a.sh", 'a "${b:- c}"\n', 'a "${b:-c}"\n'],
  ["a.sh", "a ${b:-c d}\n", "a ${b:-c  d}\n"],
  ["a.sh", 'a "$b $c"\n', 'a "$b$c"\n'],
  ["a.sh", "for ((;a;)); do b; done\n", "for ((a;;)); do b; done\n"],
  ["a.ps1", "a 'b''c'\n", "a \"b''c\"\n"],
  ["a.php", "<?php\n(A)();\n", "<?php\nA();\n"],
  ["a.php", "<?php\n$a = <<<E\n  b\n  E;\n", "<?php\n$a = <<<E\n  b\nE;\n"],
  ["a.php", "<?php\na(); ?>\n\n\n", "<?php\na(); ?>\n"],
  ["a.css", ".a { c: d }\n", ". a { c: d }\n"],
  ["a.css", "@media (a) and (b) { c { d: e } }\n", "@media (a) and(b) { c { d: e } }\n"],
  ["a.css", "@media (a) { c { d: e } }\n", "@media a { c { d: e } }\n"],
  ["a.py", 'def f():\n  "doc"\n', 'def f():\n  "doc",\n'],
  ["a.py", "f(a for a in b)\n", "f(a for a in b,)\n"],
  ["a.sh", "rm a \\\n  b\n", "rm a \\\n\n  b\n"],
  ["a.sh", "a > b\n", "a >\nb\n"],
  ["a.sh", "for a in b c; do d; done\n", "for a in b\nc; do d; done\n"],
  ["a.sh", "cat <(a)\n", "cat<(a)\n"],
  ["a.py", "x = (a ^ b) & c\n", "x = a ^ b & c\n"],
  ["a.py", "x = a & (b ^ c)\n", "x = a & b ^ c\n"],
  ["a.py", "x = await (a ** b)\n", "x = await a ** b\n"],
  ["a.ts", "x = (a ?? b)!.c;\n", "x = a ?? b!.c;\n"],
  ["a.ts", "x = (a?.b)!.c;\n", "x = a?.b!.c;\n"],
  ["a.ts", "x = (await a)<T>(b);\n", "x = await a<T>(b);\n"],
  ["a.ts", "x = (a || b) as T;\n", "x = a || b as T;\n"],
  ["a.ts", "type A = (new () => B) | null;\n", "type A = new () => B | null;\n"],
  ["a.js", "x = (a?.b)\n  // why\n  .c;\n", "x = a?.b\n  // why\n  .c;\n"],
  ["a.js", "x = a || (b = c);\n", "x = a || b = c;\n"],
  ["a.js", "x = (-a) ** b;\n", "x = -a ** b;\n"],
  ["a.tsx", "x = <p>a\n&gt;</p>;\n", "x = <p>a&gt;</p>;\n"],
  ["a.go", "package p\nfunc f() { switch a() {\n} }\n", "package p\nfunc f() { switch a()\n{\n} }\n"],
  ["a.rs", "macro_rules! m { ($a:expr, $b:expr,) => {} }\n", "macro_rules! m { ($a:expr, $b:expr) => {} }\n"],
  ["a.rb", "=begin\na\n=end\nb\n", " =begin\na\n =end\nb\n"],
  ["a.sh", "! (a)\n", "!(a)\n"],
  ["a.sh", "a {fd}>b\n", "a {fd} >b\n"],
  ["a.py", "def f():\n  return (x := y)\n", "def f():\n  return x := y\n"],
  ["a.py", "(x := y)\n", "x := y\n"],
  ["a.py", "def f():\n  return (yield x)\n", "def f():\n  return yield x\n"],
  ["a.ts", "x = (y<T>) + z;\n", "x = y<T> + z;\n"],
  ["A.kt", "fun f(g: @A () -> Unit) {}\n", "fun f(g: @A() -> Unit) {}\n"],
  ["a.ps1", "a $b-c\n", "a $b -c\n"],
  ["a.yml", "a:\n  b: 1\n", "a:\n    b: 1\n"],
];

Deno.test("spaces and marks that have a meaning are read", async () => {
  const index = project({}).open();
  const hidden = [];
  for (const [path, before, after] of NOT_LAYOUT) {
    if ((await codeHunks(index, path, before, after)).length === 0) hidden.push(`${path}: ${after}`);
  }
  assert.deepEqual(hidden, []);
});

const LAYOUT = [
  ["a.py", "def f():\n  if (x := y):\n    z = (yield x)\n", "def f():\n  if x := y:\n    z = yield x\n"],
  [
    "a.ts",
    "x = a && b || await c || d % e * f;\ny = () => a = b ? c ? 1 : 2 : 3;\n",
    "x = (a && b) || (await c) || ((d % e) * f);\ny = () => (a = b ? (c ? 1 : 2) : 3);\n",
  ],
  ["a.rb", "def f; g(a, b).h { c }; end\n", "def f\n  g(\n    a,\n    b,\n  )\n    .h {\n      c\n    }\nend\n"],
  [
    "a.c",
    "#define A(x,y) do {  \\\n    f(x, y);  \\\n  } while(0)\nint a;\n",
    "#define A(x, y) \\\n  do {          \\\n    f(x, y);    \\\n  } while(0)\nint a;\n",
  ],
  ["a.c", "#if A\nint f(int a,\n      int b);\n#endif\n", "#if A\n\nint f(int a, int b);\n\n#endif\n"],
  [
    "a.py",
    "def f(a, b):\n  # why\n  return g(f'{a}', b) + \\\n    1\n",
    'def f(\n    a,\n    b,\n):\n    # why\n    return (\n        g(f"{a}", b)\n        + 1\n    )\n',
  ],
  [
    "a.ts",
    "function f() { for (;;) { if (a) return; g(b => `${ b }`) } }\n",
    "function f() {\n  for (;;) {\n    if (a) return\n    g((b) => `${b}`);\n  }\n}\n",
  ],
  ["a.go", "package p\nvar a = []int{1, 2}\n", "package p\n\nvar a = []int{\n\t1,\n\t2,\n}\n"],
  ["a.c", "char *s = STR(a + b), *t = f(a)+b;\n", "char *s = STR(\n  a +\n  b\n), *t = f (a) + b;\n"],
  [
    "a.c",
    "int f() { if(a==b) for(;a<b;) return(a+sizeof(int*)); }\n",
    "int f() {\n  if (a == b)\n    for (; a < b;) return (a + sizeof(int *));\n}\n",
  ],
  ["a.rs", "fn f() { if !(a&&b) { m!(a, b); } }\n", "fn f() {\n  if !(a && b) {\n    m!(\n a,\n b\n);\n  }\n}\n"],
  ["a.rs", "fn f() { g(a, b); }\n", "fn f() {\n    g(\n        a,\n        b,\n    );\n}\n"],
  ["A.kt", "fun f() { g(a, -b).h() }\n", "fun f() {\n  g(\n    a,\n    -b,\n  )\n    .h()\n}\n"],
  ["A.java", "class A {\n/**\n * Why.\n */\nint a;\n}\n", "class A {\n  /**\n   * Why.\n   */\n  int a;\n}\n"],
  ["a.sh", 'if a; then b "$c"|d >e; fi\n', 'if a\nthen\n  b "$c" | d > e\nfi\n'],
  ["a.css", "a>b,c{d:e f;g:h(1,2)}\n", "a > b,\nc {\n  d: e f;\n  g: h(1, 2);\n}\n"],
];

Deno.test("what formatters do is not read", async () => {
  const index = project({}).open();
  const served = [];
  for (const [path, before, after] of LAYOUT) {
    if ((await codeHunks(index, path, before, after)).length > 0) served.push(`${path}: ${after}`);
  }
  assert.deepEqual(served, []);
});

Deno.test("the origin of a move is its new place with the edits undone, and no line moves twice", () => {
  const line = fc.tuple(fc.constantFrom("", "  ", "    "), fc.nat(30)).map(([indent, n]) =>
    `${indent}call(the, number, ${n}, of, many);`
  );
  const block = fc.array(line, { minLength: 1, maxLength: 12 });
  const use = fc.record({
    block: fc.nat(3),
    indent: fc.constantFrom("", "\t"),
    at: fc.nat(12),
    edit: fc.array(line, { maxLength: 2 }),
  });
  let found = 0;
  const property = fc.property(fc.array(block, { minLength: 4, maxLength: 4 }), fc.array(use), (blocks, uses) => {
    const before = blocks.flat();
    const after = uses.flatMap(({ block, indent, at, edit }) =>
      blocks[block].toSpliced(at, 1, ...edit).map((text) => indent + text)
    );
    const moves = movesAmong([
      { path: "a", before, after: [], hunks: hunksBetween(before, []) },
      { path: "b", before: [], after, hunks: hunksBetween([], after) },
    ]);
    const taken = [];
    for (const { from, to, edits } of moves) {
      found++;
      const pairs = [];
      const end = { oldStart: from.endLine + 1, oldCount: 0, newStart: to.endLine + 1, newCount: 0 };
      let [old, now] = [from.startLine, to.startLine];
      for (const edit of [...edits, end]) {
        assert.equal(edit.oldStart - old, edit.newStart - now);
        while (old < edit.oldStart) pairs.push([before[old++ - 1], after[now++ - 1]]);
        [old, now] = [old + edit.oldCount, now + edit.newCount];
      }
      for (const [was, is] of pairs) assert.equal(was.trim(), is.trim());
      assert.equal(new Set(pairs.map(([was, is]) => is.length - was.length)).size, 1);
      for (let line = from.startLine; line <= from.endLine; line++) taken.push(line);
    }
    assert.equal(new Set(taken).size, taken.length);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
  assert.ok(found > 200, `only ${found} moves`);
});
