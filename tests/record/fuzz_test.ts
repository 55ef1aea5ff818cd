// Whatever a ref holds, its readers give back what was signed, or refuse.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { hashOf } from "../../src/base/hash.ts";
import { Refusal } from "../../src/base/refusal.ts";
import { keysOfDecision, rowOf } from "../../src/ledger/index.ts";
import { sessionFrom } from "../../src/ledger/to_session.ts";
import { keyIdOf, keyPairIn, signatureOf } from "../../src/record/keys.ts";
import { encodeRecord, parseDecision, parseReview } from "../../src/record/records.ts";
import { indexText, paged, parseIndex, parsePage } from "../../src/record/signed_index.ts";

const RUNS = { seed: 1, numRuns: 300 };
const AT = "2030-01-01T00:00:00.000Z";
/** The first pair of RFC 8032. */
const PAIR = keyPairIn(
  "ELENCHUS-PRIVATE-KEY-" + "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60" +
    "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a",
);
const KEY_ID = keyIdOf(PAIR.publicKey);

const CODE = {
  citation: { path: "é.js", startLine: 1, endLine: 1, hash: "ab", code: [], digest: "cd" },
  words: ["run"],
};
const CLAIM = { fingerprint: "f", category: "SECURITY", severity: "HIGH", summary: "It runs" };
const REVIEW = {
  ...{ id: "one", startedAt: AT, at: AT, target: ".", base: "0a", mode: "standard", tier: "exhaustive" },
  ...{ requirements: "", rules: {}, unread: [], ending: { verdict: "FAIL", blockers: [] } },
  files: {
    "é.js": { hash: "ab", lines: 1, read: [[1, 1]], extent: "all", change: { hunks: [[1, 0, 1, 1]], edits: [7] } },
  },
  findings: [{
    ...CLAIM,
    ...{ claim: "c", id: "SEC-01", status: "CONFIRMED", raisedBy: "verifier", raisedAt: AT, isHeld: true },
    code: CODE,
    scope: ["run"],
    closures: [{ kind: "dismissed", at: AT, grounds: [{ must: "present", code: CODE }] }],
  }],
};
const DECISION = { kind: "dismiss", reason: "No.", by: "Max", at: AT, finding: CLAIM, code: CODE };
const ROW = { ...rowOf(REVIEW), record: hashOf(JSON.stringify(REVIEW)), folder: "é" };
const INDEX = {
  name: "Zoë",
  repository: { anchors: [], names: [], isShallow: false },
  parents: [],
  files: "",
  pages: [],
  rows: [ROW],
};

/** `text` with a stretch replaced, which may cut it short. */
function spliced(text) {
  return fc.tuple(fc.nat(text.length), fc.oneof(fc.nat(3), fc.constant(text.length)), fc.string({ unit: "binary" }))
    .map(([at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut)).filter((other) => other !== text);
}

/** The JSON of `value` with one of its parts, at any depth, replaced or left out. */
function misshapen(value) {
  let parts = 0;
  JSON.stringify(value, (_, part) => (parts++, part));
  return fc.tuple(fc.nat(parts - 1), fc.option(fc.jsonValue({ maxDepth: 1 }), { nil: undefined }))
    .map(([left, other]) => JSON.stringify(value, (_, part) => left-- === 0 ? other : part) ?? "");
}

async function isRefused(read) {
  try {
    await read();
    return false;
  } catch (error) {
    if (error instanceof Refusal) return true;
    throw error;
  }
}

Deno.test("what was written is read back, and no other text is", async () => {
  const index = await indexText(INDEX, PAIR);
  const record = encodeRecord(JSON.stringify(REVIEW));
  const { pages: [page] } = paged(Array(100).fill(ROW));
  assert.match(index + record + page, /^[\n -~]+$/);
  assert.deepEqual(await parseIndex(index, KEY_ID), { ...INDEX, key: PAIR.publicKey });
  assert.deepEqual(parseReview(record, ROW.record), REVIEW);
  assert.deepEqual(parsePage(page, hashOf(page))[0], ROW);

  const readers = [
    [index, (text) => parseIndex(text, KEY_ID)],
    [record, (text) => parseReview(text, ROW.record)],
    [page, (text) => parsePage(text, hashOf(page))],
  ];
  for (const [text, read] of readers) {
    await fc.assert(fc.asyncProperty(spliced(text), (other) => isRefused(() => read(other))), RUNS);
  }
});

Deno.test("what a trusted key signs in another shape is refused, or safe to use", async () => {
  const uses = [
    [REVIEW, (json) => {
      const entry = parseReview(encodeRecord(json), hashOf(json));
      return [rowOf(entry), sessionFrom(entry, { workspace: "" })];
    }],
    [DECISION, (json) => keysOfDecision(parseDecision(encodeRecord(json), hashOf(json)))],
    [{ format: 1, key: PAIR.publicKey, ...INDEX }, async (json) => {
      const { rows } = await parseIndex(`${await signatureOf(PAIR, json)}\n${json}\n`, KEY_ID);
      return rows.map(({ keys, record, at }) => [...keys, record.trim(), at.trim()]);
    }],
  ];
  for (const [value, use] of uses) {
    assert.equal(await isRefused(() => use(JSON.stringify(value))), false);
    let refused = 0;
    await fc.assert(
      fc.asyncProperty(misshapen(value), async (json) => void (refused += await isRefused(() => use(json)))),
      RUNS,
    );
    assert.ok(refused > RUNS.numRuns / 2, `only ${refused} were refused`);
  }
});

Deno.test("a record that inflates past the limit is refused", () => {
  const json = `"${" ".repeat(17 * 2 ** 20)}"`;
  assert.throws(() => parseReview(encodeRecord(json), hashOf(json)), /larger than 16 MB/);
});

Deno.test("the names and keys that other releases look for stay the same", () => {
  assert.equal(KEY_ID, "1f925c793c69d1ddf447");
  assert.deepEqual(ROW.keys, [143710513, 855184187, 461388536, 245443581, 10003297, 791031781, 859353368, 393883550]);
  assert.deepEqual(keysOfDecision(DECISION), [10003297, 859353368, 187676816]);
});
