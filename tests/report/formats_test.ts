import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { MAX_SARIF_RESULTS } from "../../src/base/limits.ts";
import { visible } from "../../src/base/text.ts";
import { FORMATS } from "../../src/report/formats.ts";
import { reportOf } from "../../src/report/model/report.ts";
import { sarifReport } from "../../src/report/sarif/sarif.ts";
import { cleanSession, failedSession, HOSTILE, hostileSession, Play } from "./sample_sessions.ts";
import { validRun } from "./sarif_schema.ts";

const runOf = (session, options = {}) => validRun(FORMATS.sarif(reportOf(session), options));

Deno.test("every format with a summary names the commit, content, mode, tier, share read and Critic", () => {
  const session = failedSession();
  const digest = reportOf(session).contentDigest.slice(0, 16);
  for (const name of ["markdown", "json", "sarif", "html", "github"]) {
    const text = FORMATS[name](reportOf(session), {});
    for (const fact of ["FAIL", "0123456789ab", digest, "fast-track", "exhaustive", "independent"]) {
      assert.ok(text.includes(fact), `${name} lacks ${fact}`);
    }
    assert.match(text, /83%|"percentRead": 83/);
    assert.match(text, /A citation proves that the code exists/);
  }
});

Deno.test("no format lets a control character through, and JSON keeps the text exact", () => {
  for (const format of Object.values(FORMATS)) {
    const text = format(reportOf(hostileSession()), {});
    assert.equal(visible(text), text);
  }
  assert.equal(JSON.parse(FORMATS.json(reportOf(hostileSession()), {})).findings[0].summary, HOSTILE);
  assert.doesNotMatch(FORMATS.html(reportOf(hostileSession()), {}), /<img/);
});

Deno.test("the digest follows the content, and each line in scope has one fate", () => {
  const digestOf = (files) => reportOf(new Play({ files }).session).contentDigest;
  assert.equal(digestOf({ a: ["1"], b: ["2"] }), digestOf({ b: ["2"], a: ["1"] }));
  assert.notEqual(digestOf({ a: ["1"], b: ["2"] }), digestOf({ a: ["1"], b: ["3"] }));

  const skipped = (saving) => ({ state: "skipped", saving });
  const units = {
    served: {},
    sampled: { reason: "sampled" },
    cached: { state: "cached" },
    baseline: skipped("baseline"),
    screened: skipped("tier"),
    overBudget: skipped("budget"),
    tooLong: skipped("too-long"),
    pending: { state: "pending" },
  };
  const files = Object.fromEntries(Object.keys(units).map((fate) => [fate, ["line"]]));
  const { coverage } = reportOf(new Play({ files, units }).session);
  for (const { path, lines } of coverage.files) assert.deepEqual(lines, { [path]: 1 });
  assert.deepEqual([coverage.linesRead, coverage.linesInScope, coverage.percentRead], [3, 8, 37]);
});

Deno.test("the Critic is independent only if every one of its rounds was reported so", () => {
  const criticOf = (...claims) =>
    reportOf(claims.reduce((play, independent) => play.verifier().critic({ independent }), new Play()).session).critic;
  assert.deepEqual(
    [criticOf(), criticOf(true, true), criticOf(true, undefined), criticOf(false), criticOf(undefined)],
    ["no-critic", "independent", "partly-independent", "not-independent", "not-reported"],
  );
});

Deno.test("SARIF: open findings are results, settled ones are suppressed or absent", () => {
  const run = runOf(failedSession());
  const rowOf = (
    { properties, ruleId, level, suppressions },
  ) => [properties.id, ruleId, level, suppressions[0]?.justification];
  assert.deepEqual(run.results.map(rowOf), [
    ["OPEN", "security/critical", "error", undefined],
    ["DISPUTED", "security/medium", "warning", undefined],
    ["ACCEPTED", "security/high", "error", "Accepted risk: The proxy limits it."],
    ["OLD", "security/high", "error", undefined],
    ["DISMISSED", "security/high", "error", "Dismissed: The caller checks first."],
  ]);
  for (const { ruleId, ruleIndex } of run.results) assert.equal(run.tool.driver.rules[ruleIndex].id, ruleId);
  assert.deepEqual(run.results[0].locations[0].physicalLocation.region, { startLine: 2, endLine: 3 });
  assert.deepEqual(runOf(failedSession(), { openOnly: true }).results.map(rowOf).map(([id]) => id), [
    "OPEN",
    "DISPUTED",
    "OLD",
  ]);
});

Deno.test("SARIF: a fingerprint survives moved lines and new words, and GitHub is left to hash the lines", () => {
  const fingerprintsOf = (lines, summary) => {
    const play = new Play({ files: { "a.js": lines } });
    const issuesRaised = ["A", "B"].map((id) => play.claim(id, "HIGH", summary, "a.js", lines.length));
    return runOf(play.verifier({ issuesRaised }).end()).results.map((result) => result.partialFingerprints);
  };
  const [first, second] = fingerprintsOf(["eval(text);"], "Eval");
  assert.deepEqual(fingerprintsOf(["// moved", "eval(text);"], "Code injection"), [first, second]);
  assert.deepEqual(Object.keys(first), ["elenchus/v1"]);
});

Deno.test("SARIF: an unfinished review is no successful run, and hostile text makes no link", () => {
  assert.equal(runOf(cleanSession()).invocations[0].executionSuccessful, true);
  const [unfinished] = runOf(new Play().verifier().session).invocations;
  assert.equal(unfinished.executionSuccessful, false);
  assert.match(unfinished.toolExecutionNotifications[0].message.text, /has not ended/);
  const [{ message, locations }] = runOf(hostileSession()).results;
  assert.ok(message.text.includes("\\[link\\](http://example.com)") && message.text.includes("{{0}}"));
  assert.equal(decodeURIComponent(locations[0].physicalLocation.artifactLocation.uri), `src/${HOSTILE}.js`);
});

Deno.test("SARIF: too many findings, or too large ones, are cut to GitHub's limits with a warning", () => {
  const report = reportOf(failedSession());
  const cut = (count, fields) => {
    const text = sarifReport({ ...report, findings: Array(count).fill({ ...report.findings[0], ...fields }) });
    const { results, invocations } = JSON.parse(text).runs[0];
    assert.ok(gzipSync(text).length < 10_000_000);
    assert.match(
      invocations[0].toolExecutionNotifications[0].message.text,
      RegExp(`^${count - results.length} findings`),
    );
    return results.length;
  };
  assert.equal(cut(MAX_SARIF_RESULTS + 2, { debate: [] }), MAX_SARIF_RESULTS);
  assert.ok(cut(700, { code: Array(40).fill("x".repeat(400)) }) < 700);
});
