import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { project } from "../support/graph.ts";
import { FAST, startReview } from "../support/review.ts";

async function untestedOf(files, path) {
  const changed = new Map([[path, [{ startLine: 1, endLine: 1_000 }]]]);
  const { functions } = await project(files).open().names({}, {}, (names) => names.untestedAmong(changed));
  return functions.map(({ name, doubt }) => `${name}: ${doubt ?? "sure"}`);
}

Deno.test("a function is untested if no test uses it, a caller in its file, or a file that does", async () => {
  const files = {
    "price.ts": `
      function round() {}
      export function total() { round(); }
      export function discount() {}
      export function refund() {}
      export function onLoad() {}
      export class Till { openDrawer() {} }`,
    "cart.ts": 'import { discount } from "./price";\nexport const pay = () => discount();',
    "admin.ts": 'import { refund } from "./price";\nexport const undo = () => refund();',
    "price.test.ts": 'import { total } from "./price";\ntotal();\nspyOn("openDrawer");',
    "cart.test.ts": 'import { pay } from "./cart";\npay();',
  };
  assert.deepEqual(await untestedOf(files, "price.ts"), [
    "refund: sure",
    "onLoad: a framework or an interface may call it",
    "Till.openDrawer: a test has its name",
  ]);
  const testsOf = async (name) => (await project(files).open().ripple("price.ts", { name })).tests;
  assert.deepEqual([await testsOf("refund"), await testsOf("discount")], [[], ["cart.test.ts"]]);
});

Deno.test("tests inside a Rust file reach what they call, and are not listed themselves", async () => {
  const files = {
    "src/lib.rs": "mod sum;\nmod app;",
    "src/app.rs": "fn main() { crate::sum::minus(); }",
    "src/sum.rs":
      "pub fn plus() {}\npub fn minus() {}\n#[cfg(test)]\nmod tests {\n  #[test]\n  fn adds() { super::plus(); }\n}",
  };
  assert.deepEqual(await untestedOf(files, "src/sum.rs"), ["minus: sure"]);
  assert.deepEqual((await project(files).open().ripple("src/sum.rs", { name: "plus" })).tests, ["src/sum.rs"]);
});

Deno.test("tests that run the program from outside leave a doubt", async () => {
  const files = { "main.c": "void step() {}", "tests/run.py": "run()" };
  assert.deepEqual(await untestedOf(files, "main.c"), ["step: the tests are in another language"]);
});

serverTests("untested functions", {
  async "the end of a review records those that it added or rewrote, and the Verifier is sent none of it"(server) {
    const lib = (body, comment) =>
      `export function tested() {\n  ${body}\n}\nexport function trimmed() {\n  a();\n  ${body}\n}\n` +
      `export function remarked() {\n  // ${comment}\n}\n`;
    const dir = gitRepo({
      "lib.js": lib("b();", "Old."),
      "lib.test.js": 'import { tested } from "./lib.js";\ntested();\n',
    });
    git(dir, "switch", "-q", "-c", "feature");
    commit(dir, { "lib.js": lib("", "New.").replaceAll("  \n", ""), "new.js": "export function added() {}\n" });
    const review = await startReview(server, dir, { ...FAST, differentialConfig: { baseRef: "main" } });
    assert.doesNotMatch(JSON.stringify(review.started), /untested/);
    await review.read();
    await review.finish();
    const log = Deno.readTextFileSync(`${server.dataDir}/sessions/${review.started.sessionId}/events.jsonl`);
    const { untested } = JSON.parse(log.trim().split("\n").at(-1)).data.events.find(({ type }) =>
      type === "ended"
    ).ending;
    assert.deepEqual([untested.functions.map(({ name }) => name), untested.changed], [["trimmed", "added"], 3]);
  },
});
