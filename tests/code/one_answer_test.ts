// Who uses a definition: the same answer from every tool, with no namesake in it.
import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { tempDir } from "../support/files.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { checkUses, project } from "../support/graph.ts";
import { FAST, finding, startReview } from "../support/review.ts";

const many = (count, entryOf) => Object.fromEntries(Array.from({ length: count }, (_, n) => entryOf(n)));

/** Reviews a branch that replaces one piece of text in one file. */
async function reviewOf(server, files, path, [before, after]) {
  const dir = gitRepo(files);
  git(dir, "switch", "-q", "-c", "feature");
  commit(dir, { [path]: files[path].replace(before, after) });
  const review = await startReview(server, dir, { ...FAST, differentialConfig: { baseRef: "main" } });
  const read = await review.read();
  return { review, text: read.text, others: [...new Set(read.paths)].filter((other) => other !== path).sort() };
}

for (
  const [language, files, home, name, expected] of [
    [
      "TypeScript, through a second alias",
      {
        "rate.ts": "export function rateOf(a) {}\nexport const tariff = rateOf;\nexport const fixed = rateOf(1);",
        "fee.ts": 'import * as rate from "./rate";\nexport const fee: Fee =\n  rate.tariff;',
        "a.ts": 'import { fixed, tariff } from "./rate";\ntariff(1);\nuse(fixed);',
        "b.ts": 'import { fee } from "./fee";\nfee(2);',
      },
      "rate.ts",
      "rateOf",
      ["a.ts:2", "b.ts:2", "fee.ts:3", "rate.ts:2", "rate.ts:3"],
    ],
    [
      "Python",
      {
        "rate.py": "def rate_of(a): pass\ntariff = rate_of  # The old name.",
        "a.py": "from rate import tariff\ntariff(1)",
      },
      "rate.py",
      "rate_of",
      ["a.py:2", "rate.py:2"],
    ],
    [
      "Go",
      {
        "rate.go": "package p\nfunc rateOf(a int) {}\nvar Tariff = rateOf",
        "a.go": "package p\nfunc f() { Tariff(1) }",
      },
      "rate.go",
      "rateOf",
      ["a.go:2", "rate.go:3"],
    ],
    [
      "Rust",
      {
        "rate.rs": "pub fn rate_of(a: u8) {}\npub const TARIFF: fn(u8) = rate_of;",
        "main.rs": "mod rate;\nfn f() { rate::TARIFF(1); }",
      },
      "rate.rs",
      "rate_of",
      ["main.rs:2", "rate.rs:2"],
    ],
  ]
) {
  Deno.test(`a constant that stands for a function shares its uses: ${language}`, () =>
    checkUses(files, home, name, expected));
}

Deno.test("a field that has a type is no alias of it", () =>
  checkUses(
    { "cart.ts": "export class Cart {}\nexport class Shop {\n  cart: Cart;\n  open() { show(this.cart); }\n}" },
    "cart.ts",
    "Cart",
    ["cart.ts:3"],
  ));

Deno.test("of the fields of one name, a value has that of its own type", async () => {
  const view = (type) => `type ${type}View struct { it *${type} }\nfunc (v ${type}View) f() { v.it.Clone() }\n`;
  await checkUses(
    {
      "types.go": "package p\ntype Node struct{}\ntype User struct{}\nfunc (n *Node) Clone() {}",
      "views.go": `package p\n${view("User")}${view("Node")}`,
    },
    "types.go",
    "Clone",
    ["views.go:5"],
  );
  const suite = (type) => `class Test${type}:\n  def setup(self): self.it = ${type}()\n  def f(self): self.it.run()\n`;
  await checkUses(
    {
      "jobs.py": "class Retry:\n  def run(self): pass\nclass Cache: pass",
      "a.py": `from jobs import Cache, Retry\n${suite("Cache")}${suite("Retry")}`,
    },
    "jobs.py",
    "run",
    ["a.py:7"],
  );
});

Deno.test("a template that defines the same name does not use it", () =>
  checkUses(
    { "retry.py": "def on_reply(): pass", "new.py.tmpl": "def on_reply():\n  pass", "page.tmpl": "{{ on_reply() }}" },
    "retry.py",
    "on_reply",
    ["page.tmpl:1"],
  ));

