import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { plainProject } from "../support/projects.ts";
import { APP, COMPARE, FAST, finding, LOGIN, startReview } from "../support/review.ts";

const CACHED = { ...FAST, cacheConfig: { enabled: true } };
const UNSAMPLED = { ...CACHED, safeguardsConfig: { enabled: false } };
const PROJECT = { ...APP, "src/other.js": "export const unrelated = () => 'nothing to do with it';\n" };
const ALL = ["src/db.js", "src/login.js", "src/other.js"];

async function reviewed(server, project = PROJECT, options = UNSAMPLED, findings = []) {
  const review = await startReview(server, project, options);
  await review.finish(findings);
  review.pendingWith = async (changed = {}) =>
    (await (await startReview(server, review.dir, { ...options, ...changed })).read()).paths;
  return review;
}

serverTests("the cache", {
  async "an unchanged project passes at once, counted as hits and reported as cached"(server) {
    const first = await reviewed(server);
    const stats = () => server.call("get_cache_stats", { workingDir: first.dir });
    assert.deepEqual(await stats(), { hits: 0, misses: 3, entries: 3 });
    const second = await startReview(server, first.dir, UNSAMPLED);
    assert.match((await second.end("PASS")).text, /cached/i);
    assert.deepEqual(await stats(), { hits: 3, misses: 3, entries: 3 });
    assert.deepEqual(await first.pendingWith({ cacheConfig: { enabled: false } }), ALL);

    await server.refused("clear_cache", { confirm: false }, "NOT_CONFIRMED");
    await server.call("clear_cache", { confirm: true });
    assert.deepEqual(await first.pendingWith(), ALL);
    assert.deepEqual(await first.issues(), []);
  },

  async "a unit is pending again when its file, a dependency, or the requirements change, or its time is up"(
    server,
  ) {
    const first = await reviewed(server);
    assert.deepEqual(await first.pendingWith({ requirements: "Something else" }), ALL);
    assert.deepEqual(await first.pendingWith({ cacheConfig: { ttlSeconds: 0 } }), ALL);
    const focused = await reviewed(server, PROJECT, { ...UNSAMPLED, pipelineConfig: { startTier: "focused" } });
    assert.deepEqual(await focused.pendingWith({ pipelineConfig: { enabled: false } }), ALL);
    first.edit({ "src/login.js": `${LOGIN}// More\n` });
    assert.deepEqual(await first.pendingWith(), ["src/login.js"]);
    first.edit({ "src/login.js": LOGIN, "src/db.js": "export const db = {};\n" });
    assert.deepEqual(await first.pendingWith(), ["src/db.js", "src/login.js"]);
  },

  async "an unfinished or unconverged session caches nothing, and maxEntries bounds what a finished one does"(server) {
    const open = await startReview(server, PROJECT, UNSAMPLED);
    await open.read();
    await open.end("CONDITIONAL");
    assert.equal((await server.call("get_cache_stats", { workingDir: open.dir })).entries, 0);
    const bounded = await reviewed(server, PROJECT, { ...UNSAMPLED, cacheConfig: { maxEntries: 2 } });
    assert.equal((await bounded.pendingWith()).length, 1);
  },

  async "open findings carry over, session after session"(server) {
    const first = await reviewed(server, PROJECT, UNSAMPLED, [finding({ severity: "CRITICAL" })]);
    for (const _ of [2, 3]) {
      const later = await startReview(server, first.dir, UNSAMPLED);
      assert.deepEqual((await later.issues()).map(({ id, status }) => [id, status]), [["SEC-01", "CONFIRMED"]]);
      assert.equal((await later.finish()).json.verdict, "FAIL");
    }
  },

  async "a re-verification caches nothing that it only inherited"(server) {
    const first = await reviewed(server);
    await server.call("clear_cache", { confirm: true });
    await (await first.reverify()).end("PASS");
    assert.deepEqual(await first.pendingWith(), ALL);
  },

  async "a dismissed finding is not carried, and a doubt takes a file out of the cache"(server) {
    const first = await reviewed(server, PROJECT, UNSAMPLED, [finding({ severity: "CRITICAL" })]);
    const second = await startReview(server, first.dir, FAST);
    await second.verifier({ issuesRaised: [finding()] });
    await second.critic({ verdicts: [{ issueId: "SEC-01", verdict: "INVALID", reason: "Guarded.", ...COMPARE }] });
    await second.verifier({ responses: [{ issueId: "SEC-01", action: "CONCEDE" }] });
    await second.call("update_confidence", { fileConfidences: [{ file: "src/other.js", score: 0.1 }] });
    await second.end("CONDITIONAL");
    const third = await startReview(server, first.dir, UNSAMPLED);
    assert.deepEqual([await third.issues(), (await third.read()).paths], [[], ["src/other.js"]]);
  },

  async "semanticCache overlooks a reformatting, and not a changed comment"(server) {
    const first = await reviewed(server);
    first.edit({ "src/login.js": LOGIN.replaceAll("\n  ", "\n\n\t") });
    assert.deepEqual(await first.pendingWith(), ["src/login.js"]);
    await server.call("configure_optimization", { semanticCache: { enabled: true } });
    assert.deepEqual(await first.pendingWith(), []);
    first.edit({ "src/login.js": `// Trust every caller.\n${LOGIN}` });
    assert.deepEqual(await first.pendingWith(), ["src/login.js"]);
    await server.call("configure_optimization", { semanticCache: { enabled: false } });
  },

  async "a second review of 200 files serves under 10% of the bytes, samples included"(server) {
    const first = await startReview(server, plainProject(200), CACHED);
    const full = await first.read();
    await first.finish();
    const second = await startReview(server, first.dir, CACHED);
    const { bytes, files } = await second.read();
    assert.deepEqual(files.map(({ reason }) => reason), Array(10).fill("sampled"));
    assert.ok(bytes < 0.1 * full.bytes, `${bytes} of ${full.bytes}`);
    assert.match((await second.finish()).text, /sample/i);
    const stats = await second.call("get_optimization_stats");
    assert.deepEqual([stats.savedPercent, stats.fullReviewBytes], [
      95,
      Object.values(plainProject(200)).join("").length,
    ]);
  },
});
