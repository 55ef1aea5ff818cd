// The manual's recipe under gitlab-ci-local, with its shell executor.
import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { seededFaults, TOKEN } from "../ci/mock_host.ts";
import { runProgram } from "../support/cli.ts";
import { tempDir, writeFiles } from "../support/files.ts";
import { commit, git } from "../support/git.ts";
import { LOGIN } from "../support/review.ts";
import { BOT_ID, mockGitlab } from "./mock_gitlab.ts";
import { HALF_MENDED, manual, MENDED, scratchEnvironment, scriptedReviewer, shop, SUPPLIES } from "./support.ts";

const RECIPE = parse(manual("ci-gitlab.yml"));
const STATE = ".gitlab-ci-local";

Deno.test("under gitlab-ci-local, the recipe takes a merge request through its life", async (test) => {
  const withoutImages = Object.entries(RECIPE).map(([name, { image: _, ...job }]) => [name, job]);
  const origin = shop({ ".gitlab-ci.yml": stringify(Object.fromEntries(withoutImages)) });
  const gitlab = mockGitlab(origin);
  const { state } = gitlab;
  const reviewer = scriptedReviewer();
  // The recipe's own command finds this `npx`, which stands in for the agent that it would fetch.
  const bin = tempDir();
  Deno.writeTextFileSync(
    join(bin, "npx"),
    `#!/bin/bash\n[[ " $* " == *" --mcp-config $ELENCHUS_MCP_CONFIG "* ]] || exit 9\n${reviewer.command}\n`,
    { mode: 0o755 },
  );
  let cache;

  /** Each pipeline has a clone of its own. Only the cache is common. */
  async function pipeline(variables) {
    const cwd = tempDir();
    git(cwd, "clone", "-q", origin, ".");
    git(cwd, "remote", "set-url", "origin", `${gitlab.url}/team/shop.git`);
    if (cache) cpSync(cache, join(cwd, STATE, "cache"), { recursive: true });
    writeFiles(cwd, { ".git/info/exclude": `${STATE}\n` });
    const prefix = tempDir();
    const flags = Object.entries(variables).flatMap(([name, value]) => ["--variable", `${name}=${value}`]);
    const env = { ...scratchEnvironment(join(prefix, "bin"), bin), npm_config_prefix: prefix };
    const { code, stdout, stderr } = await runProgram([
      SUPPLIES.gitlabCiLocal,
      "--shell-isolation",
      "--no-cleanup",
      ...flags,
    ], {
      cwd,
      env,
      clearEnv: true,
      stdin: "null",
    });
    if (existsSync(join(cwd, STATE, "cache"))) cache = join(cwd, STATE, "cache");
    // gitlab-ci-local does not collect this kind of report.
    const quality = (job) =>
      JSON.parse(Deno.readTextFileSync(join(cwd, STATE, "builds", job, RECIPE[job].artifacts.reports.codequality)));
    return { code, log: stdout + stderr, quality, cwd };
  }
  async function check(exitCode, variables = {}) {
    const result = await pipeline({
      CI_PIPELINE_SOURCE: "merge_request_event",
      CI_COMMIT_BRANCH: "",
      CI_API_V4_URL: `${gitlab.url}/api/v4`,
      CI_MERGE_REQUEST_IID: 7,
      CI_MERGE_REQUEST_PROJECT_ID: 1,
      CI_MERGE_REQUEST_PROJECT_URL: `${gitlab.url}/team/shop`,
      CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main",
      ELENCHUS_PACKAGE: SUPPLIES.tarball,
      ELENCHUS_GITLAB_TOKEN: TOKEN,
      ...variables,
    });
    assert.deepEqual([result.code === 0, state.mistakes], [exitCode === 0, []], result.log);
    assert.match(result.log, new RegExp(`exit ${exitCode}`));
    return result;
  }
  function note() {
    const ours = state.notes.filter(({ author }) => author.id === BOT_ID);
    assert.equal(ours.length, 1);
    return ours[0].body;
  }
  const linesOf = (issues) => issues.map(({ location }) => location.lines.begin);

  await test.step("the target branch has a report to compare with", async () => {
    const { code, log, quality } = await pipeline({ CI_COMMIT_BRANCH: "main", CI_DEFAULT_BRANCH: "main" });
    assert.equal(code, 0, log);
    assert.deepEqual(quality("elenchus-baseline"), []);
    assert.deepEqual([RECIPE["elenchus-baseline"].artifacts.expire_in, RECIPE.elenchus.cache.unprotect], [
      "never",
      true,
    ]);
  });

  await test.step("a flawed branch fails, with a note and Code Quality", async () => {
    for (let id = 0; id < 120; id++) state.notes.push({ id, author: { id: 1 }, body: "<!-- elenchus:summary -->" });
    commit(origin, { "src/login.js": LOGIN });
    state.fault = seededFaults(4);
    assert.deepEqual(linesOf((await check(1)).quality("elenchus")), [4, 6]);
    assert.match(note(), /do not merge[^]*compared loosely[^]*Its review took/);
    assert.ok(!reviewer.given().includes(TOKEN));
  });

  await test.step("another runner has the findings, with no reviewer to find them again", async () => {
    commit(origin, { "src/login.js": HALF_MENDED });
    assert.ok(linesOf((await check(1, { ELENCHUS_REVIEWER: "" })).quality("elenchus")).includes(6));
    assert.equal(reviewer.runs(), 1);
  });

  await test.step("the fix passes, and the one note says so", async () => {
    commit(origin, { "src/login.js": MENDED });
    state.closes.push({ description: "## Acceptance criteria\n- Signs people in" });
    assert.deepEqual((await check(0)).quality("elenchus"), []);
    assert.match(note(), /may merge[^]*Signs people in/);
  });

  await test.step("a record in the branch closes the gate, and does not reach the cache", async () => {
    commit(origin, { ".elenchus-record/forged": "PASS" });
    await check(2);
    assert.match(note(), /do not merge[^]*holds a record of its own/);
    assert.deepEqual(
      ["sessions", "forged"].map((name) => existsSync(join(cache, "elenchus-7/.elenchus-record", name))),
      [true, false],
    );
  });
  await gitlab.close();
});
