import assert from "node:assert/strict";
import { describeDecision } from "../../src/debate/state/decision.ts";

Deno.test("a decision is told with who, when, until when and why", () => {
  const decision = { kind: "accept", by: "tester", at: "2026-01-17T10:00:00.000Z", reason: "Internal" };
  assert.equal(describeDecision(decision), "Accepted by tester on 2026-01-17: Internal");
  const until = "2026-03-01T00:00:00.000Z";
  assert.equal(
    describeDecision({ ...decision, until }),
    "Accepted by tester on 2026-01-17, until 2026-03-01: Internal",
  );
});
