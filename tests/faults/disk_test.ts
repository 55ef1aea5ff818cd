import assert from "node:assert/strict";
import { join } from "node:path";
import { serverTests, withServer } from "../support/client.ts";
import { readTree, tempDir, writeFiles } from "../support/files.ts";
import { resource } from "../support/resources.ts";
import { APP, FAST, finding, startReview } from "../support/review.ts";
import { limited, logOf } from "./support.ts";

const CACHED = { ...FAST, cacheConfig: {}, safeguardsConfig: { sampling: { enabled: false } } };
const ROUND = { role: "verifier", issuesRaised: [finding()] };
const onUnix = { ignore: Deno.build.os === "windows" };

function filesIn({ dataDir }, folder) {
  return Object.keys(readTree(dataDir, folder)).filter((path) => !path.endsWith("lock"));
}

function change(path, edit) {
  Deno.writeTextFileSync(path, edit(Deno.readTextFileSync(path)));
}

// A limit on the size of files stops a write part of the way through, as a full disk does.
Deno.test(
  "a full disk refuses the call, keeps the session, and takes a call that fits",
  onUnix,
  () =>
    withServer(async (server) => {
      const review = await startReview(server, APP, FAST);
      await review.read();
      const before = readTree(server.dataDir, "sessions");
      const large = "word ".repeat(100_000);
      const { next } = await review.refused("submit_round", { ...ROUND, output: large }, "STORE_UNWRITABLE");
      assert.match(next, /disk space/);
      const start = { target: ".", workingDir: review.dir, requirements: large };
      await server.refused("start_session", start, "STORE_UNWRITABLE");
      assert.deepEqual(readTree(server.dataDir, "sessions"), before);
      assert.deepEqual(await review.issues(), []);
      assert.equal((await review.finish([finding()])).json.verdict, "CONDITIONAL");
    }, { command: limited(["-f 128"]) }),
);

Deno.test("a store that takes no more bytes can still be read", onUnix, async () => {
  const dataDir = tempDir();
  const { id: sessionId, dir: workingDir } = await withServer(async (server) => {
    const review = await startReview(server);
    await review.call("submit_round", ROUND);
    return review;
  }, { dataDir });
  Deno.removeSync(join(dataDir, "cache"), { recursive: true });
  const before = readTree(dataDir);
  await withServer(async (server) => {
    await server.refused("checkpoint", { sessionId }, "STORE_UNWRITABLE");
    await server.refused("start_session", { target: ".", workingDir }, "STORE_UNWRITABLE");
    assert.equal((await server.call("get_issues", { sessionId })).length, 1);
    assert.match(await resource(server, `${sessionId}/report`), /The name reaches SQL/);
    assert.equal((await server.call("ripple_effect", { workingDir, changedFile: "src/db.js" })).totalAffected, 1);
  }, { dataDir, command: limited(["-f 0"]) });
  assert.deepEqual(readTree(dataDir), before);
});

