import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { plainProject } from "../support/projects.ts";
import { APP, coverage, FAST, finding, startReview } from "../support/review.ts";

const RUN = { location: "run.js:1", evidence: "export const run = (code) => eval(code);" };
const PROJECT = { ...plainProject(20), "run.js": `${RUN.evidence}\n` };

const inTiers = (server, pipelineConfig = {}, project = PROJECT) =>
  startReview(server, project, { ...FAST, pipelineConfig, safeguardsConfig: { enabled: false } });
const tierOf = async (review) => (await review.call("get_pipeline_status")).currentTier;

serverTests("tiers", {
  async "the screen serves outlines and leads, under 20% of a full review, and allows no PASS"(server) {
    const project = { ...PROJECT, ...plainProject(200) };
    const full = await (await startReview(server, project)).read();
    const review = await inTiers(server, {}, project);
    await review.refused("complete_tier", {}, "TIER_UNREAD");
    const { text, bytes } = await review.read();
    assert.match(text, /^run\.js run:1\n {2}lead, line 1: /m);
    assert.doesNotMatch(text, /value \* 31/);
    assert.ok(bytes < 0.2 * full.bytes, `${bytes} of ${full.bytes}`);
    assert.match((await review.verifier(coverage(RUN))).next, /elenchus_complete_tier/);
    await review.refused("end_session", { verdict: "PASS" }, "VERDICT_NOT_ALLOWED");
    assert.match((await review.end("CONDITIONAL")).text, /screen/i);
  },

  async "completing the screen leads to the risky units, by the server's counts"(server) {
    const review = await inTiers(server);
    await review.read();
    const done = await review.call("complete_tier", { filesVerified: 21, issuesFound: 0, criticalIssues: 3 });
    assert.deepEqual([done.currentTier, done.counted.filesVerified, done.overruled], ["focused", 0, [
      "filesVerified",
      "criticalIssues",
    ]]);
    assert.deepEqual((await review.read()).paths, ["run.js"]);
    await review.verifier(coverage(RUN));
    assert.equal((await review.call("check_convergence_allowed")).allowed, true);
    assert.equal((await review.call("check_convergence_allowed", { strictMode: true })).allowed, false);
    assert.match((await review.end("PASS")).text, /focused/);
  },

  async "exhaustivePatterns adds files to the focused tier, and safeguards sample the rest"(server) {
    const pipelineConfig = { startTier: "focused", exhaustivePatterns: ["**/m3.js"] };
    assert.deepEqual((await (await inTiers(server, pipelineConfig)).read()).paths, ["lib/p0/m3.js", "run.js"]);
    const { files } = await (await startReview(server, PROJECT, { pipelineConfig })).read();
    assert.equal(files.filter(({ reason }) => reason === "sampled").length, 2);
  },

  async "the focused tier reads what changed since a baseline, however dull"(server) {
    const first = await startReview(server, PROJECT, FAST);
    await first.finish();
    await first.call("save_baseline", { workingDir: first.dir });
    first.edit({ "lib/p0/m0.js": PROJECT["lib/p0/m0.js"].replace("31", "37") });
    const options = {
      differentialConfig: {},
      pipelineConfig: { startTier: "focused" },
      safeguardsConfig: { enabled: false },
    };
    assert.deepEqual((await (await startReview(server, first.dir, options)).read()).paths, ["lib/p0/m0.js"]);
  },

  async "a severe finding escalates, unless autoEscalate is off"(server) {
    const after = async (severity, autoEscalate) => {
      const review = await inTiers(server, { startTier: "focused", autoEscalate });
      await review.verifier({ issuesRaised: [finding({ severity, ...RUN })] });
      return [await tierOf(review), (await review.read()).paths.length];
    };
    assert.deepEqual(await after("HIGH"), ["exhaustive", 21]);
    assert.deepEqual(await after("MEDIUM"), ["focused", 1]);
    assert.deepEqual(await after("HIGH", false), ["focused", 1]);
  },

  async "code past the budget is unread and costs the verdict, until the caller escalates"(server) {
    const review = await inTiers(server, { startTier: "exhaustive", maxTotalTokens: 1_000 });
    assert.equal((await review.read()).paths.length, 5);
    await review.verifier(coverage(RUN));
    assert.match(
      (await review.refused("end_session", { verdict: "PASS" }, "VERDICT_NOT_ALLOWED")).message,
      /over-budget/,
    );
    await review.call("escalate_tier", { targetTier: "exhaustive", reason: "Worth it" });
    assert.equal((await review.finish()).json.verdict, "PASS");
  },

  async "a scope escalates only its files, and a tier never goes down"(server) {
    const review = await inTiers(server, { startTier: "focused" });
    await review.read();
    const escalate = (fields) => ({ targetTier: "exhaustive", reason: "A hunch", ...fields });
    await review.refused("escalate_tier", escalate({ scope: ["lib/p9"] }), "FILE_NOT_FOUND");
    await review.call("escalate_tier", escalate({ scope: ["lib/p1"] }));
    assert.deepEqual([(await review.read()).paths.length, await tierOf(review)], [10, "focused"]);
    await review.call("escalate_tier", escalate());
    await review.refused("escalate_tier", escalate({ targetTier: "focused" }), "NOT_AN_ESCALATION");
    await (await startReview(server, APP)).refused("escalate_tier", escalate(), "NO_PIPELINE");
  },
});
