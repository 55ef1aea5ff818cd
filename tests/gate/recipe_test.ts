// Runs the recipes of the manual as they are written. GitHub's action is tried in tests/clients.
import assert from "node:assert/strict";
import { delimiter, join } from "node:path";
import { parse } from "yaml";
import { installedBin, REPOSITORY, runProgram, SCRIPTED_AGENT } from "../support/cli.ts";
import { withServer } from "../support/client.ts";
import { tempDir, writeFiles } from "../support/files.ts";
import { commit, git, gitBytes, gitRepo } from "../support/git.ts";
import { APP, COMPARE, FAST, LOGIN, SQL, startReview } from "../support/review.ts";

const needsShell = { ignore: Deno.build.os === "windows" };
const PATH = installedBin({ claude: SCRIPTED_AGENT }) + delimiter + Deno.env.get("PATH");
const manual = (name) => Deno.readTextFileSync(join(REPOSITORY, "docs", name));

Deno.test(
  "the GitLab recipe: 1 on a flawed branch, 0 after the fix, 2 for a record in the branch",
  needsShell,
  async () => {
    const { script, artifacts } = parse(manual("ci-gitlab.yml")).elenchus;
    const cwd = tempDir();
    git(cwd, "clone", "-q", gitRepo({ "src/db.js": APP["src/db.js"] }), ".");
    git(cwd, "switch", "-q", "--detach");
    async function pipeline(files) {
      writeFiles(cwd, files);
      git(cwd, "add", ...Object.keys(files));
      git(cwd, "commit", "-qm", "Change");
      git(cwd, "clean", "-fq", "--exclude", ".elenchus-record");
      const env = {
        PATH,
        TMPDIR: tempDir(),
        BASE: "origin/main",
        CI_PROJECT_DIR: cwd,
        CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main",
      };
      return await runProgram(["bash", "-eo", "pipefail", "-c", script.join("\n")], { cwd, env });
    }
    const quality = () => JSON.parse(Deno.readTextFileSync(join(cwd, artifacts.reports.codequality)));

    const flawed = await pipeline({ "src/login.js": LOGIN });
    assert.equal(flawed.code, 1, flawed.stdout + flawed.stderr);
    assert.deepEqual(quality().map(({ location }) => location.lines.begin), [4, 6]);

    const mended = LOGIN.replace(SQL.evidence, "const sql = userByName(name);").replace(
      COMPARE.evidence,
      "if (matches(user, password)) {",
    );
    const fixed = await pipeline({ "src/login.js": mended });
    assert.equal(fixed.code, 0, fixed.stdout + fixed.stderr);
    assert.deepEqual(quality(), []);

    const forged = await pipeline({ ".elenchus-record/forged": "PASS" });
    assert.deepEqual([forged.code, forged.stdout], [2, "The branch holds a record of its own.\n"]);
  },
);

Deno.test("the git hooks let through only what was reviewed", needsShell, () =>
  withServer(async (server) => {
    const origin = gitRepo(APP);
    const dir = tempDir();
    git(dir, "clone", "-q", origin, ".");
    git(dir, "switch", "-qc", "change");
    const install = (name) => {
      const [, text] = new RegExp(`\`\`\`sh\n(#!/bin/sh\n# .git/hooks/${name}\n.*?)\`\`\``, "s").exec(manual("ci.md"));
      Deno.mkdirSync(join(dir, ".git/hooks"), { recursive: true });
      Deno.writeTextFileSync(join(dir, ".git/hooks", name), text, { mode: 0o755 });
    };
    const hooked = (...args) => gitBytes(dir, args, { PATH, ELENCHUS_DATA_DIR: server.dataDir });
    const review = async () =>
      (await startReview(server, dir, { ...FAST, differentialConfig: { baseRef: "auto", resume: true } })).finish();

    commit(dir, { "src/login.js": LOGIN.replace("==", "===") });
    install("pre-push");
    assert.throws(() => hooked("push", "origin", "change"), /Gate closed/);
    await review();
    writeFiles(dir, { "src/db.js": "export const db = openDatabase();\n" });
    hooked("push", "origin", "change");
    hooked("push", "origin", "--delete", "change");

    install("pre-commit");
    assert.throws(() => hooked("commit", "-am", "Open the database"), /src\/db\.js/);
    await review();
    hooked("commit", "-am", "Open the database");
    assert.equal(git(dir, "status", "--porcelain"), "");
  }));
