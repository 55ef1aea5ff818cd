import assert from "node:assert/strict";
import { elenchus } from "../support/cli.ts";
import { callers, withServer } from "../support/client.ts";
import { APP, FAST, finding, startReview } from "../support/review.ts";

/** The server, with a count of what its client really received. */
function metered(server) {
  const spent = { calls: 0, bytes: 0 };
  const counting = callers(async (tool, input) => {
    const reply = await server.send(tool, input);
    spent.calls++;
    spent.bytes += reply.bytes;
    return reply;
  });
  return { ...counting, spent };
}

Deno.test("a session's cost is every reply that its client got, queries and refusals too", () =>
  withServer(async (server) => {
    const [first, second] = [metered(server), metered(server)];
    const other = await startReview(second, APP, FAST);
    assert.equal((await first.send("start_session", { target: ".", workingDir: "/no/such/folder" })).isError, true);
    const review = await startReview(first, APP, FAST);
    await review.send("get_role_prompt", { role: "verifier" });
    await other.issues();
    assert.equal((await review.end("PASS")).isError, true);
    await review.finish([finding()]);
    await other.finish();

    const { sessions } = JSON.parse((await elenchus(["sessions", "--json", "--data-dir", server.dataDir])).stdout);
    const costOf = ({ id }) => sessions.find(({ sessionId }) => sessionId === id).cost;
    assert.deepEqual([costOf(review), costOf(other)], [first.spent, second.spent]);
  }));
