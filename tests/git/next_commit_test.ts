// What is due for the commit that is about to be made: one that concludes a merge, or the very first.
import assert from "node:assert/strict";
import { against, branch, code, gateIn, PASSED, reviewed } from "../gate/commands.ts";
import { serverTests } from "../support/client.ts";
import { tempDir, writeFiles } from "../support/files.ts";
import { commit, git } from "../support/git.ts";

const changedIn = ({ started }) => started.differential.changedFiles.map((file) => file.path ?? file);

serverTests("the next commit", {
  async "while a merge is concluded, what it brings from the base is not due"(server) {
    const { dir, gate } = branch(server, { "both.js": code("ours") }, { "both.js": code("start") });
    git(dir, "switch", "-q", "main");
    commit(dir, { "both.js": code("theirs"), "main.js": code("main") });
    git(dir, "switch", "-q", "feature");
    assert.throws(() => git(dir, "merge", "main"));
    writeFiles(dir, { "both.js": code("resolved") });
    git(dir, "add", "-A");
    assert.deepEqual(changedIn(await reviewed(server, dir, [], against("main"))), ["both.js"]);
    await gate(0, PASSED, "--staged");
    commit(dir);
    await gate(0, PASSED);
  },

  async "before the first commit, every file is added"(server) {
    for (const base of ["auto", "HEAD", "start"]) {
      const dir = tempDir({ "a.js": code(base) });
      git(dir, "init", "-qb", "start");
      git(dir, "add", "-A");
      const gate = gateIn(server, dir, "--staged", "--base", base);
      await gate(2, /review/i);
      assert.deepEqual(changedIn(await reviewed(server, dir, [], against(base))), ["a.js"]);
      await gate(0, PASSED);
      writeFiles(dir, { "b.js": code("more") });
      git(dir, "add", "-A");
      await gate(2, /b\.js/);
    }
  },
});
