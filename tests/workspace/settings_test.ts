import assert from "node:assert/strict";
import { globMatcher } from "../../src/workspace/glob.ts";
import { parseSettings } from "../../src/workspace/settings.ts";

const EMPTY = { exclude: [], alwaysFullPatterns: [], accepted: [] };

Deno.test("settings: a BOM, comments and trailing commas change nothing", () => {
  const accepted = [{ fingerprint: "ab12", reason: "Internal only" }];
  const text = `\ufeff// ours\r\n{ "$schema": "x", "exclude": ["docs/**",], /* risks */ "accepted": ${
    JSON.stringify(accepted)
  }, }`;
  assert.deepEqual(parseSettings(text), { ...EMPTY, exclude: ["docs/**"], accepted });
  for (const nothing of [undefined, "", "// later", "{}"]) assert.deepEqual(parseSettings(nothing), EMPTY);
});

Deno.test("settings: a mistake is refused by name", () => {
  for (
    const [text, message] of [
      ['{\n"exclude": [oops]}', /line 2/],
      ["[]", /one JSON object/],
      ['{"excludes": []}', /"excludes" is not one of its keys/],
      ['{"exclude": "docs"}', /"exclude" must be an array/],
      ['{"alwaysFullPatterns": ["a", 1]}', /alwaysFullPatterns\[1\]/],
      ['{"accepted": [{"fingerprint": "ab12"}]}', /accepted\[0\].*reason/],
      ["[".repeat(100_000), /nested too deeply/],
    ]
  ) assert.throws(() => parseSettings(text), { code: "BAD_SETTINGS", message });
});

Deno.test("globs: patterns read as people mean them", () => {
  for (
    const [patterns, matching, others] of [
      [["*.test.{js,ts}"], ["a.test.js", "src/.a.test.ts"], ["a.js"]],
      [["fixtures/"], ["fixtures/a", "tests/fixtures/a/b.js"], ["fixtures.js"]],
      [["./docs", "/a.js"], ["docs/a.md", "a.js"], ["src/docs/a.md", "src/a.js"]],
      [["src\\gen\\*.ts"], ["src/gen/a.ts"], ["src/gen/x/a.ts", "lib/src/gen/a.ts"]],
      [["**/auth/**"], ["auth/a.js", "src/auth/x/a.js"], ["src/author/a.js"]],
      [["app/(shop)/[id]/**"], ["app/(shop)/[id]/page.tsx"], ["app/shop/i/page.tsx"]],
      [["docs/**", "!docs/run.js"], ["docs/a.md"], ["docs/run.js", "a.js"]],
      [["", "!", "["], [], ["a.js"]],
    ]
  ) assert.deepEqual([...matching, ...others].filter(globMatcher(patterns)), matching);
});
