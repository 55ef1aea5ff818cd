import assert from "node:assert/strict";
import { WASM_NAMES } from "../../grammars/wasm.ts";
import { SyntaxReader } from "../../src/code/parse/parser.ts";

Deno.test("all 15 grammars load and parse", async () => {
  const reader = new SyntaxReader();
  const grammars = WASM_NAMES.filter((name) => name !== "web-tree-sitter");
  assert.equal(grammars.length, 15);
  for (const id of grammars) assert.ok(await reader.read({ id }, "\n", ({ root }) => root.type), id);
});
