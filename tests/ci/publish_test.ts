// The comments of a ruling, against a GitHub that fails.
import "./fast_clock.mjs";
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { publish } from "../../scripts/ci/github/publish.ts";
import { PullRequest } from "../../scripts/ci/github/pull_request.ts";
import { summaryText, withdrawSummary } from "../../scripts/ci/summary.ts";
import { MAX_COMMENT_BYTES } from "../../src/base/limits.ts";
import { BOT, mockGithub } from "./mock_github.ts";
import { FAULT_NAMES, seededFaults, TOKEN } from "./mock_host.ts";

const JOB = { head: "a".repeat(40), url: "https://github.test/team/shop/actions/runs/1", isAdvisory: false };
const STALE = "<!-- elenchus:summary -->\n## Elenchus: PASS, may merge";
const view = (exitCode) => ({ exitCode, reasons: [], findings: [], decisions: [], sessions: [] });
const PARTS = {
  job: JOB,
  progress: { notes: [] },
  ruling: { exitCode: 1, view: view(1), doubts: [] },
  report: "## Elenchus: FAIL, do not merge\n\nEvery detail.",
  advice: [],
};

function claim(line, severity = "HIGH", fingerprint = String(line).padStart(16, "0")) {
  const body = `<!-- elenchus:finding ${fingerprint} -->\n**${severity} SEC-01:** Line ${line}`;
  return { path: "a.js", line, side: "RIGHT", body };
}
const claims = (count) => Array.from({ length: count }, (_, at) => claim(at + 1));

/** The throttle keeps timers of its own. */
function githubTest(name, use) {
  Deno.test(name, { sanitizeOps: false, sanitizeResources: false }, async () => {
    const github = mockGithub();
    const { state } = github;
    const access = { apiUrl: github.url, token: TOKEN, botLogin: BOT, repository: "team/shop" };
    const post = (comments) =>
      publish(new PullRequest(access, 7), PARTS, { event: "COMMENT", body: "## FAIL, do not merge", comments });
    const reset = () => {
      Object.assign(state, { inline: [], reviews: [], conversation: [], places: () => true, fault: () => undefined });
    };
    reset();
    const log = console.log;
    const warnings = [];
    console.log = (line) => warnings.push(line);
    try {
      await use({ github, state, post, reset, warnings, pullRequest: new PullRequest(access, 7) });
      assert.deepEqual(state.mistakes, []);
    } finally {
      console.log = log;
      await github.close();
    }
  });
}
const linesOf = ({ inline }) => inline.map(({ line }) => line).sort((a, b) => a - b);

githubTest("failures that pass leave the one summary and each comment once", async ({ github, state, post, reset }) => {
  for (let seed = 1; seed <= 12; seed++) {
    reset();
    if (seed % 2) state.conversation.push(github.comment(BOT, { body: STALE }));
    state.fault = seededFaults(seed);
    await post(claims(12));
    assert.match(github.summary(), /do not merge/, `seed ${seed}`);
    assert.deepEqual(linesOf(state), linesOf({ inline: claims(12) }), `seed ${seed}`);
  }
  assert.ok(state.faults >= 12);
});

githubTest("whatever fails, nothing is posted twice or claimed falsely", async (world) => {
  const { github, state, post, reset, warnings } = world;
  const plans = fc.array(fc.option(fc.constantFrom(...FAULT_NAMES), { nil: undefined, freq: 2 }), {
    minLength: 8,
    maxLength: 30,
  });
  const property = fc.asyncProperty(plans, fc.boolean(), async ([...plan], hasSummary) => {
    reset();
    warnings.length = 0;
    if (hasSummary) state.conversation.push(github.comment(BOT, { body: STALE }));
    state.fault = () => plan.shift();
    await post(claims(12));
    const [summary] = github.ours();
    if (!summary || summary.body === STALE) assert.match(warnings.join(), /summary comment could not be written/);
    else if (state.inline.length < 12) assert.match(summary.body, /Every detail/);

    state.fault = () => undefined;
    await post(claims(12));
    assert.match(github.summary(), /do not merge/);
    assert.deepEqual(linesOf(state), linesOf({ inline: claims(12) }));
  });
  await fc.assert(property, { seed: 26, numRuns: 25 });
});

githubTest("inline comments that are always refused leave a summary with every finding", async (world) => {
  const { github, state, post, reset } = world;
  for (const fault of ["403", "502"]) {
    reset();
    state.conversation.push(github.comment(BOT, { body: STALE }));
    state.fault = (route) => route.startsWith("POST") ? fault : undefined;
    await post(claims(2));
    assert.match(github.summary(), /do not merge[^]*Every detail/);
  }
});

githubTest(
  "fifty comments go in small reviews, and one bad line costs only itself",
  async ({ github, state, post }) => {
    state.places = (_, { line }) => line !== 17;
    await post(claims(50));
    assert.deepEqual(linesOf(state), linesOf({ inline: claims(50) }).filter((line) => line !== 17));
    assert.match(github.summary(), /Every detail/);
  },
);

githubTest("a second or graver claim on the same code gets its own comment", async ({ state, post }) => {
  const severities = () => state.inline.map(({ body }) => /\*\*(\w+)/.exec(body)[1]);
  await post([claim(4, "MEDIUM")]);
  await post([claim(4, "CRITICAL"), claim(4, "MEDIUM")]);
  assert.deepEqual(severities(), ["MEDIUM", "CRITICAL"]);
  await post([claim(4, "HIGH"), claim(4, "LOW")]);
  assert.deepEqual(severities(), ["MEDIUM", "CRITICAL"]);
  await post([claim(4, "CRITICAL"), claim(4, "MEDIUM"), claim(4, "MEDIUM")]);
  assert.deepEqual(severities(), ["MEDIUM", "CRITICAL", "MEDIUM"]);
});

githubTest("copied markers count for nothing, on any page", async ({ github, state, post, pullRequest }) => {
  for (let at = 0; at < 120; at++) state.conversation.push(github.comment("outsider", { body: STALE }));
  state.inline.push(github.comment("outsider", claim(1)));
  state.reviews.push(github.comment("outsider", { state: "PENDING", body: "" }));
  await withdrawSummary(pullRequest, JOB);
  assert.equal(state.writes, 0);
  await post(claims(1));
  await post(claims(1));
  assert.deepEqual([state.conversation.length, linesOf(state), state.reviews.length], [121, [1, 1], 2]);
  await withdrawSummary(pullRequest, JOB);
  assert.match(github.summary(), /no ruling yet/);
});

Deno.test("a summary never says more than the job's ruling, and fits a comment", () => {
  const doubted = { exitCode: 2, view: view(0), doubts: ["The shared record could not be fetched. @all <b>"] };
  const overruled = summaryText({ ...PARTS, ruling: doubted, report: "## Elenchus: PASS, may merge" });
  assert.match(overruled, /do not merge[^]*could not be fetched. `@all` &lt;b&gt;/);
  assert.doesNotMatch(overruled, /may merge/);

  const report = "x".repeat(MAX_COMMENT_BYTES);
  const progress = { notes: ["y".repeat(900)], cost: { calls: 12, bytes: 48_211 } };
  const longest = summaryText({ ...PARTS, job: { ...JOB, isAdvisory: true }, progress, report });
  assert.ok(longest.length <= 65_536 && longest.includes(report));
  assert.match(longest, /advisory[^]*aaaaaaaaaaaa.*12 calls and 48,211 bytes/);
});