serverTests("damage to a store in use", {
  async "a torn last line is dropped, and the session goes on"(server) {
    const review = await startReview(server, APP, FAST);
    change(logOf(server, review.id), (log) => `${log}{"v":1,"data":{"at":"20`);
    assert.equal((await review.finish()).json.verdict, "PASS");
  },

  async "a damaged log is refused by line, listed as such, and harms no other session"(server) {
    const damages = [
      [(log) => log.replace("reaches SQL", "reaches XML"), /line 3/],
      [(log) => log.split("\n").toSpliced(1, 1).join("\n"), /line 2/],
      [() => "", /line 1/],
      [() => "\0".repeat(5000), /line 1/],
    ];
    for (const [damage, where] of damages) {
      const review = await startReview(server);
      await review.call("submit_round", ROUND);
      await review.issues();
      change(logOf(server, review.id), damage);
      const damaged = Deno.readFileSync(logOf(server, review.id));
      assert.match((await review.refused("get_issues", {}, "SESSION_DAMAGED")).message, where);
      await review.refused("checkpoint", {}, "SESSION_DAMAGED");
      assert.deepEqual(Deno.readFileSync(logOf(server, review.id)), damaged);
      assert.equal((await resource(server)).sessions.find(({ id }) => id === review.id).status, "unreadable");
      assert.equal((await (await startReview(server, review.dir, FAST)).finish()).json.verdict, "PASS");
    }
  },

  async "a log that is cut before its damaged line goes on from there"(server) {
    const review = await startReview(server);
    await review.call("submit_round", ROUND);
    await review.critic({ verdicts: [{ issueId: "SEC-01", verdict: "VALID", reason: "It holds." }] });
    assert.equal((await review.issue("SEC-01")).status, "CONFIRMED");
    change(logOf(server, review.id), (log) => `${log.split("\n").slice(0, 3).join("\n")}\n`);
    assert.equal((await review.issue("SEC-01")).status, "RAISED");
    await review.call("checkpoint");
  },

  async "lost copies of files cost no finding"(server) {
    const review = await startReview(server, APP, FAST);
    await review.read();
    await review.call("submit_round", ROUND);
    for (const path of filesIn(server, `sessions/${review.id}/snapshots`)) writeFiles(server.dataDir, { [path]: "x" });
    review.edit({ "src/login.js": `// Moved down.\n${APP["src/login.js"]}` });
    assert.equal((await review.issue("SEC-01")).location, "src/login.js:5");
    assert.deepEqual((await review.read()).paths, ["src/login.js"]);
  },

  async "a damaged or deleted cache is a miss, and is built again"(server) {
    const dir = tempDir(APP);
    const linesToRead = async () => {
      const review = await startReview(server, dir, CACHED);
      assert.equal(review.started.mediator.graphEdges, 1);
      await review.finish();
      return review.started.context.linesToRead;
    };
    const all = await linesToRead();
    for (const path of filesIn(server, "cache")) change(join(server.dataDir, path), (text) => text.slice(0, -9));
    assert.equal(await linesToRead(), all);
    const inUse = await startReview(server, dir, CACHED);
    assert.equal(inUse.started.context.linesCached, all);
    Deno.removeSync(join(server.dataDir, "cache"), { recursive: true });
    assert.equal((await inUse.finish()).json.verdict, "PASS");
    assert.equal(await linesToRead(), all);
  },

  async "a damaged baseline is refused by name"(server) {
    const review = await startReview(server, APP, FAST);
    await review.finish();
    await review.call("save_baseline", { workingDir: review.dir });
    const [path] = filesIn(server, "baselines");
    writeFiles(server.dataDir, { [path]: "{}" });
    const { message } = await server.refused("get_diff_summary", { workingDir: review.dir }, "STORE_DAMAGED");
    assert.ok(message.includes(join(server.dataDir, path)));
    await startReview(server, review.dir);
  },

  async "a session deleted in the middle of calls stays deleted"(server) {
    const [review, other] = [await startReview(server), await startReview(server)];
    const folder = join(server.dataDir, "sessions", review.id);
    const calls = Array.from({ length: 20 }, (_, n) => review.send("submit_round", { ...ROUND, output: `Call ${n}` }));
    await calls[2];
    Deno.renameSync(folder, join(tempDir(), "deleted"));
    const errors = (await Promise.all(calls)).map(({ json }) => json.error);
    assert.deepEqual(errors.filter((error) => error && error !== "SESSION_NOT_FOUND"), []);
    await review.refused("get_issues", {}, "SESSION_NOT_FOUND");
    assert.throws(() => Deno.statSync(folder), Deno.errors.NotFound);
    await other.call("submit_round", ROUND);
  },

  async "what a newer version wrote is refused and left untouched"(server) {
    const [begun, continued] = [await startReview(server, APP, CACHED), await startReview(server)];
    await begun.finish();
    await begun.call("save_baseline", { workingDir: begun.dir });
    const newer = (text) => text.replaceAll('{"v":2,', '{"v":3,');
    change(logOf(server, begun.id), newer);
    change(logOf(server, continued.id), (log) => `${log}{"v":3,"anything":[]}\n`);
    const folders = ["baselines", "safeguards", "cache/reviews", `sessions/${begun.id}`, `sessions/${continued.id}`];
    for (const path of folders.slice(0, 3).flatMap((folder) => filesIn(server, folder))) {
      change(join(server.dataDir, path), newer);
    }
    const state = () => folders.map((folder) => readTree(server.dataDir, folder));
    const before = state();
    for (const review of [begun, continued]) {
      for (const tool of ["get_issues", "get_context", "checkpoint"]) await review.refused(tool, {}, "STORE_TOO_NEW");
    }
    for (const config of [{ differentialConfig: {} }, { cacheConfig: {} }]) {
      await server.refused("start_session", { target: ".", workingDir: begun.dir, ...config }, "STORE_TOO_NEW");
    }
    assert.deepEqual(state(), before);
  },

  async "the whole data directory may be deleted"(server) {
    const review = await startReview(server);
    Deno.removeSync(server.dataDir, { recursive: true });
    await review.refused("checkpoint", {}, "SESSION_NOT_FOUND");
    assert.equal((await (await startReview(server, APP, CACHED)).finish()).json.verdict, "PASS");
  },
});
