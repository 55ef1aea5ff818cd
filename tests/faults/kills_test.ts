import assert from "node:assert/strict";
import { join } from "node:path";
import { startServer, withServer } from "../support/client.ts";
import { readTree, tempDir } from "../support/files.ts";
import { slowProject } from "../support/projects.ts";
import { APP, finding, startReview } from "../support/review.ts";
import { allIssues, KILLS, logOf, untilKilled } from "./support.ts";

const KILLS_PER_STORE = 10;
/** Long enough that a kill can fall inside the write of one line. */
const OUTPUT = "Looked at the login. ".repeat(10_000);

function raise(server, sessionId, id, output = "") {
  const issuesRaised = [finding({ id, summary: `Finding ${id}`, severity: "LOW" })];
  return server.call("submit_round", { sessionId, role: "verifier", output, issuesRaised });
}

/** Raises findings and starts sessions. The kill comes when the log next grows, or a little after. */
async function writeAndKill(server, { id: sessionId, dir }, kill, acknowledged) {
  const raiseOne = async (name) => {
    await raise(server, sessionId, name, OUTPUT);
    acknowledged.issues.push(name);
  };
  await raiseOne(`K${kill}`);
  const log = logOf(server, sessionId);
  const size = Deno.statSync(log).size;
  const writers = [
    untilKilled((n) => raiseOne(`K${kill}-${n}`)),
    untilKilled(async () => acknowledged.sessions.push((await startReview(server, dir, { cacheConfig: {} })).id)),
  ];
  const wait = (ms) => new Promise((wake) => setTimeout(wake, ms));
  while (Deno.statSync(log).size === size) await wait(0);
  if (kill % 2 === 1) await wait(kill * 37 % 150);
  Deno.kill(server.pid, "SIGKILL");
  await Promise.all(writers);
}

async function checkNothingLost(server, sessionId, acknowledged) {
  const kept = new Set((await allIssues(server, sessionId)).map(({ id }) => id));
  assert.deepEqual(acknowledged.issues.filter((id) => !kept.has(id)), []);
  const stored = [...Deno.readDirSync(join(server.dataDir, "sessions"))].map(({ name }) => name)
    .filter((name) => !name.startsWith(".draft-"));
  assert.deepEqual(acknowledged.sessions.filter((id) => !stored.includes(id)), []);
  for (const id of stored) await server.call("check_convergence_allowed", { sessionId: id });
}

Deno.test("SIGKILL in the middle of writes loses no acknowledged call, and leaves every session readable", async () => {
  let calls = 0;
  for (let first = 0; first < KILLS; first += KILLS_PER_STORE) {
    let server = await startServer();
    const review = await startReview(server, tempDir(APP));
    const acknowledged = { issues: [], sessions: [] };
    for (let kill = first; kill < Math.min(KILLS, first + KILLS_PER_STORE); kill++) {
      await writeAndKill(server, review, kill, acknowledged);
      await server.close();
      server = await startServer({ dataDir: server.dataDir });
      await checkNothingLost(server, review.id, acknowledged);
    }
    await server.close();
    calls += acknowledged.issues.length + acknowledged.sessions.length;
  }
  console.log(`${KILLS} kills, ${calls} acknowledged calls, none lost`);
});

Deno.test("two servers and 50 parallel calls on one session lose nothing", () =>
  withServer((one) =>
    withServer(async (other) => {
      const { id: sessionId } = await startReview(one);
      const ids = Array.from({ length: 50 }, (_, n) => `P-${n}`);
      const replies = await Promise.all(ids.map((id, n) => raise(n % 2 ? one : other, sessionId, id)));
      assert.deepEqual(replies.map(({ accepted }) => accepted[0].id), ids);
      for (const server of [one, other]) {
        assert.deepEqual((await allIssues(server, sessionId)).map(({ id }) => id).sort(), ids.toSorted());
      }

      // Each server chooses an id under the lock, so none is given twice.
      const unnamed = (server, n) =>
        server.call("submit_round", { sessionId, role: "verifier", issuesRaised: [finding({ summary: `Flaw ${n}` })] });
      const chosen = await Promise.all([one, other, one, other].map(unnamed));
      assert.equal(new Set(chosen.flatMap(({ accepted }) => accepted.map(({ id }) => id))).size, 4);
    }, { dataDir: one.dataDir })
  ));

Deno.test("a server does not outlive a client that is killed in the middle of long work", async () => {
  const [workingDir, dataDir] = [slowProject(), tempDir()];
  const args = ["run", "-A", join(import.meta.dirname, "doomed_client.ts"), workingDir, dataDir];
  // The server inherits the client's stderr, and `output` waits until the last process that holds it has gone.
  const { stdout, stderr } = await new Deno.Command(Deno.execPath(), { args }).output();
  assert.deepEqual([stdout, stderr].map((bytes) => new TextDecoder().decode(bytes)), ["working\n", ""]);
  assert.deepEqual(Object.keys(readTree(dataDir)).filter((path) => path.startsWith("sessions")), []);
});
