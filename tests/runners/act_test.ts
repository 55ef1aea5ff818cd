// The workflows, whole. What the steps do in each case is in github_steps_test.ts, which is quicker.
import assert from "node:assert/strict";
import { mockGithub } from "../ci/mock_github.ts";
import { seededFaults } from "../ci/mock_host.ts";
import { readTree, tempDir } from "../support/files.ts";
import { commit } from "../support/git.ts";
import { LOGIN } from "../support/review.ts";
import { actRunner, workflowOf } from "./act.ts";
import { HALF_MENDED, manual, scriptedReviewer, shop, SUPPLIES } from "./support.ts";

Deno.test("under act, the workflow takes a pull request through its life", async (test) => {
  const origin = shop();
  const github = mockGithub(origin, JSON.parse(Deno.readTextFileSync(SUPPLIES.githubDescription)));
  const { state } = github;
  const { run, artifacts } = actRunner(github);
  const reviewer = scriptedReviewer();
  const workflows = (inputs, ref) => ({
    "elenchus.yml": workflowOf("ci-workflow.yml", { reviewer: reviewer.command, ...inputs }, ref),
  });
  async function check(exitCode, files, options) {
    const result = await run("pull_request", github.pushEvent(), files, options);
    assert.deepEqual([result.exitCode, state.mistakes], [exitCode, []], result.log);
    return result;
  }

  await test.step("from a commit it builds, reviews, comments and fails", async () => {
    commit(origin, { "src/login.js": LOGIN });
    const { passed, log } = await check(1, workflows({}, "main"));
    assert.equal(passed, false);
    assert.match(log, /\[Elenchus\/review\][^]*Building Elenchus/);
    assert.match(github.summary(), /do not merge/);
    assert.deepEqual(state.inline.map(({ line }) => line), [4, 6]);
    assert.match(readTree(artifacts)["elenchus.html"], /compared loosely/);
  });

  await test.step("a release installs its package, and other paths and a failing GitHub lose no finding", async () => {
    commit(origin, { "src/login.js": HALF_MENDED });
    state.fault = seededFaults(7);
    const { passed, log } = await check(1, workflows({ reviewer: "" }));
    state.fault = () => undefined;
    assert.deepEqual([passed, state.faults > 0, state.inline.length], [false, true, 2]);
    assert.doesNotMatch(log, /Building Elenchus/);
    assert.match(github.summary(), /do not merge[^]*compared loosely/);
  });

  await test.step("a comment's job never has the required name, and a command runs the review again", async () => {
    const chat = await run("issue_comment", github.commentEvent("maintainer", "Thanks."), workflows());
    assert.deepEqual([chat.passed, /Install/.test(chat.log)], [true, false], chat.log);
    const event = github.commentEvent("maintainer", `/elenchus dismiss ${github.fingerprintAt(6)} Both are hashes.`);
    const { passed, log } = await run("issue_comment", event, workflows());
    assert.deepEqual([passed, state.reruns, state.mistakes], [true, 1, []], log);
    assert.match(log, /\[Elenchus\/decision\]/);
  });

  await test.step("through the reusable workflow it passes, though an upload fails", async () => {
    const shared = workflowOf("ci-reusable.yml", { reviewer: reviewer.command, sarif: true });
    const repositories = {
      "ORGANISATION/workflows@main": tempDir({ ".github/workflows/elenchus-shared.yml": shared }),
    };
    const { passed, log } = await check(0, { "elenchus.yml": manual("ci-caller.yml") }, { repositories });
    assert.equal(passed, true, log);
    assert.match(github.summary(), /may merge[^]*Both are hashes/);
    assert.equal(JSON.parse(readTree(artifacts)["elenchus.sarif"]).version, "2.1.0");
  });

  await test.step("an advisory job passes and says exit 2, even where a wrong input stops it at once", async () => {
    const { passed, log } = await check(2, workflows({ advisory: true, "skip-drafts": "yes" }));
    assert.equal(passed, true);
    assert.match(log, /SKIP_DRAFTS is "yes". Set it to true or false[^]*nothing was checked/);
  });
  await github.close();
});
