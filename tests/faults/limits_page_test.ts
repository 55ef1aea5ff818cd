import assert from "node:assert/strict";
import * as limits from "../../src/base/limits.ts";

Deno.test("docs/limits.md states every limit, with its value", () => {
  const page = Deno.readTextFileSync(new URL("../../docs/limits.md", import.meta.url));
  const stated = [...page.matchAll(/^\| `(\w+)` +\| ([\d,]+)( MiB)? +\|/gm)]
    .map(([, name, digits, mebibytes]) => [name, Number(digits.replaceAll(",", "")) * (mebibytes ? 2 ** 20 : 1)]);
  assert.deepEqual(Object.fromEntries(stated), { ...limits });
});
