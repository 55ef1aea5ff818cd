import assert from "node:assert/strict";
import { findInOwnFile, markTokens } from "../../src/code/shape/find_tokens.ts";
import { project } from "../support/graph.ts";

const fn = (name, ...lines) => [`function ${name} {`, ...lines, "}"].join("\n");
const TWINS = `${fn("a(x)", "open(x);", "return null;")}\n${fn("b(x)", "close(x);", "return null;")}`;

/** A file, the line that is cited, the file later, and the line at which the code is found. */
const CASES = [
  ["a.js", fn("f(q)", 'run("a" + q);'), 2, fn("f(term)", "// Why.", "run(", "'a' + term,", ")"), 3],
  ["a.js", fn("f(q)", "run(q, 1);"), 2, "function f(q) { run(q, 1) }", 1],
  ["a.js", fn("f(q)", "run(q, 1);"), 2, fn("f(q)", "try {", "run(q, 1);", "} finally {}"), 3],
  ["a.js", fn("f(q)", "run(q, 1);"), 2, `${fn("f(q)", "g(q);")}\n${fn("g(p)", "run(p, 1);")}`, 5],
  ["a.js", fn("f(q)", "run(q);"), 2, fn("f(q)", "const safe = clean(q);", "run(safe);"), undefined],
  ["a.js", fn("f(a, b)", "run(a, b);"), 2, fn("f(a, b)", "run(b, a);"), undefined],
  ["a.js", fn("f(q)", "run(q);"), 2, fn("f(q)", "await run(q);"), undefined],
  ["a.js", fn("f(q)", "run(q);"), 2, fn("f(q)", "run(q)", ".catch(log);"), undefined],
  ["a.js", fn("f(q)", "run(q);"), 2, fn("f(q)", "if (q) run(q);"), undefined],
  ["a.js", fn("f(q)", "run(q);"), 2, fn("f(q)", "// run(q);"), undefined],
  ["a.js", TWINS, 3, TWINS.replace("null", "x"), undefined],
  ["a.js", TWINS, 7, TWINS.replace("null", "x"), 7],
  ["a.js", TWINS, 3, TWINS.split("}\n").reverse().join("\n") + "}", 7],
  [
    "a.py",
    "def f(a):\n  for b in a:\n    g(b)\n    return b",
    4,
    "def f(x):\n\tfor y in x:\n\t\tg(y)\n\t\treturn (y)",
    4,
  ],
  [
    "a.py",
    "def f(a):\n  for b in a:\n    g(b)\n    return b",
    4,
    "def f(a):\n  for b in a:\n    g(b)\n  return b",
    undefined,
  ],
  ["a.py", "def f(a):\n  return a.size", 2, "def f(a):\n  return a.size + 1", undefined],
  ["a.go", "package a\nfunc f(q string) {\nrun(q)\n}", 3, "package a\nfunc f(s string) {\nlog()\nrun(s) // Why.\n}", 4],
  ["a.js", fn("f(q)", "if (q) {", "run(q);", "}"), 2, "function f(q) { ) (\nif (q)\n{\nrun(q);", 2],
  ["a.yml", "a:\n  open: true", 2, "# Why.\na:\n    open:  true # So.", 3],
  ["a.sql", "GRANT ALL ON a TO b;", 1, "-- Why.\nGRANT ALL\n  ON a TO b;", 2],
];

Deno.test("cited code is found through layout, comments and renaming, and not after a real change", async () => {
  const index = project({}).open();
  for (const [path, before, line, after, expected] of CASES) {
    const mark = markTokens(await index.tokensOfText(path, before), { startLine: line, endLine: line });
    const found = findInOwnFile(JSON.parse(JSON.stringify(mark)), await index.tokensOfText(path, after));
    assert.equal(found?.startLine, expected, after);
  }
});
