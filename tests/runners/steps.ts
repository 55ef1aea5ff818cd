// The action's own steps from the installed package, with no runner around them and no pause between requests.
import assert from "node:assert/strict";
import { cpSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { BOT, mockGithub } from "../ci/mock_github.ts";
import { TOKEN } from "../ci/mock_host.ts";
import { REPOSITORY, runProgram } from "../support/cli.ts";
import { tempDir } from "../support/files.ts";
import { git } from "../support/git.ts";
import { NODE, scratchEnvironment, scriptedReviewer, shop, SUPPLIES } from "./support.ts";

const DESCRIPTION = JSON.parse(Deno.readTextFileSync(SUPPLIES.githubDescription));
const PROGRAM = [
  NODE,
  "--import",
  join(REPOSITORY, "tests/ci/fast_clock.mjs"),
  join(SUPPLIES.installed, "elenchus-ci"),
];

/** `use` gets a repository with `files` on main, its pull request, and ways to run the job on it. */
export function jobTest(name, use, files = {}) {
  Deno.test(name, async () => {
    const origin = shop(files);
    const github = mockGithub(origin, DESCRIPTION);
    const reviewer = scriptedReviewer();
    const cache = join(tempDir(), "cache");

    /** `given` are the variables that action.yml makes of its inputs. */
    async function runJob(eventName, event, { ELENCHUS_KEY = "", ...given } = {}) {
      const files = tempDir({ env: "", output: "", summary: "", event: JSON.stringify(event) });
      const read = (file) => Deno.readTextFileSync(join(files, file));
      const workspace = tempDir();
      const env = {
        ...scratchEnvironment(SUPPLIES.installed),
        RUNNER_TEMP: tempDir(),
        GITHUB_ACTIONS: "true",
        GITHUB_API_URL: github.url,
        GITHUB_SERVER_URL: github.url,
        GITHUB_REPOSITORY: "team/shop",
        GITHUB_RUN_ID: "1",
        GITHUB_WORKSPACE: workspace,
        GITHUB_EVENT_NAME: eventName,
        GITHUB_EVENT_PATH: join(files, "event"),
        GITHUB_ENV: join(files, "env"),
        GITHUB_OUTPUT: join(files, "output"),
        GITHUB_STEP_SUMMARY: join(files, "summary"),
        ELENCHUS_GITHUB_TOKEN: TOKEN,
        ELENCHUS_BOT_LOGIN: BOT,
        ELENCHUS_COMMENT: "true",
        ELENCHUS_WORKFLOW: "elenchus.yml",
        ELENCHUS_REVIEWER: reviewer.command,
        ELENCHUS_KEY,
        ...given,
      };
      let log = "";
      async function step(word) {
        // As in action.yml, the reviewer's step is given neither.
        const own = word === "review" ? { ...env, ELENCHUS_GITHUB_TOKEN: "", ELENCHUS_KEY: "" } : env;
        const { code, stdout, stderr } = await runProgram([...PROGRAM, "github", word], { env: own, clearEnv: true });
        log += stdout + stderr;
        return code;
      }
      const result = (code) => ({ code, log, workspace, jobSummary: read("summary") });
      if (eventName === "issue_comment") return result(await step("rerun"));

      await step("withdraw");
      git(workspace, "clone", "-q", origin, ".");
      git(workspace, "switch", "-q", "--detach", event.pull_request?.head.sha ?? event.merge_group.head_sha);
      // A merge queue's branch has no access to the pull request's cache.
      const [record, hasCache] = [join(workspace, ".git/elenchus-record"), eventName === "pull_request"];
      if (hasCache && existsSync(cache)) cpSync(cache, record, { recursive: true });
      for (const word of ["prepare", "review", "conclude"]) assert.equal(await step(word), 0, log);
      if (hasCache && existsSync(record)) cpSync(record, cache, { recursive: true });
      return result(await step("gate"));
    }

    async function expect(exitCode, ...args) {
      const result = await runJob(...args);
      assert.deepEqual([result.code, github.state.mistakes], [exitCode, []], result.log);
      return result;
    }

    try {
      await use({
        origin,
        github,
        state: github.state,
        reviewer,
        cache,
        loseCache: () => rmSync(cache, { recursive: true, force: true }),
        check: (exitCode, given, event = github.pushEvent()) => expect(exitCode, "pull_request", event, given),
        say: (login, body, exitCode = 0) => expect(exitCode, "issue_comment", github.commentEvent(login, body)),
        queue(exitCode, given) {
          const base_sha = git(origin, "rev-parse", "main");
          const tree = git(origin, "merge-tree", "--write-tree", "main", "change");
          const head_sha = git(origin, "commit-tree", tree, "-p", "main", "-p", "change", "-m", "Merge");
          const head_ref = `refs/heads/gh-readonly-queue/main/pr-7-${base_sha}`;
          git(origin, "update-ref", head_ref, head_sha);
          return expect(exitCode, "merge_group", { merge_group: { head_ref, base_sha, head_sha } }, given);
        },
      });
    } finally {
      await github.close();
    }
  });
}
