import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { plainProject } from "../support/projects.ts";
import { APP, coverage, FAST, finding, startReview } from "../support/review.ts";

const CACHED = { ...FAST, cacheConfig: { enabled: true } };

/** Reviews 30 files once, and returns a starter of further sessions on them. */
async function cachedProject(server) {
  const first = await startReview(server, plainProject(30), CACHED);
  await first.finish();
  return (config) =>
    startReview(server, first.dir, { ...CACHED, safeguardsConfig: { periodic: { enabled: false }, ...config } });
}

const ONE_SAMPLE = { sampling: { rate: 0, minSamples: 1 } };
const pathsRead = async (review) => (await (await review).read()).paths;

serverTests("safeguards", {
  async "rate and minSamples size the sample, up to ten; alwaysFullPatterns is never cached"(server) {
    const start = await cachedProject(server);
    const sizeWith = async (config) => (await pathsRead(start(config))).length;
    assert.equal(await sizeWith({ sampling: { enabled: false } }), 0);
    assert.equal(await sizeWith({ sampling: { rate: 0, minSamples: 4 } }), 4);
    assert.ok([5, 6].includes(await sizeWith({ sampling: { rate: 20 } })));
    assert.equal(await sizeWith({ sampling: { rate: 100 } }), 10);
    const periodic = { enabled: false, alwaysFullPatterns: ["**/m7.js"] };
    assert.deepEqual(await pathsRead(start({ sampling: { enabled: false }, periodic })), ["lib/p0/m7.js"]);
  },

  async "a re-verification serves the files of alwaysFullPatterns, also those that the project has added since"(
    server,
  ) {
    const safeguardsConfig = { periodic: { alwaysFullPatterns: ["src/login.js"] } };
    const first = await startReview(server, { ...APP, "src/other.js": "run();\n" }, {
      ...FAST,
      target: "src",
      safeguardsConfig,
    });
    await first.finish();
    assert.deepEqual(await pathsRead(first.reverify()), ["src/login.js"]);
    first.edit({ ".elenchus.json": JSON.stringify({ alwaysFullPatterns: ["src/db.js"] }) });
    assert.deepEqual(await pathsRead(first.reverify()), ["src/db.js", "src/login.js"]);
  },

  async "a sample is closed only once served, and a flaw in it widens the plan"(server) {
    const start = await cachedProject(server);
    const review = await start(ONE_SAMPLE);
    const status = () => review.call("get_safeguards_status", { projectId: "old" });
    const { sampling: { samples: [{ path: filePath }] }, ignoredOptions } = await status();
    assert.deepEqual(ignoredOptions, ["projectId"]);
    await review.refused("record_sampling_result", { filePath, issuesFound: 0 }, "SAMPLE_UNREAD");
    const other = filePath === "lib/p0/m0.js" ? "lib/p0/m1.js" : "lib/p0/m0.js";
    await review.refused("record_sampling_result", { filePath: other, issuesFound: 0 }, "NOT_A_SAMPLE");
    await review.read();
    assert.equal((await review.call("record_sampling_result", { filePath, issuesFound: 0 })).widened, false);
    assert.equal((await status()).sampling.samples[0].closed, true);
    await review.call("record_sampling_result", { filePath, issuesFound: 1, severities: ["LOW"] });
    assert.equal((await pathsRead(review)).length, 9);

    const raising = await start(ONE_SAMPLE);
    await raising.read();
    await raising.verifier({ issuesRaised: [finding(raising.quotable)] });
    assert.equal((await pathsRead(raising)).length, 29);
  },

  async "a full review falls due by count or by time, and starts the count again"(server) {
    const start = await cachedProject(server);
    const periodic = (rules) => start({ sampling: { enabled: false }, periodic: rules });
    assert.equal((await pathsRead(periodic({ maxHoursSinceFull: 0 }))).length, 30);
    for (const _ of [1, 2]) assert.equal((await pathsRead(periodic({ incrementalThreshold: 2 }))).length, 0);
    const due = await periodic({ incrementalThreshold: 2 });
    assert.match((await due.call("get_safeguards_status")).periodic.reason, /2 incremental reviews/);
    assert.equal((await pathsRead(due)).length, 30);
    await due.finish();
    assert.equal((await pathsRead(periodic({ incrementalThreshold: 2 }))).length, 0);
  },

  async "a full review that is due has no tiers, and keeps the baseline's findings"(server) {
    const first = await startReview(server, { ...APP, ...plainProject(3) }, FAST);
    await first.finish([finding({ severity: "CRITICAL" })]);
    await first.call("save_baseline", { workingDir: first.dir });
    const safeguardsConfig = { periodic: { maxHoursSinceFull: 0 } };
    const due = await startReview(server, first.dir, {
      ...FAST,
      differentialConfig: {},
      pipelineConfig: {},
      safeguardsConfig,
    });
    assert.equal((await due.read()).files.filter(({ reason }) => reason === "target").length, 5);
    assert.equal((await due.finish()).json.verdict, "FAIL");
  },

  async "confidence only goes down, and a file under the minimum is served again"(server) {
    const lowered = async (options, score) => {
      const review = await startReview(server, APP, { ...FAST, ...options });
      await review.read();
      await review.verifier(coverage());
      await review.call("update_confidence", { fileConfidences: [{ file: "src/db.js", source: "skimmed", score }] });
      return review;
    };
    const mild = await lowered({}, 0.8);
    assert.deepEqual(await mild.blockers(), []);
    const raised = await mild.call("update_confidence", { fileConfidences: [{ file: "src/db.js", score: 1 }] });
    assert.deepEqual([raised.notLowered, raised.confidence.overall], [["src/db.js"], 0.96]);
    await mild.refused("update_confidence", { fileConfidences: [{ file: "none.js", score: 0 }] }, "FILE_NOT_FOUND");

    const strict = await lowered({ safeguardsConfig: { confidence: { minimumAcceptable: 0.9 } } }, 0.8);
    assert.deepEqual(await strict.blockers(), ["LOW_CONFIDENCE"]);
    assert.deepEqual(await pathsRead(strict), ["src/db.js"]);
    await strict.verifier();
    assert.deepEqual([await strict.blockers(), (await strict.call("get_safeguards_status")).confidence.overall], [
      [],
      1,
    ]);
  },
});
