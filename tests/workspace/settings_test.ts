import assert from "node:assert/strict";
import * as fc from "fast-check";
import picomatch from "picomatch";
import { globMatcher } from "../../src/base/glob.ts";
import { parseSettings } from "../../src/workspace/settings.ts";

const EMPTY = { exclude: [], alwaysFullPatterns: [], accepted: [], trust: [] };

Deno.test("settings: a BOM, comments and trailing commas change nothing", () => {
  const accepted = [{ fingerprint: "ab12", reason: "Internal only" }];
  const text = `\ufeff// ours\r\n{ "$schema": "x", "exclude": ["docs/**",], /* risks */ "accepted": ${
    JSON.stringify(accepted)
  }, }`;
  assert.deepEqual(parseSettings(text), {
    ...EMPTY,
    exclude: ["docs/**"],
    accepted: [{ ...accepted[0], severity: "MEDIUM" }],
  });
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
      ['{"encodings": {"*.c": "klingon"}}', /encodings\["\*\.c"\] must be the name of an encoding/],
      ['{"exclude": ["donn\ufffdes"]}', /exclude\[0\] must be valid UTF-8/],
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
      [["e\u0301t\u00e9"], ["\u00e9t\u00e9/a.js", "e\u0301te\u0301/a.js"], ["ete/a.js"]],
      [["", "!", "["], [], ["a.js"]],
    ]
  ) assert.deepEqual([...matching, ...others].filter(globMatcher(patterns)), matching);
});

Deno.test("globs property: they match what picomatch does", async () => {
  const joined = (part, separator) => fc.array(part, { minLength: 1, maxLength: 4 }).map((all) => all.join(separator));
  const name = joined(fc.constantFrom("a", "b", "*a", "?", "[ab]", "[a-c]", "{a,bc}", "b*c"), "");
  const globs = joined(fc.oneof(name, fc.constantFrom("*", "**")), "/").filter((glob) => !/\*\/\*\*$/.test(glob));
  const paths = joined(joined(fc.constantFrom("a", "b", "c"), ""), "/");
  const agrees = (glob, path) => {
    const folders = path.split("/").map((_, depth, names) => names.slice(0, depth + 1).join("/"));
    return globMatcher([`/${glob}`])(path) === folders.some((folder) => picomatch.isMatch(folder, glob));
  };
  await fc.assert(fc.property(globs, paths, agrees), { seed: 1, numRuns: 3000 });
});

Deno.test("globs: those built to backtrack are answered, and too many are refused", async () => {
  const hostile = [`${"*a".repeat(200)}*b`, `${"**/a/".repeat(60)}b`, `${"*[!b]".repeat(100)}b`, "{".repeat(999)];
  assert.deepEqual(["a".repeat(250), `${"a/".repeat(99)}c`].filter(globMatcher(hostile)), []);
  for (const patterns of [["{a,b}".repeat(100)], Array(1001).fill("a"), ["a".repeat(1001)]]) {
    assert.throws(() => globMatcher(patterns), { code: "BAD_GLOB" });
  }
  const anyText = fc.string({ unit: fc.constantFrom(..."[]!^-{},*?/\\az$(😀\ud800"), maxLength: 12 });
  await fc.assert(fc.property(anyText, (glob) => void globMatcher([glob])("a")), { seed: 1, numRuns: 3000 });
});
