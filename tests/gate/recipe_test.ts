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
    assert.throws(() => hooked("push", "origin", "HEAD:refs/heads/other"), /Gate closed/);
    git(dir, "tag", "-am", "Release", "v1", "main");
    git(dir, "tag", "trial");
    git(dir, "notes", "add", "-m", "Measured.", "main");
    hooked("push", "origin", "v1", "trial", "refs/notes/commits");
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
