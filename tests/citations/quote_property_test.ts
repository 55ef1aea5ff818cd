import assert from "node:assert/strict";
import * as fc from "fast-check";
import { findQuote } from "../../src/quotes/find_quote.ts";

const RUNS = { seed: 20_261, numRuns: 300 };

const token = fc.constantFrom(..."user total f( ) [ ] ; , == = - + ... ...rest `t` 12: 404 'x' // { } 価格".split(" "));
const line = fc.tuple(fc.array(token, { maxLength: 4 }), fc.array(token, { maxLength: 4 }))
  .map(([head, tail]) => [...head, "value", ...tail].join(" "));
const excerpt = fc.array(line, { minLength: 1, maxLength: 12 }).chain((lines) =>
  fc.tuple(fc.nat(lines.length - 1), fc.nat(3)).map(([first, more]) => {
    const range = { startLine: first + 1, endLine: Math.min(lines.length, first + 1 + more) };
    return { lines, range, quoted: lines.slice(first, range.endLine) };
  })
);
const decoration = fc.constantFrom(
  (lines) => lines.join("\n"),
  (lines) => lines.join(" ").replaceAll(" ", "\n\t"),
  (lines) => lines.map((text, index) => `${index + 7}| ${text}`).join("\n"),
  (lines) => lines.map((text, index) => `+${index + 7}| ${text}`).join("\r\n"),
  (lines) => lines.map((text) => `+${text}`).join("\n"),
  (lines) => `Look at this:\n\`\`\`js\n${lines.join("\n")}\n\`\`\`\nIt is wrong.`,
  (lines) => lines.join("\n// ...\n"),
);

Deno.test("quote property: real lines are found where cited, however they are decorated", async () => {
  await fc.assert(
    fc.property(excerpt, decoration, ({ lines, range, quoted }, decorate) => {
      const result = findQuote(lines, decorate(quoted), range);
      assert.deepEqual([result.found, result.relocated], [true, false]);
    }),
    RUNS,
  );
});

Deno.test("quote property: one invented call spoils any quote", async () => {
  await fc.assert(
    fc.property(excerpt, decoration, fc.nat(), ({ lines, range, quoted }, decorate, at) => {
      const spoiled = quoted.with(at % quoted.length, quoted[at % quoted.length].replace("value", "invented(value)"));
      assert.equal(findQuote(lines, decorate(spoiled), range).found, false);
    }),
    RUNS,
  );
});

Deno.test("quote property: a line is found at its nearest copy", async () => {
  await fc.assert(
    fc.property(fc.array(fc.boolean(), { minLength: 1 }), fc.integer({ min: 1, max: 15 }), (copies, cited) => {
      const lines = copies.map((isCopy) => isCopy ? "  stop();" : "nonstop();");
      const [nearest] = copies.flatMap((isCopy, index) => isCopy ? [index + 1] : [])
        .sort((a, b) => Math.abs(a - cited) - Math.abs(b - cited));
      assert.equal(findQuote(lines, "stop();", { startLine: cited, endLine: cited }).range?.startLine, nearest);
    }),
    RUNS,
  );
});

Deno.test("quote property: any text gets a place inside the file or a reason", async () => {
  const noise = fc.array(
    fc.oneof(token, fc.constantFrom("\n", "```", "`", " ", "…", "\0", "@@", "\ud800"), fc.string()),
  )
    .map((parts) => parts.join(""));
  await fc.assert(
    fc.property(noise, noise, fc.nat(20), (text, evidence, cited) => {
      const lines = text.split("\n");
      const result = findQuote(lines, evidence, { startLine: cited, endLine: cited });
      const range = result.range ?? result.closest;
      assert.ok(result.found ? range : result.reason);
      assert.ok(!range || (range.startLine >= 1 && range.startLine <= range.endLine && range.endLine <= lines.length));
    }),
    RUNS,
  );
});
