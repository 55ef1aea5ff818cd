// Runs the manual's git hooks as they are written. Its CI recipes are tried in tests/runners.
import assert from "node:assert/strict";
import { delimiter, join } from "node:path";
import { installedBin, REPOSITORY } from "../support/cli.ts";
import { withServer } from "../support/client.ts";
import { tempDir, writeFiles } from "../support/files.ts";
import { commit, git, gitBytes, gitRepo } from "../support/git.ts";
import { APP, FAST, LOGIN, startReview } from "../support/review.ts";

const needsShell = { ignore: Deno.build.os === "windows" };
const PATH = installedBin() + delimiter + Deno.env.get("PATH");
const manual = (name) => Deno.readTextFileSync(join(REPOSITORY, "docs", name));

function hooksOf(server, dir) {
  return {
    install(name) {
      const [, text] = new RegExp(`\`\`\`sh\n(#!/bin/sh\n# .git/hooks/${name}\n.*?)\`\`\``, "s").exec(manual("ci.md"));
      Deno.mkdirSync(join(dir, ".git/hooks"), { recursive: true });
      Deno.writeTextFileSync(join(dir, ".git/hooks", name), text, { mode: 0o755 });
    },
    hooked: (...args) => gitBytes(dir, args, { PATH, ELENCHUS_DATA_DIR: server.dataDir }),
    async review() {
      const differentialConfig = { baseRef: "auto", resume: true };
      await (await startReview(server, dir, { ...FAST, differentialConfig })).finish();
    },
  };
}

Deno.test("the git hooks let through only what was reviewed", needsShell, () =>
  withServer(async (server) => {
    const origin = gitRepo(APP);
    const dir = tempDir();
    git(dir, "clone", "-q", origin, ".");
    git(dir, "switch", "-qc", "change");
    const { install, hooked, review } = hooksOf(server, dir);

    commit(dir, { "src/login.js": LOGIN.replace("==", "===") });
    install("pre-push");
    assert.throws(() => hooked("push", "origin", "change"), /Gate closed/);
    assert.throws(() => hooked("push", "origin", "HEAD:refs/heads/other"), /Gate closed/);
    git(dir, "tag", "-am", "Release", "v1", "main");
    git(dir, "tag", "trial");
    git(dir, "notes", "add", "-m", "Measured.", "main");
    hooked("push", "origin", "v1", "trial", "refs/notes/commits", "main:refs/heads/release");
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

Deno.test(
  "the pre-commit hook takes a first commit, and of a merge asks only for the resolution",
  needsShell,
  () =>
    withServer(async (server) => {
      const dir = tempDir(APP);
      git(dir, "init", "-q");
      const { install, hooked, review } = hooksOf(server, dir);
      install("pre-commit");
      git(dir, "add", "-A");
      assert.throws(() => hooked("commit", "-m", "Start"), /src\/login\.js/);
      await review();
      hooked("commit", "-m", "Start");

      const commitUnhooked = (files) => {
        writeFiles(dir, files);
        git(dir, "add", "-A");
        git(dir, "commit", "-qnm", "Change");
      };
      git(dir, "branch", "change");
      commitUnhooked({
        "src/db.js": "export const db = openTheirs();\n",
        "src/theirs.js": "export const theirs = 1;\n",
      });
      git(dir, "switch", "-q", "change");
      commitUnhooked({ "src/db.js": "export const db = openOurs();\n" });
      assert.throws(() => git(dir, "merge", "main"));
      writeFiles(dir, { "src/db.js": "export const db = openBoth();\n" });
      const isAboutResolution = ({ message }) => message.includes("src/db.js") && !message.includes("theirs.js");
      assert.throws(() => hooked("commit", "-am", "Merge"), isAboutResolution);
      await review();
      hooked("commit", "-am", "Merge");
      assert.equal(git(dir, "status", "--porcelain"), "");
    }),
);