Deno.test("a factory gives the type that it is handed", async () => {
  await checkUses(
    {
      "retry.py": "class Retry:\n  def run(self): pass\nclass Cache:\n  def run(self): pass",
      "a.py": "from retry import Cache, Retry\na = build(Retry, 1)\nb = build(Cache, 1)\na.run()\nb.run()",
    },
    "retry.py",
    "Retry.run",
    ["a.py:4"],
  );
  await checkUses(
    {
      "Retry.java": "class Retry { void run() {} }",
      "A.java":
        "class A { void f() {\n  var a = mock(Retry.class);\n  var b = mock(Job.class);\n  a.run();\n  b.run();\n} }",
    },
    "Retry.java",
    "run",
    ["A.java:4"],
  );
});

Deno.test("a word in an unrelated language is no use, and one in a template or a kindred language is", async () => {
  const { open } = project({
    "geo/geo.go": "package geo\nfunc CountryCode() {}",
    "geo/page.gohtml": "{{ .Place.CountryCode }}",
    "app/Geo.swift": "func show() { CountryCode(); openDevice() }\nfunc drawMap() {}",
    "web/geo.ts": "CountryCode(); drawMap();",
    "c/device.h": "void openDevice(void);",
  });
  const affectedBy = async (path, name) => (await open().ripple(path, { name })).affected.map(({ path }) => path);
  assert.deepEqual(await affectedBy("geo/geo.go", "CountryCode"), ["geo/page.gohtml"]);
  assert.deepEqual(await affectedBy("geo/geo.go"), ["geo/page.gohtml"]);
  assert.deepEqual(await affectedBy("app/Geo.swift", "drawMap"), []);
  assert.deepEqual(await affectedBy("c/device.h", "openDevice"), ["app/Geo.swift"]);
  assert.deepEqual([...await open().usersByName(["geo/geo.go", "web/geo.ts"])], [["geo/geo.go", ["geo/page.gohtml"]]]);
});

