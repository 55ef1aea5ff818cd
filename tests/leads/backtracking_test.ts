import assert from "node:assert/strict";
import * as fc from "fast-check";
import { backtrackingOf } from "../../src/languages/shared/leads/backtracking.ts";

function check(expected, patterns) {
  for (const pattern of patterns) {
    const { source, flags = "" } = typeof pattern === "string" ? { source: pattern } : pattern;
    assert.equal(backtrackingOf(source, flags), expected, source);
  }
}

Deno.test("a loop with two ways round it is exponential", () =>
  check("exponential", [
    /^(a+)+$/,
    /^(a|a)*$/,
    /^(\w+\s?)*$/,
    /^(\w|\d)+!/,
    /^(.*;)+x/,
    /^"(\\.|[^"])*"$/,
    /^(a{1,2})+$/,
    /^(ab|a|b)*c/,
    /^(a|A)+$/i,
    /^(?:(?!x)\w+)+y/,
    "(?x) ^ ( \\d+ # digits\n )+ $",
    "^(?P<word>[[:alnum:]]+)*\\Z",
  ]));

Deno.test("loops that share a text are polynomial, and the search itself is a loop", () =>
  check("polynomial", [/\s+$/, /\t*;/, /^\d+\.?\d*$/, /<.*>/, /^\s*(.*?)\s*$/, /^\s*#/m, /(ab)+c/, /\w+(?=:)/]));

Deno.test("loops that are delimited, anchored, bounded or cannot fail are linear", () =>
  check(undefined, [
    /\s+/g,
    /(a+)+/,
    /^\s*#/,
    /^(\w+,)*\w+$/,
    /^\d+(\.\d+)?$/,
    /^"(\\.|[^"\\])*"$/,
    /^(a|A)+$/,
    /^(\d\d)+$/,
    /^(%[\da-f]{2}|[a-z])+$/,
    /\s{0,20}$/,
    /(?<!\s)\s+$/,
    /\b\w+:/,
    /<[^<>]*>/,
    /a\+\*$/,
    "^(a++)+$",
    "^(?>\\w+\\s?)*$",
  ]));

Deno.test("a malformed or monstrous pattern gives no answer and no error", () =>
  check(undefined, [
    "(a+",
    "a+)",
    "[a+",
    "a+\\",
    "(".repeat(5_000) + "a+",
    "(".repeat(40) + "a+" + "){4}".repeat(40),
    "a?".repeat(3_000) + "b+",
  ]));

Deno.test("any text is analysed without an error, and a group round a pattern changes nothing", async () => {
  const pieces = fc.constantFrom(..."ab.^$|*+?", "(a|b)", "(a+)", "[^a]", "\\s", "{2,}", "(?=a)", "(?:ab*)");
  await fc.assert(
    fc.property(fc.string(), fc.array(pieces, { maxLength: 8 }), (noise, parts) => {
      backtrackingOf(`${noise}+`, "ix");
      assert.equal(backtrackingOf(`(?:${parts.join("")})`), backtrackingOf(parts.join("")));
    }),
    { seed: 1, numRuns: 300 },
  );
});
