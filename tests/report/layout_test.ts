import assert from "node:assert/strict";
import * as fc from "fast-check";
import { foldersOf } from "../../src/report/page/folders.ts";
import { layOut } from "../../src/graph_view/layout.ts";
import { htmlGraph } from "../../src/graph_view/page.ts";

Deno.test("a large flat project is drawn by its most connected files", () => {
  const files = Array.from({ length: 100 }, (_, index) => `f${index}.js`);
  const edges = Object.fromEntries(files.slice(0, -1).map((path) => [path, ["f99.js"]]));
  const page = htmlGraph({ files, edges, unresolved: [], unanalysed: [] }, {
    withoutGrammar: [],
    users: {},
  }, "flat");
  assert.equal(page.match(/<g class="box"/g).length, 30);
  assert.equal(page.match(/class="link main"/g).length, 29);
});

Deno.test("folders: every path is in exactly one, which it lies under, and there are never too many", async () => {
  const path = fc.array(fc.constantFrom(..."abcde"), { minLength: 1, maxLength: 4 }).map((parts) => parts.join("/"));
  const property = fc.property(
    fc.uniqueArray(path, { maxLength: 80 }),
    fc.integer({ min: 1, max: 9 }),
    (paths, most) => {
      const folders = foldersOf(paths, most);
      assert.ok(folders.size <= most);
      assert.deepEqual([...folders.values()].flat().sort(), [...paths].sort());
      for (const [name, inside] of folders) assert.ok(name === "./" || inside.every((path) => path.startsWith(name)));
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 300 });
});

Deno.test("layout: every node has one place, and only an arrow that closes a cycle fails to point down", async () => {
  const pair = fc.tuple(fc.nat(11), fc.nat(11)).filter(([from, to]) => from !== to);
  const property = fc.property(fc.uniqueArray(pair, { selector: String, maxLength: 40 }), (pairs) => {
    const { rows, links } = layOut(12, pairs.map(([from, to]) => ({ from, to, weight: 1 })), 3);
    const rowOf = (node) => rows.findIndex((row) => row.includes(node));
    const reaches = (start, goal) => {
      const found = new Set([start]);
      for (const node of found) for (const [from, to] of pairs) if (from === node) found.add(to);
      return found.has(goal);
    };
    assert.equal(new Set(rows.flat()).size, 12);
    assert.ok(rows.flat().length === 12 && rows.every((row) => row.length > 0 && row.length <= 3));
    for (const { from, to, kind } of links) assert.ok(kind === "back" ? reaches(to, from) : rowOf(from) < rowOf(to));
  });
  await fc.assert(property, { seed: 7, numRuns: 500 });
});

Deno.test("layout: an arrow is implied when a longer path says the same", () => {
  const { links } = layOut(3, [[0, 1], [1, 2], [0, 2]].map(([from, to]) => ({ from, to, weight: 1 })), 3);
  assert.deepEqual(links.map(({ kind }) => kind), ["main", "main", "implied"]);
});
