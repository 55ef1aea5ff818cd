import assert from "node:assert/strict";
import { BLOCKERS } from "../../src/debate/progress/blocker_table.ts";
import { blockers, leavesDebateOwed } from "../../src/debate/progress/blockers.ts";
import { exampleOf, nextOf } from "../../src/debate/progress/next.ts";
import { allowedVerdict } from "../../src/debate/progress/verdict.ts";
import { REPOSITORY } from "../support/cli.ts";
import { issue, sessionWith } from "./sessions.ts";

const codesOf = (changes) => blockers(sessionWith(changes)).map(({ code }) => code);
const pending = (cause) => ({ unit: { state: "pending", cause } });
const one = (fields) => ({ issues: [issue("SEC-01", fields)] });
const evaluated = (fields) => ({ evaluations: [{ type: "convergence", missing: [], issueCount: 0, ...fields }] });

/** For each code: what brings it about alone, the step and the words of `next`, and the field of its example. */
const CASES = {
  UNREAD_CODE: [pending(), "read", /get_context/],
  STALE_CODE: [pending("stale"), "read", /get_context/],
  LOW_CONFIDENCE: [pending("confidence"), "read", /get_context/],
  REJECTED_FINDING: [
    { lost: [{ id: "REJ-01", role: "verifier" }] },
    "verifier",
    /again for the rejected finding REJ-01/,
  ],
  UNRULED_ISSUE: [one(), "critic", /verdicts on SEC-01/, "verdicts"],
  UNANSWERED_CHALLENGE: [one({ status: "CHALLENGED" }), "verifier", /responses .* for SEC-01/, "responses"],
  UNVERIFIED_FIX: [one({ status: "CONFIRMED", fix: { files: [] } }), "critic", /SEC-01 in issuesResolved/],
  EVALUATION: [evaluated({ missing: ["Races"] }), "evaluate", /evaluate_convergence/],
  READER_MISSING: [{ readers: 2, isUnited: true, heard: [1] }, "verifier", /\(reader 2\) with issuesRaised/],
  UNANSWERED_QUESTION: [{ questions: [{ id: "Q1", text: "It runs" }] }, "verifier", /answers to Q1/, "answers"],
  UNDEBATED_CODE: [{ spokeAt: "1", servedAt: new Map([["a.js", "2"]]) }, "verifier", /served since the last round/],
  CATEGORY_MISSING: [{ cleanAreas: [] }, "verifier", /cleanAreas for each of SECURITY/, "cleanAreas"],
  NO_EDGE_CASES: [{ edgeCases: [] }, "verifier", /edgeCases/, "edgeCases"],
  MIN_ROUNDS: [{ rounds: "vc" }, "verifier", /round 3/],
  UNSTABLE: [{ rounds: "vcV" }, "critic", /round 4/],
  CRITIC_REQUIRED: [{ rounds: "vvv" }, "critic", /round 4/],
};

Deno.test("every blocker has a case here and a line in the manual", () => {
  assert.deepEqual(Object.keys(CASES), Object.keys(BLOCKERS));
  const manual = Deno.readTextFileSync(`${REPOSITORY}docs/tools.md`);
  assert.deepEqual(Object.keys(BLOCKERS).filter((code) => !manual.includes(`\`${code}\``)), []);
});

Deno.test("with no blocker, PASS is allowed and next is the end", () => {
  assert.deepEqual(codesOf(), []);
  assert.equal(allowedVerdict(sessionWith()).verdict, "PASS");
  assert.equal(nextOf(sessionWith()).nextStep, "end");
});

for (const [code, [changes, step, words, exampleField]] of Object.entries(CASES)) {
  Deno.test(`${code} rules out PASS, and next says what clears it`, () => {
    const session = sessionWith(changes);
    assert.deepEqual(codesOf(changes), [code]);
    assert.equal(allowedVerdict(session).verdict, "CONDITIONAL");
    assert.equal(nextOf(session).nextStep, step);
    assert.match(nextOf(session).next, words);
    assert.equal(Object.keys(exampleOf(session) ?? {})[0], exampleField);
  });
}

Deno.test("missing rounds and coverage leave a debate owed; reading and duties carry over by themselves", () => {
  const owing = Object.keys(CASES).filter((code) => leavesDebateOwed(sessionWith(CASES[code][0])));
  assert.deepEqual(owing, [
    "REJECTED_FINDING",
    "EVALUATION",
    "READER_MISSING",
    "UNDEBATED_CODE",
    "CATEGORY_MISSING",
    "NO_EDGE_CASES",
    "MIN_ROUNDS",
    "UNSTABLE",
    "CRITIC_REQUIRED",
  ]);
});

Deno.test("what does and does not block", () => {
  const nothingSaid = { rounds: "", cleanAreas: [], edgeCases: [] };
  const cached = { ...nothingSaid, unit: { state: "cached" } };
  const fast = { mode: { mode: "fast-track" } };
  const table = [
    ["all is cached", cached, []],
    ["all is cached, and a finding is unruled", { ...cached, ...one() }, ["UNRULED_ISSUE"]],
    ["all is cached, and a debate is owed", { ...cached, ...fast, owesDebate: true }, [
      "CATEGORY_MISSING",
      "NO_EDGE_CASES",
      "MIN_ROUNDS",
    ]],
    ["a log of format 1 owes a finding's callers", pending("impact"), ["UNREAD_CODE"]],
    ["a later push", { cleanAreas: [], edgeCases: [], resumed: { sessionIds: ["s0"] } }, []],
    ["a dispute", one({ status: "CHALLENGED", disputed: true }), []],
    ["a single pass with a finding", { mode: { mode: "single-pass" }, rounds: "V", ...one() }, []],
    ["a clean fast track", { ...fast, rounds: "v" }, []],
    ["a fast track that raised something", { ...fast, rounds: "V" }, ["CRITIC_REQUIRED"]],
    ["a softening evaluation", { ...fast, rounds: "v", ...evaluated({ softened: true }) }, ["CRITIC_REQUIRED"]],
    ["an evaluation that found no gap", { rounds: "Vc", ...evaluated() }, []],
    ["a finding after that evaluation", { rounds: "Vc", ...evaluated(), ...one({ status: "CONFIRMED" }) }, [
      "MIN_ROUNDS",
      "UNSTABLE",
    ]],
  ];
  for (const [name, changes, codes] of table) assert.deepEqual(codesOf(changes), codes, name);
});
