import assert from "node:assert/strict";
import * as fc from "fast-check";
import { isTestPath } from "../../src/base/file_kinds.ts";
import { findCycles } from "../../src/base/cycles.ts";
import { project } from "../support/graph.ts";

const SHOP = {
  "src/tax.ts": `export const RATE = 2;`,
  "src/price.ts": `
    import { RATE } from "./tax";
    export function total() { return RATE; }
    export function receipt() { return total(); }
    export function format() {}`,
  "src/index.ts": `export * from "./price";`,
  "src/cart.ts": `import { total } from "./index";\nexport const pay = () => total();`,
  "src/mail.ts": `import { receipt } from "./price";\nreceipt();`,
  "src/label.ts": `import { format } from "./index";\nformat();`,
  "src/cart.test.ts": `import { pay } from "./cart";\npay();`,
};

const listed = ({ affected }) => affected.map(({ path, line, depth }) => `${depth} ${path}:${line}`);

Deno.test("a change reaches importers, and not what it imports", async () => {
  const ripple = await project(SHOP).open().ripple("src/price.ts");
  assert.deepEqual(listed(ripple), [
    "1 src/index.ts:1",
    "1 src/mail.ts:1",
    "2 src/cart.ts:1",
    "2 src/label.ts:1",
    "3 src/cart.test.ts:1",
  ]);
  assert.deepEqual([ripple.tests, ripple.maxDepth, ripple.riskLevel], [["src/cart.test.ts"], 3, "LOW"]);
});

Deno.test("a function reaches its users and its callers' users, and no other importer of a barrel", async () => {
  const ripple = await project(SHOP).open().ripple("src/price.ts", { name: "total" });
  assert.deepEqual(listed(ripple), ["1 src/mail.ts:2", "2 src/cart.ts:2", "3 src/cart.test.ts:1"]);
  assert.deepEqual(ripple.callSites.map(({ path, line }) => `${path}:${line}`), ["src/cart.ts:2", "src/price.ts:3"]);
});

Deno.test("the reasons say what is untested or unknown", async () => {
  const { "src/cart.test.ts": _, ...withoutTest } = SHOP;
  const index = project({ ...withoutTest, "src/data.ts": new Uint8Array(64), "notes.swift": "" }).open();
  const untested = await index.ripple("src/price.ts");
  assert.equal(untested.riskLevel, "MEDIUM");
  assert.match(untested.reasons.join("\n"), /No test reaches it[^]*could not be analysed.*src\/data\.ts/);
  assert.match((await index.ripple("notes.swift")).reasons.at(-1), /Not in a supported language/);
});

Deno.test("a mistyped path or name is refused, with what was probably meant", async () => {
  const index = project(SHOP).open();
  await assert.rejects(index.ripple("src/prise.ts"), { code: "FILE_NOT_FOUND", next: /such as src\/price\.ts/ });
  await assert.rejects(index.ripple("lib/tax.ts"), { code: "FILE_NOT_FOUND", next: /such as src\/tax\.ts/ });
  await assert.rejects(index.ripple("src"), { code: "FILE_NOT_FOUND", message: /is a folder/ });
  await assert.rejects(index.ripple("src/price.ts", { name: "totals" }), {
    code: "FUNCTION_NOT_FOUND",
    next: /\(total\)/,
  });
});

Deno.test("a cycle ends, and a hub is critical", async () => {
  const spokes = Array.from({ length: 200 }, (_, i) => [`spoke${i}.js`, `import "./hub.js";`]);
  const ripple = await project({ "hub.js": `import "./spoke0.js";`, ...Object.fromEntries(spokes) }).open().ripple(
    "hub.js",
  );
  assert.deepEqual([ripple.affected.length, ripple.maxDepth, ripple.riskLevel], [200, 1, "CRITICAL"]);
});

Deno.test("two files share a cycle exactly when each reaches the other", async () => {
  const node = fc.constantFrom("a", "b", "c", "d", "e", "constructor");
  const property = fc.property(
    fc.array(fc.tuple(node, fc.array(node, { maxLength: 3 }))),
    node,
    node,
    (entries, a, b) => {
      const edges = new Map(entries);
      const reaches = (from, to) => {
        const seen = new Set([from]);
        for (const path of seen) for (const next of edges.get(path) ?? []) seen.add(next);
        return seen.has(to);
      };
      fc.pre(a !== b);
      const together = findCycles(Object.fromEntries(edges)).some((cycle) => cycle.includes(a) && cycle.includes(b));
      assert.equal(together, reaches(a, b) && reaches(b, a));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

Deno.test("a cycle may be longer than the call stack is deep", () => {
  const ring = Array.from({ length: 50_000 }, (_, i) => [`f${i}`, [`f${(i + 1) % 50_000}`]]);
  assert.equal(findCycles(Object.fromEntries(ring))[0].length, 50_000);
});

Deno.test("tests are known by the conventions of each language", () => {
  const tests =
    "a.test.ts __tests__/a.js a_test.go test_a.py conftest.py spec/a_spec.rb src/CartTest.java A.Tests/B.cs a.Tests.ps1";
  const others = "src/latest.ts contest/a.js testing.go Contest.java protest_form.py src/inspect.rb";
  assert.deepEqual(`${tests} ${others}`.split(" ").filter(isTestPath), tests.split(" "));
});