serverTests("who uses a definition", {
  async "a changed Go member brings no namesake from another language"(server) {
    const { others } = await reviewOf(
      server,
      {
        "geo/geo.go": "package geo\n\ntype Place struct {\n\tCountryCode string\n}\n\nfunc (p *Place) Clone() {\n}\n",
        "geo/copy.go": "package geo\n\nfunc copyOf(p *Place) {\n\tp.Clone()\n}\n",
        "app/Place.swift": "func show(place: Place) {\n  place.Clone(place.CountryCode)\n}\n",
        "web/place.ts": "export const show = (place: Place) => place.Clone(place.CountryCode);\n",
      },
      "geo/geo.go",
      [/string([^]*)Clone\(\) \{/, "int$1Clone(deep bool) {\n\tp.CountryCode = 1"],
    );
    assert.deepEqual(others, ["geo/copy.go"]);
  },

  async "a changed Rust `next` or `new` brings its own callers, and no others"(server) {
    const { others } = await reviewOf(
      server,
      {
        "src/lib.rs": "mod walk;\nmod own;\nmod other;\n",
        "src/walk.rs": "pub struct TreeIter;\nimpl TreeIter {\n  pub fn new() {}\n}\n" +
          "impl Iterator for TreeIter {\n  fn next(&mut self) -> Option<u8> { None }\n}\n",
        "src/own.rs": "use crate::walk::TreeIter;\nfn f(tree: TreeIter) {\n  tree.next();\n}\n",
        "src/other.rs": "fn g(iter: impl Iterator, text: &str) {\n  iter.next();\n  let mut chars = split(text);\n" +
          "  chars.next();\n  Vec::new();\n}\nstruct Lines;\nimpl Iterator for Lines {\n  fn next(&mut self) {}\n}\n",
      },
      "src/walk.rs",
      [/new\(\)([^]*)<u8>/, "new(depth: u8)$1<u16>"],
    );
    assert.deepEqual(others, ["src/own.rs"]);
  },

  async "a new parameter brings the callers of the function's alias"(server) {
    const { text } = await reviewOf(
      server,
      {
        "rate.ts": "export function rateOf(a) {\n  return a;\n}\nexport const tariff = rateOf;\n",
        "bill.ts": 'import { tariff } from "./rate.ts";\nexport const bill = (a) => tariff(a);\n',
      },
      "rate.ts",
      ["(a)", "(a, zone)"],
    );
    assert.match(text, /bill calls tariff[^]*=> tariff\(a\)/);
  },

  async "the review, search and ripple_effect count the same uses and name the same test"(server) {
    const padding = "# A long comment, so that no file is small.\n".repeat(100);
    const peer = (n) => `class Peer${n}:\n  def process_response(self, a):\n    pass\n${padding}`;
    const test = (module, type) =>
      `from app.${module} import ${type}\nclass TestIt:\n  def setup(self):\n    self.mw = build(${type}, 1)\n` +
      `  def test_it(self):\n    self.mw.process_response(1)\n${padding}`;
    const user = `from app.retry import Retry\ndef f(retry: Retry):\n  retry.process_response(1)\n${padding}`;
    const files = {
      "app/__init__.py": "",
      "app/retry.py": "class Retry:\n  def process_response(self, a):\n    return a\n",
      "tests/test_retry.py": test("retry", "Retry"),
      ...many(10, (n) => [`app/peer${n}.py`, peer(n)]),
      ...many(10, (n) => [`tests/test_peer${n}.py`, test(`peer${n}`, `Peer${n}`)]),
      ...many(9, (n) => [`app/user${n}.py`, user]),
    };
    const { review, others } = await reviewOf(server, files, "app/retry.py", ["return a", "return -a"]);
    const { leftOut, unchangedTests } = review.started.differential;
    const name = "Retry.process_response";
    assert.deepEqual([others.length, leftOut.uses, unchangedTests], [5, { [name]: 4 }, ["tests/test_retry.py"]]);
    const ripple = await review.call("ripple_effect", { changedFile: "app/retry.py", changedFunction: name });
    assert.deepEqual([ripple.callSites.length, ripple.affectedTests], [10, unchangedTests]);
    assert.equal((await review.call("search", { uses: [name] })).results[0].total, 10);
  },

  async "files that there was no room to search are no uses, and the review says that it stopped"(server) {
    const user = `import { fee } from "../fee.ts";\nfee(1);\n${"// A long comment.\n".repeat(4_000)}`;
    const files = { "fee.ts": "export function fee(a) {\n  return a;\n}\n", ...many(6, (n) => [`use/u${n}.ts`, user]) };
    const { review, others } = await reviewOf(server, files, "fee.ts", ["return a", "return -a"]);
    const { leftOut, affectedOmitted } = review.started.differential;
    assert.deepEqual([others.length, affectedOmitted, leftOut.partlySearched], [3, undefined, ["fee"]]);
  },

  async "a finding's impact is that of ripple_effect"(server) {
    const files = {
      "rule.js": "export function run(text) {\n  return eval(text);\n}\n",
      "hub.js": 'import { run } from "./rule.js";\nexport const apply = (text) => run(text);\n',
      ...many(25, (n) => [`use/u${n}.js`, 'import "../hub.js";\n']),
    };
    const review = await startReview(server, files, { ...FAST, target: "rule.js" });
    await review.read();
    await review.verifier({ issuesRaised: [finding({ location: "rule.js:2", evidence: "return eval(text);" })] });
    const { impact } = await review.issue("SEC-01");
    const ripple = await review.call("ripple_effect", { changedFile: "rule.js", changedFunction: "run" });
    assert.deepEqual([impact.totalAffected, impact.riskLevel, impact.totalCallers], [26, ripple.riskLevel, 1]);
    assert.deepEqual([ripple.totalAffected, impact.affected], [26, ripple.affectedFiles.slice(0, 10)]);
  },

  async "`Type.member` finds what the type has or inherits, and never another type's member"(server) {
    const workingDir = tempDir({
      "shapes.ts": "export class Base {\n  area() {}\n}\nexport class Disc extends Base {}\nexport class Point {}\n" +
        "export function draw() {}\n",
      "app.ts":
        'import { Disc, draw } from "./shapes.ts";\nnew Disc().area();\ndraw(JSON.parse(text), URL.parse(text));\n',
    });
    const names = ["Point.area", "Point.draw", "Disc.area", "shapes.draw", "JSON.parse"];
    const totalsOf = async (kind) =>
      (await server.call("search", { workingDir, [kind]: names })).results.map(({ total }) => total);
    assert.deepEqual(await totalsOf("definitions"), [0, 0, 1, 1, 0]);
    assert.deepEqual(await totalsOf("uses"), [0, 0, 1, 1, 1]);
    const input = { workingDir, changedFile: "shapes.ts", changedFunction: "Point.area" };
    await server.refused("ripple_effect", input, "FUNCTION_NOT_FOUND");
  },
});
