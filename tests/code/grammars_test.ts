import assert from "node:assert/strict";
import { SyntaxReader } from "../../src/code/parse/parser.ts";
import { GRAMMARS } from "../../src/languages/table.ts";

const RELEASED = "typescript tsx javascript css rust go c cpp java csharp python ruby php bash powershell".split(" ");

Deno.test("every grammar has a name of its own, loads and parses, and the released ones are all there", async () => {
  const names = GRAMMARS.map(({ name }) => name);
  assert.deepEqual(names, [...new Set(names)]);
  assert.deepEqual(RELEASED.filter((name) => !names.includes(name)), []);
  const reader = new SyntaxReader();
  for (const grammar of GRAMMARS) {
    assert.ok((await reader.parse({ id: grammar.name, grammar }, "\n")).root.type, grammar.name);
  }
});
