import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { SCRIPTED_AGENT } from "../support/cli.ts";
import { tempDir } from "../support/files.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { APP, LOGIN, SQL } from "../support/review.ts";
import { actionRunner } from "./action_runner.ts";
import { BOT, mockGithub } from "./mock_github.ts";

const reviewer = `${SCRIPTED_AGENT.map((word) => `"${word}"`).join(" ")} --mcp-config "$ELENCHUS_MCP_CONFIG"`;

Deno.test("the action takes a pull request through its life", async (test) => {
  const origin = gitRepo({ "src/db.js": APP["src/db.js"] });
  git(origin, "switch", "-qc", "change");
  const github = await mockGithub(origin);
  const { state } = github;
  const run = actionRunner(origin, github.url);

  async function check(exitCode, inputs = {}) {
    const pull_request = { number: 7, base: { ref: "main" }, head: { sha: git(origin, "rev-parse", "change") } };
    const result = await run("pull_request", { pull_request }, { reviewer, ...inputs });
    assert.deepEqual(
      [result.exitCode, result.passed, state.mistakes],
      [String(exitCode), exitCode === 0, []],
      result.log,
    );
    return result;
  }
  async function say(login, body) {
    const comment = github.comment(login, { body });
    state.conversation.push(comment);
    const result = await run("issue_comment", { issue: { number: 7, pull_request: {} }, comment });
    assert.deepEqual([result.passed, state.mistakes], [true, []], result.log);
  }
  const ours = (comments) => comments.filter(({ user }) => user.login === BOT);
  function summary() {
    assert.equal(ours(state.conversation).length, 1);
    return ours(state.conversation)[0].body;
  }
  const fingerprintAt = (line) => /elenchus:finding (\w+)/.exec(state.inline.find((one) => one.line === line).body)[1];

  await test.step("a reviewer that fails closes the gate, and the summary says so", async () => {
    const chatter = Array.from(
      { length: 120 },
      () => github.comment("outsider", { body: "<!-- elenchus:summary -->" }),
    );
    state.conversation.push(...chatter);
    commit(origin, { "src/login.js": LOGIN });
    await check(2, { reviewer: "exit 1" });
    assert.match(summary(), /do not merge/i);
  });

  await test.step("where GitHub refuses the inline comments, the summary holds the findings", async () => {
    state.hidesDiff = true;
    await check(1);
    state.hidesDiff = false;
    assert.deepEqual(state.inline, []);
    assert.ok(summary().includes(SQL.evidence));
  });

  await test.step("three pushes give one summary, and no comment twice", async () => {
    commit(origin, { "src/login.js": `${LOGIN}\nexport const attemptsAllowed = 3;\n` });
    await check(1);
    commit(origin, { "src/login.js": `// Signs people in.\n${LOGIN}` });
    await check(1);
    commit(origin, { "src/login.js": LOGIN.replace(SQL.evidence, "const sql = userByName(name);") });
    await check(1);
    assert.deepEqual(state.inline.map(({ path, line }) => `${path}:${line}`), ["src/login.js:4", "src/login.js:6"]);
    assert.match(summary(), /do not merge[^]*compared loosely/i);
  });

  await test.step("an outsider's decision changes nothing", async () => {
    const { writes } = state;
    await say("outsider", `/elenchus accept ${fingerprintAt(6)} It is fine.`);
    await say("stranger", `/elenchus dismiss ${fingerprintAt(6)} It is fine.`);
    await say("maintainer", `Do not write\n/elenchus accept ${fingerprintAt(6)} without thinking.`);
    assert.equal(state.writes, writes);
    await say("maintainer", `/elenchus accept ${fingerprintAt(6)}`);
    await check(1);
    assert.match(summary(), /was not applied[^]*then your reason/);
    state.conversation.pop();
  });

  await test.step("a maintainer's opens the gate, reaches no shell, and a failed upload does not close it", async () => {
    const planted = join(tempDir(), "planted");
    const { reruns } = state;
    await say("maintainer", `/elenchus dismiss ${fingerprintAt(6)} --help "; touch ${planted}; $(touch ${planted})`);
    assert.equal(state.reruns, reruns + 1);
    const { failures, log } = await check(0, { sarif: "true" });
    assert.deepEqual(failures, ["Upload the SARIF"]);
    assert.match(log, /the reviewer is not needed[^]*maintainer.*\$\(touch /);
    assert.doesNotMatch(summary(), /do not merge|was not applied/i);
    assert.equal(existsSync(planted), false);
  });

  await test.step("a refused reopen does not undo a later decision", async () => {
    await say("maintainer", `/elenchus reopen ${fingerprintAt(6)} Look again.`);
    await say("maintainer", `/elenchus reopen ${fingerprintAt(6)} I agree.`);
    await check(1);
    await say("maintainer", `/elenchus accept ${fingerprintAt(6)} We can live with it.`);
    await check(0);
  });

  await test.step("a merge queue is gated, and gets no comment", async () => {
    const { writes } = state;
    const head_sha = commit(origin, { "src/db.js": "export const db = openDatabase();\n" });
    const base_sha = git(origin, "rev-parse", "main");
    const merge_group = { head_ref: `refs/heads/gh-readonly-queue/main/pr-7-${base_sha}`, base_sha, head_sha };
    const { exitCode, log } = await run("merge_group", { merge_group }, { reviewer });
    assert.deepEqual([exitCode, state.writes], ["0", writes], log);
    assert.match(log, /The scripted agent has reviewed/);
  });
  await github.close();
});
