import assert from "node:assert/strict";
import * as fc from "fast-check";
import { TextScanner } from "../../src/workspace/text_scan.ts";
import { WordHasher, WordIndex, WordTable } from "../../src/workspace/word_index.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { tempDir, writeFiles } from "../support/files.ts";
import { git, gitRepo } from "../support/git.ts";

async function wordsOf(workspace) {
  return await workspace.words((await workspace.listingToScan({})).files);
}

Deno.test("the index finds exactly the files that hold a word", () => {
  const text = fc.string({ unit: fc.constantFrom(..."abAB_1 .\né“"), maxLength: 30 });
  const word = fc.string({ unit: fc.constantFrom(..."abB_1"), minLength: 1, maxLength: 2 });
  const hasher = new WordHasher();
  const property = fc.property(fc.array(text), word, (texts, wanted) => {
    const files = texts.map((content, at) => ({ path: String(at), hashes: hasher.hashesOf(content) }));
    const holders = texts.flatMap((content, at) => new RegExp(`\\b${wanted}\\b`, "i").test(content) ? [`${at}`] : []);
    assert.deepEqual(
      new WordIndex(new WordTable(files), (path) => texts[path]).holders(wanted),
      holders,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

Deno.test("a scan reads any text that a review could, and sees an edit", async () => {
  const dir = tempDir({
    "cart.ps1": "Get-Cart",
    "schema.prisma": "model Cart { 价格 Int }",
    "wide.cs": new Uint8Array([0xff, 0xfe, ...[..."class Cart {}"].flatMap((letter) => [letter.charCodeAt(0), 0])]),
    "bare.cs": new Uint8Array([..."class Till {}"].flatMap((letter) => [letter.charCodeAt(0), 0])),
    "cells.ipynb": JSON.stringify({ cells: [{ cell_type: "code", source: ["x\ntill"] }] }, null, 1),
    ".env": "CART=1",
    ".gitignore": "out/",
    "out/cart.js": "cart",
  });
  const scanner = new TextScanner();
  const scan = () => wordsOf(Workspace.open(dir, { roots: [], scanner }));
  const words = await scan();
  assert.deepEqual(words.holders("Cart"), ["cart.ps1", "schema.prisma", "wide.cs"]);
  assert.deepEqual([words.holders("Get-Cart"), words.holders("价格")], [["cart.ps1"], ["schema.prisma"]]);
  assert.deepEqual(words.holders("till"), ["bare.cs", "cells.ipynb"]);
  Deno.writeTextFileSync(`${dir}/cart.ps1`, "Get-Card");
  assert.deepEqual((await scan()).holders("Cart"), ["schema.prisma", "wide.cs"]);
});

Deno.test("what is kept of settled files gives way to each kind of change", async () => {
  const changes = [
    [(dir) => writeFiles(dir, { "src/a.js": "card" }), []],
    [(dir) => writeFiles(dir, { "src/b.js": "cart" }), ["src/a.js", "src/b.js"]],
    [(dir) => writeFiles(dir, { "src/.gitignore": "" }), ["src/a.js", "src/old.js"]],
    [(dir) => writeFiles(dir, { ".git/info/exclude": "" }), ["local.js", "src/a.js"]],
    [(dir) => git(dir, "add", "-f", "local.js"), ["local.js", "src/a.js"]],
  ];
  const dirs = changes.map(() => gitRepo({ "src/a.js": "cart", "src/.gitignore": "old.js" }));
  for (const dir of dirs) {
    writeFiles(dir, { "src/old.js": "cart", "local.js": "cart", ".git/info/exclude": "local.js" });
  }
  await new Promise((settled) => setTimeout(settled, 2_100));
  for (const [at, [change, holders]] of changes.entries()) {
    const workspace = Workspace.open(dirs[at], { roots: [] });
    await wordsOf(workspace);
    assert.equal(await workspace.listingToScan({}), await workspace.listingToScan({}));
    change(dirs[at]);
    assert.deepEqual((await wordsOf(workspace)).holders("cart"), holders);
  }
});
