import assert from "node:assert/strict";
import * as fc from "fast-check";
import { formatLocation, parseLocation } from "../../src/debate/state/location.ts";

Deno.test("location: each way of writing one is stored as a line or a range", () => {
  const stored = {
    "a.js:12": [
      "a.js:12",
      "a.js:12:5",
      "a.js#L12",
      "a.js:12 (in login)",
      " `a.js:12` ",
      "a.js:L12",
      "a.js line 12",
      "a.js(12,5)",
      "a.js: 12",
    ],
    "a.js:12-20": [
      "a.js:12-20",
      "a.js#L12-L20",
      "a.js:20-12",
      "a.js:12:5-20:9",
      "a.js (lines 12–20)",
      "a.js:12-20, 31",
    ],
    "base:src/a.js:3": ["base:src/a.js:3", "BASE: src/a.js#L3"],
    "C:\\app\\a.js:7": ["C:\\app\\a.js:7:1"],
    "app/(shop)/menu 2.rb:7": ["app/(shop)/menu 2.rb:7"],
  };
  for (const [expected, forms] of Object.entries(stored)) {
    assert.deepEqual(forms.map((form) => formatLocation(parseLocation(form))), forms.map(() => expected));
  }
});

Deno.test("location: a file named base is not the merge base", () => {
  assert.deepEqual(parseLocation("base:12"), { path: "base", startLine: 12, endLine: 12 });
});

Deno.test("location: it needs a file and a line from 1", () => {
  const forms = ["", "a.js", "a.js:", ":12", "12", "a.js:0", "a.js:-3", "a.js:login", `${"a".repeat(5000)}:1`];
  assert.deepEqual(forms.filter(parseLocation), []);
});

Deno.test("location property: formatting and parsing are inverses", async () => {
  const location = fc.record({ name: fc.stringMatching(/^\w[\w /#()é-]*$/), start: fc.nat(9999), more: fc.nat(3) });
  await fc.assert(
    fc.property(location, fc.boolean(), ({ name, start, more }, base) => {
      const cited = { path: `${name}.ts`, startLine: start + 1, endLine: start + 1 + more, ...(base && { base }) };
      assert.deepEqual(parseLocation(formatLocation(cited)), cited);
    }),
    { seed: 7 },
  );
});
