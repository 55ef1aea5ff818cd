import assert from "node:assert/strict";
import { inForce, isAbout } from "../../src/ledger/decisions.ts";
import { describeDecision } from "../../src/debate/state/decision.ts";
import { policyOf } from "../../src/review/scope/policy.ts";

Deno.test("a decision is told with who, when, until when and why", () => {
  const decision = { kind: "accept", by: "tester", at: "2026-01-17T10:00:00.000Z", reason: "Internal" };
  assert.equal(describeDecision(decision), "Accepted by tester on 2026-01-17: Internal");
  const until = "2026-03-01T00:00:00.000Z";
  assert.equal(
    describeDecision({ ...decision, until }),
    "Accepted by tester on 2026-01-17, until 2026-03-01: Internal",
  );
});

Deno.test("the latest decision rules, and only a lapsed reopening gives way to the one before", () => {
  const logs = {
    "": undefined,
    "accept dismiss": "dismiss",
    "accept reopen": undefined,
    "reopen accept": "accept",
    "accept:6": "accept",
    "accept:5": undefined,
    "dismiss accept:4": undefined,
    "dismiss reopen:4": "dismiss",
    "dismiss reopen:6": undefined,
  };
  for (const [log, kind] of Object.entries(logs)) {
    const decisions = (log.match(/\S+/g) ?? []).map((word) => word.split(":")).map(([kind, until]) => ({
      kind,
      until,
    }));
    assert.equal(inForce(decisions, "5")?.kind, kind, log);
  }
});

Deno.test("a decision speaks of its own finding, at its own place, up to its severity", () => {
  const finding = {
    fingerprint: "f",
    category: "SECURITY",
    severity: "HIGH",
    summary: "One",
    otherClaims: ["Two"],
    otherClaimIds: ["c2"],
  };
  const lines = { path: "a.js", startLine: 4, endLine: 5 };
  const cases = [
    [true, {}, {}, {}],
    [true, {}, { severity: "LOW", summary: "Reworded" }, { endLine: 9 }],
    [true, {}, { fingerprint: "g" }, {}],
    [false, {}, { fingerprint: "g" }, { endLine: 9 }],
    [false, {}, { fingerprint: "g", category: "CORRECTNESS" }, {}],
    [false, {}, { severity: "CRITICAL" }, {}],
    [false, {}, { summary: "Two" }, {}],
    [false, {}, { claim: "c2", summary: "[REDACTED]" }, {}],
    [true, {}, { claim: "c3", summary: "Two more" }, {}],
    [false, {}, {}, { startLine: 20, endLine: 21 }],
    [false, {}, {}, { path: "b.js" }],
    [false, {}, {}, { base: true }],
    [false, { place: undefined }, {}, {}],
    [true, { kind: "reopen", place: undefined }, { severity: "CRITICAL" }, {}],
  ];
  for (const [expected, decision, issue, place] of cases) {
    const about = isAbout({ kind: "accept", finding, place: lines, ...decision }, { ...finding, ...issue }, {
      ...lines,
      ...place,
    });
    assert.equal(about, expected, JSON.stringify([decision, issue, place]));
  }
});

Deno.test("the stricter of flag and file wins, and a default yields to either", () => {
  const loose = { failOn: "CRITICAL", minMode: "single-pass", minTier: "exhaustive", strict: false };
  const tight = { failOn: "LOW", minMode: "standard", minTier: "exhaustive", strict: true };
  assert.deepEqual(policyOf([{}, {}]), { failOn: "HIGH", minMode: "fast-track", minTier: "exhaustive", strict: false });
  assert.deepEqual([policyOf([loose, {}]), policyOf([{}, loose])], [loose, loose]);
  assert.deepEqual([policyOf([loose, tight]), policyOf([tight, loose])], [tight, tight]);
});
