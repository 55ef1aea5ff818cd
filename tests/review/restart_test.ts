import assert from "node:assert/strict";
import { callers, withServer } from "../support/client.ts";
import { tempDir, writeFiles } from "../support/files.ts";
import { APP, COMPARE, coverage, finding, LOGIN, SQL, startReview } from "../support/review.ts";

/** Every reply of one review, without the ids and times that differ between any two. */
async function transcriptOf(send, dir) {
  const replies = [];
  const recording = callers(async (tool, input) => {
    const reply = await send(tool, input);
    replies.push([tool, JSON.stringify(reply.json), reply.text]);
    return reply;
  });
  writeFiles(dir, APP);
  const review = await startReview(recording, dir);
  await review.read();
  const opening = { issuesRaised: [finding(), finding({ summary: "Plain compare", ...COMPARE })], ...coverage() };
  await review.verifier(opening);
  await review.verifier(opening);
  await review.call("checkpoint");
  await review.critic({ verdicts: [{ issueId: "SEC-01", duplicateOf: "SEC-02" }] });
  await review.call("rollback", { toRound: 1 });
  review.edit({ "src/login.js": LOGIN.replace(SQL.evidence, "// Bound.\n  const sql = bind(name);") });
  await review.call("apply_fix", { issueId: "SEC-01", fixDescription: "Bind", filesModified: ["src/login.js"] });
  await review.read();
  await review.critic({
    issuesResolved: ["SEC-01"],
    verdicts: [{ issueId: "SEC-02", verdict: "INVALID", reason: "No.", ...COMPARE }],
  });
  await review.verifier({ responses: [{ issueId: "SEC-02", action: "CONCEDE" }] });
  await review.issues();
  assert.equal((await review.end("PASS")).json.verdict, "PASS");
  return JSON.stringify(replies, null, 1).replaceAll(review.id, "ID").replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, "TIME");
}

Deno.test("a review gives the same replies when the server is restarted before every call", async () => {
  const dir = tempDir();
  const steady = await withServer(({ send }) => transcriptOf(send, dir));
  const dataDir = tempDir();
  const restarted = await transcriptOf((tool, input) => withServer(({ send }) => send(tool, input), { dataDir }), dir);
  assert.equal(restarted, steady);
});
