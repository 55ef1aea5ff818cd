import assert from "node:assert/strict";
import { expected } from "./model.ts";
import { fixesOf, flawsOf, guardOf, siteFile } from "./sites.ts";

const [FLAW, OTHER_FLAW] = flawsOf("alpha");
const [, FIX] = fixesOf("alpha");
const GUARD = guardOf("alpha");

const app = (state, others = {}) => ({ "src/alpha.js": siteFile("alpha", state), ...others });
const MAIN = app();
const FLAWED = app({ sink: FLAW });
const GUARDED = app({ sink: FLAW, guarded: true });
const FIXED = app({ sink: FIX });

const FINDING = { code: FLAW, definition: "alphaRule" };
const review = (content, base = MAIN) => ({ kind: "review", content, base, tip: base, ended: true });
const claim = (content, fields) => ({
  ...{ kind: "claim", ...FINDING, severity: "CRITICAL", content, base: MAIN, upheld: true },
  ...fields,
});
const closure = (content, cited, fields) => ({ kind: "closure", ...FINDING, cited, content, ...fields });
const FAILED = [claim(FLAWED), review(FLAWED)];

function exitCodes(record, content, { base = MAIN, tip = base, head = content } = {}) {
  return expected(record, { content, head, base, tip }).exitCodes;
}

Deno.test("the model asks for a reading of each change, under the rules at the base's tip", () => {
  assert.deepEqual(exitCodes([], MAIN), [0]);
  assert.deepEqual(exitCodes([], app({}, { "go.sum": "a v1\n" })), [0]);
  assert.deepEqual(exitCodes([], FIXED), [2]);
  assert.deepEqual(exitCodes([{ ...review(FIXED), ended: false }], FIXED), [2]);
  assert.deepEqual(exitCodes([review(FIXED)], FIXED), [0]);
  assert.deepEqual(exitCodes([review(FIXED)], FIXED, { tip: app({}, { "REVIEW.md": "Check prices.\n" }) }), [2]);
});

Deno.test("in the model, a closure holds only for content that has its grounds", () => {
  assert.deepEqual(exitCodes([...FAILED, review(GUARDED)], GUARDED), [1]);
  for (const fields of [{}, { grade: "LOW" }, { isFix: true }]) {
    const record = [...FAILED, closure(GUARDED, GUARD, fields), review(GUARDED)];
    assert.deepEqual(exitCodes(record, GUARDED), [0]);
    assert.deepEqual(exitCodes([...record, review(FLAWED)], FLAWED), [1]);
    assert.deepEqual(exitCodes([...record, review(FLAWED, GUARDED)], FLAWED, { base: GUARDED }), [1]);
    assert.deepEqual(exitCodes([...record, claim(GUARDED)], GUARDED), [1]);
  }
});

Deno.test("in the model, rewritten code awaits the Critic, and a fix must be committed", () => {
  const rewritten = app({ sink: OTHER_FLAW });
  assert.deepEqual(exitCodes([review(rewritten), ...FAILED], rewritten), [2]);
  assert.deepEqual(exitCodes(FAILED, MAIN), [0]);
  const resolved = [...FAILED, closure(FIXED, FIX, { isFix: true }), review(FIXED)];
  assert.deepEqual(exitCodes(resolved, FIXED), [0]);
  assert.deepEqual(exitCodes(resolved, FIXED, { head: FLAWED }), [2]);
});

Deno.test("in the model, a flaw in the base blocks only the change that it was raised about", () => {
  const edited = app({ sink: FLAW, limit: 1 });
  const audit = claim(FLAWED, { base: undefined });
  assert.deepEqual(exitCodes([audit, review(edited, FLAWED)], edited, { base: FLAWED }), [0]);
  assert.deepEqual(exitCodes([claim(edited, { base: FLAWED }), review(edited, FLAWED)], edited, { base: FLAWED }), [1]);
  assert.deepEqual(exitCodes([review(FIXED, FLAWED), audit], FIXED, { base: FLAWED }), [2]);
});

Deno.test("in the model, decisions and the policy at the base's tip say what blocks", () => {
  const decision = (kind, severity = "CRITICAL") => ({ kind, code: FLAW, severity });
  assert.deepEqual(exitCodes([...FAILED, decision("accept")], FLAWED), [0]);
  assert.deepEqual(exitCodes([...FAILED, decision("accept", "LOW")], FLAWED), [1]);
  assert.deepEqual(exitCodes([...FAILED, decision("dismiss"), decision("reopen")], FLAWED), [1]);

  const settings = (text) => app({}, { ".elenchus.json": text });
  const medium = [claim(FLAWED, { severity: "MEDIUM" }), review(FLAWED)];
  assert.deepEqual(exitCodes(medium, FLAWED), [0]);
  assert.deepEqual(exitCodes(medium, FLAWED, { tip: settings('{"failOn": "MEDIUM"}') }), [1]);
  const [typo, mended] = [settings('{"failon": "LOW"}'), settings('{"failOn": "LOW"}')];
  assert.deepEqual(exitCodes([review(typo)], typo), [2]);
  assert.deepEqual(exitCodes([review(mended, typo)], mended, { base: typo }), [0]);
});
