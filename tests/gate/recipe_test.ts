import assert from "node:assert/strict";
import { delimiter, join } from "node:path";
import { parse } from "yaml";
import { validRun } from "../report/sarif_schema.ts";
import { FROM_SOURCE, REPOSITORY, runProgram } from "../support/cli.ts";
import { tempDir } from "../support/files.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { APP, LOGIN, SQL } from "../support/review.ts";

const { env: JOB_ENV, steps } = parse(Deno.readTextFileSync(join(REPOSITORY, "docs/ci-workflow.yml"))).jobs.review;
const COMMANDS = steps.filter(({ run, name }) => run && !name.startsWith("Install"));

/** What the install step leaves on PATH, with a scripted client as the agent. */
function installed() {
  const script = (words) => `#!/bin/sh\nexec ${words.map((word) => `"${word}"`).join(" ")} "$@"\n`;
  const agent = [Deno.execPath(), "run", "-A", "--no-check", join(REPOSITORY, "tests/gate/scripted_agent.ts")];
  const bin = tempDir({ elenchus: script(FROM_SOURCE), claude: script(agent) });
  for (const name of ["elenchus", "claude"]) Deno.chmodSync(join(bin, name), 0o755);
  return bin;
}

/** Runs steps as a runner does, and returns the gate's result. `temp` is kept between runs, as the cache keeps it. */
function runnerFor(workspace) {
  const temp = tempDir({ env: "" });
  const env = {
    PATH: installed() + delimiter + Deno.env.get("PATH"),
    BASE: JOB_ENV.BASE.replace("${{ github.base_ref }}", "main"),
    GITHUB_WORKSPACE: workspace,
    RUNNER_TEMP: temp,
    GITHUB_ENV: join(temp, "env"),
    GITHUB_STEP_SUMMARY: join(temp, "summary.md"),
  };
  const read = (name) => Deno.readTextFileSync(join(temp, name));
  async function run(chosen) {
    let gate;
    for (const { id, run } of chosen) {
      const exported = Object.fromEntries([...read("env").matchAll(/^(\w+)=(.*)$/gm)].map((match) => match.slice(1)));
      const result = await runProgram(["bash", "-eo", "pipefail", "-c", run], {
        cwd: workspace,
        env: { ...env, ...exported },
      });
      if (id === "gate") gate = result;
      else assert.equal(result.code, 0, `${run}\n${result.stdout}${result.stderr}`);
    }
    return gate;
  }
  const uploaded = steps.find(({ uses }) => uses?.includes("upload-sarif")).with.sarif_file.replace(
    "${{ runner.temp }}",
    "",
  );
  return { run, read, sarif: () => validRun(read(uploaded)) };
}

Deno.test("the CI recipe: 1 on a flawed branch, 0 after the fix and its re-verification, 2 after one more commit", {
  // The recipe is for a Linux runner.
  ignore: Deno.build.os === "windows",
}, async () => {
  const workspace = gitRepo({ "src/db.js": APP["src/db.js"] });
  git(workspace, "update-ref", "refs/remotes/origin/main", "HEAD");
  git(workspace, "switch", "-q", "--detach");
  const { run, read, sarif } = runnerFor(workspace);

  commit(workspace, { "src/login.js": LOGIN });
  const flawed = await run(COMMANDS);
  assert.equal(flawed.code, 1, flawed.stdout + flawed.stderr);
  assert.match(flawed.stdout, /CRITICAL SEC-01 at src\/login.js:4/);
  assert.deepEqual(sarif().results.map(({ ruleId }) => ruleId), ["security/critical"]);
  assert.match(read("summary.md"), /^## Elenchus: FAIL/);

  const fix = commit(workspace, { "src/login.js": LOGIN.replace(SQL.evidence, "const sql = userByName(name);") });
  const fixed = await run(COMMANDS.filter(({ id }) => id));
  assert.equal(fixed.code, 0, fixed.stdout + fixed.stderr);
  const { results, properties } = sarif();
  assert.deepEqual([results, properties.commit, Boolean(properties.previousSessionId)], [[], fix, true]);

  commit(workspace, { "src/db.js": "export const db = {};\n" });
  const stale = await run(COMMANDS.filter(({ id }) => id === "gate"));
  assert.equal(stale.code, 2, stale.stdout + stale.stderr);
  assert.match(stale.stdout, /src\/db.js/);
});
