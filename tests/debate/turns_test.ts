import assert from "node:assert/strict";
import { turnOf } from "../../src/debate/progress/next.ts";
import { isNextRound, roundFor, statusOf } from "../../src/debate/progress/turns.ts";
import { issue, sessionWith } from "./sessions.ts";

const unruled = { issues: [issue("SEC-01")] };
const challenged = { issues: [issue("SEC-01", { status: "CHALLENGED" })] };
const singlePass = { mode: { mode: "single-pass" } };
const threePasses = { mode: { mode: "single-pass", minRounds: 3 } };

Deno.test("whose turn it is, and how the session stands", () => {
  const table = [
    ["nobody has spoken", { rounds: "" }, "verifier", "initialized"],
    ["a finding awaits its ruling", { rounds: "V", ...unruled }, "critic", "verifying"],
    ["the Critic has not finished ruling", { rounds: "Vc", ...unruled }, "critic", "verifying"],
    ["a challenge awaits its answer", { rounds: "Vc", ...challenged }, "verifier", "verifying"],
    [
      "the Critic's own finding",
      { rounds: "vC", issues: [issue("A", { raisedBy: "critic" })] },
      "verifier",
      "verifying",
    ],
    ["a fix handed the turn over", { rounds: "vc", criticsTurn: true }, "critic", "verifying"],
    ["only coverage is missing", { edgeCases: [] }, "verifier", "verifying"],
    ["coverage is missing in the last round", { rounds: "vcvc", maxRounds: 4, edgeCases: [] }, "critic", "verifying"],
    ["a single pass needs more", { ...threePasses, rounds: "v" }, "verifier", "verifying"],
    [
      "code is to be read before the ruling",
      { rounds: "V", ...unruled, unit: { state: "pending" } },
      "verifier",
      "verifying",
    ],
    [
      "a grave finding was rejected",
      { rounds: "V", ...unruled, lost: [{ id: "REJ-01", role: "verifier" }] },
      "verifier",
      "verifying",
    ],
    ["all is done", {}, "complete", "converged"],
    ["no round is left for the mode", { rounds: "vc", maxRounds: 2 }, "complete", "stopped"],
    ["no round is left for a ruling", { maxRounds: 3, ...unruled }, "complete", "stopped"],
    ["the last round can take the answer", { maxRounds: 3, ...challenged }, "verifier", "verifying"],
    ["it has ended", { ended: { blockers: [] } }, "complete", "ended"],
  ];
  for (const [name, changes, turn, status] of table) {
    const session = sessionWith(changes);
    assert.deepEqual([turnOf(session), statusOf(session)], [turn, status], name);
  }
});

Deno.test("the round that a call belongs to, or why it has none", () => {
  const table = [
    [{ rounds: "" }, "verifier", 1],
    [{ rounds: "" }, "critic", "VERIFIER_FIRST"],
    [{ rounds: "v" }, "verifier", 1],
    [{ rounds: "v" }, "critic", 2],
    [{ rounds: "v", roleConfig: { requireAlternation: false } }, "verifier", 2],
    [{ rounds: "vc", criticsTurn: true }, "critic", 3],
    [{ rounds: "vc", maxRounds: 2 }, "critic", 2],
    [{ rounds: "vc", maxRounds: 2 }, "verifier", "MAX_ROUNDS"],
    [{ ...singlePass, rounds: "v" }, "verifier", 1],
    [{ ...singlePass, rounds: "v" }, "critic", "NO_CRITIC"],
    [{ ...threePasses, rounds: "v" }, "verifier", 2],
  ];
  for (const [changes, role, expected] of table) {
    const round = () => roundFor(sessionWith(changes), role);
    if (typeof expected === "string") assert.throws(round, { code: expected });
    else assert.equal(round(), expected, JSON.stringify([changes, role]));
  }
});

Deno.test("the same words are a new call only while the session waits for another round by that role", () => {
  const table = [
    [{ ...threePasses, rounds: "vv" }, true],
    [{ ...threePasses, rounds: "vvv" }, false],
    [{ ...singlePass, rounds: "v", edgeCases: [] }, false],
    [{ rounds: "v" }, false],
    [{ rounds: "v", roleConfig: { requireAlternation: false } }, false],
  ];
  for (const [changes, expected] of table) {
    assert.equal(isNextRound(sessionWith(changes), "verifier"), expected, JSON.stringify(changes));
  }
});
