import assert from "node:assert/strict";
import * as fc from "fast-check";
import { chunk } from "../../src/plan/chunks.ts";
import { editsOldLines, followRange, hunksBetween } from "../../src/plan/hunks.ts";
import { drawSamples } from "../../src/plan/sampling.ts";
import { addUnits, followEdit, markServed } from "../../src/plan/units.ts";

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 20_26, numRuns: 300 });
const numbersIn = (ranges) =>
  ranges.flatMap(({ startLine, endLine }) => Array.from({ length: endLine - startLine + 1 }, (_, n) => startLine + n));
const whole = (lines) => lines.length > 0 ? [{ startLine: 1, endLine: lines.length }] : [];
const plain = (lines) => ({ lines, definitions: [], leads: [] });

const anyLines = fc.array(fc.oneof(fc.constantFrom("", "}", "return;"), fc.stringMatching(/^[a-fé]{1,9}$/)), {
  maxLength: 80,
  size: "max",
});
const anyRange = fc.tuple(fc.integer({ min: 1, max: 80 }), fc.nat(20)).map(([startLine, more]) => ({
  startLine,
  endLine: startLine + more,
}));
const anyChunking = fc.record({
  maxLines: fc.integer({ min: 1, max: 30 }),
  maxBytes: fc.integer({ min: 1, max: 200 }),
});

Deno.test("chunks hold every line exactly once, within their limits", () =>
  check(anyLines, fc.array(anyRange), anyChunking, (lines, spans, chunking) => {
    const definitions = spans.filter(({ endLine }) => endLine <= lines.length);
    const units = chunk({ lines, definitions, leads: [] }, whole(lines), "target", chunking);
    assert.deepEqual(numbersIn(units), numbersIn(whole(lines)));
    for (const unit of units) {
      const size = unit.endLine - unit.startLine + 1;
      assert.ok(size <= chunking.maxLines && (size === 1 || unit.bytes <= chunking.maxBytes));
    }
  }));

Deno.test("no chunk splits a definition that would fit in one", () =>
  check(fc.array(fc.integer({ min: 1, max: 10 }), { minLength: 1 }), (sizes) => {
    let end = 0;
    const definitions = sizes.map((size) => ({ startLine: end + 1, endLine: end += size }));
    const lines = Array(end).fill("code");
    const units = chunk({ lines, definitions, leads: [] }, whole(lines), "target", { maxLines: 10, maxBytes: 1e9 });
    for (const unit of units) assert.ok(definitions.some(({ endLine }) => endLine === unit.endLine));
  }));

Deno.test("exactly the lines that were served count as read", () =>
  check(anyLines, fc.array(anyRange), anyChunking, (lines, served, chunking) => {
    const { units } = served.reduce(markServed, { units: chunk(plain(lines), whole(lines), "target", chunking) });
    const expected = [...new Set(numbersIn(served))].filter((line) => line <= lines.length).sort((a, b) => a - b);
    assert.deepEqual(numbersIn(units.filter(({ state }) => state === "served")), expected);
    assert.deepEqual(numbersIn(units), numbersIn(whole(lines)));
  }));

Deno.test("hunks turn one version into the other, and untouched lines are followed to themselves", () =>
  check(anyLines, anyLines, (before, after) => {
    const hunks = hunksBetween(before, after);
    const patched = [...before];
    for (const { oldStart, oldCount, newStart, newCount } of hunks.toReversed()) {
      patched.splice(oldStart - 1, oldCount, ...after.slice(newStart - 1, newStart - 1 + newCount));
    }
    assert.deepEqual(patched, after);
    before.forEach((text, index) => {
      const line = { startLine: index + 1, endLine: index + 1 };
      if (!editsOldLines(hunks, line)) assert.equal(after[followRange(hunks, line).startLine - 1], text);
    });
  }));

Deno.test("after an edit, a unit stays read only if its text is what was read, and no line is lost", () =>
  check(anyLines, fc.nat(80), fc.nat(5), anyLines, anyChunking, (before, at, removed, added, chunking) => {
    const after = before.toSpliced(at, removed, ...added.slice(0, 4));
    const textOf = (lines, { startLine, endLine }) => lines.slice(startLine - 1, endLine);
    const read = chunk(plain(before), whole(before), "target", chunking).map((unit) => ({
      ...unit,
      was: textOf(before, unit),
    }));
    const { kept, dirty } = followEdit(read, hunksBetween(before, after), after.length);
    for (const unit of kept) assert.deepEqual(textOf(after, unit), unit.was);
    const units = addUnits(kept, plain(after), { ranges: dirty, reason: "changed" }, chunking);
    assert.deepEqual(numbersIn(units), numbersIn(whole(after)));
  }));

Deno.test("each sampling strategy favours its own kind of file", () => {
  const unit = () => ({ startLine: 1, endLine: 1, bytes: 10, state: "cached", saving: "cache", reason: "target" });
  const names = ["risky", "recent", "imported", ...Array.from({ length: 17 }, (_, n) => `plain${n}`)];
  const files = new Map(names.map((path) => [path, { path, risk: path === "risky" ? 12 : 1, units: [unit()] }]));
  const factsOf = (path) => ({ age: path === "recent" ? 0 : 200, dependents: path === "imported" ? 12 : 0 });
  const favourite = (strategy) => {
    const drawn = Array.from(
      { length: 100 },
      (_, seed) => drawSamples({ files }, { strategy, rate: 0, minSamples: 1 }, { seed, factsOf })[0].path,
    );
    return names.find((name) => drawn.filter((path) => path === name).length > 50);
  };
  assert.deepEqual(["UNIFORM", "RISK_WEIGHTED", "CHANGE_WEIGHTED", "DEPENDENCY_WEIGHTED"].map(favourite), [
    undefined,
    "risky",
    "recent",
    "imported",
  ]);
});
