import assert from "node:assert/strict";
import * as fc from "fast-check";
import { TextScanner } from "../../src/workspace/text_scan.ts";
import { hashWords, WordIndex } from "../../src/workspace/word_index.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { tempDir } from "../support/files.ts";

Deno.test("the index finds exactly the files that hold a word", () => {
  const text = fc.string({ unit: fc.constantFrom(..."abAB_1 .\né“"), maxLength: 30 });
  const word = fc.string({ unit: fc.constantFrom(..."abB_1"), minLength: 1, maxLength: 2 });
  const property = fc.property(fc.array(text), word, (texts, wanted) => {
    const files = texts.map((content, at) => ({ path: String(at), hashes: hashWords(content) }));
    const holders = texts.flatMap((content, at) => new RegExp(`\\b${wanted}\\b`, "i").test(content) ? [`${at}`] : []);
    assert.deepEqual(new WordIndex({ files: [], skipped: [] }, files, (path) => texts[path]).holders(wanted), holders);
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

Deno.test("a scan reads any text that a review could, and sees an edit", async () => {
  const dir = tempDir({
    "cart.ps1": "Get-Cart",
    "schema.prisma": "model Cart { 价格 Int }",
    "wide.cs": new Uint8Array([0xff, 0xfe, ...[..."class Cart {}"].flatMap((letter) => [letter.charCodeAt(0), 0])]),
    ".env": "CART=1",
    ".gitignore": "out/",
    "out/cart.js": "cart",
  });
  const scanner = new TextScanner();
  const scan = () => Workspace.open(dir, { roots: [], scanner }).words();
  const words = await scan();
  assert.deepEqual(words.holders("Cart"), ["cart.ps1", "schema.prisma", "wide.cs"]);
  assert.deepEqual([words.holders("Get-Cart"), words.holders("价格")], [["cart.ps1"], ["schema.prisma"]]);
  Deno.writeTextFileSync(`${dir}/cart.ps1`, "Get-Card");
  assert.deepEqual((await scan()).holders("Cart"), ["schema.prisma", "wide.cs"]);
});
