// The whole server under the launcher's permissions: nothing leaks, and nothing that a review needs is denied.

import assert from "node:assert/strict";
import { basename, join } from "node:path";
import { withServer } from "../support/client.ts";
import { readTree, tempDir, writeFiles } from "../support/files.ts";
import { git, gitRepo } from "../support/git.ts";
import { APP, finding, startReview } from "../support/review.ts";

const PRIVATE = "export const notForReview = 42;";

for (const rooted of [true, false]) {
  Deno.test(`no link, .. or absolute path gets out of the workspace, ${rooted ? "with" : "without"} a root`, () => {
    const [root, outside] = [tempDir(APP), tempDir({ "private.js": PRIVATE })];
    Deno.symlinkSync(outside, join(root, "door"), { type: "junction" });
    const paths = ["door/private.js", `../${basename(outside)}/private.js`, join(outside, "private.js")];
    return withServer(async (server) => {
      const review = await startReview(server, root);
      assert.deepEqual((await review.read()).paths, Object.keys(APP).sort());
      for (const path of paths) {
        await review.refused("get_context", { file: path }, "OUTSIDE_WORKSPACE");
        await server.refused(
          "start_session",
          { workingDir: root, target: path, requirements: "All" },
          "OUTSIDE_WORKSPACE",
        );
        const { accepted } = await review.verifier({
          issuesRaised: [finding({ location: `${path}:1`, evidence: PRIVATE })],
        });
        assert.deepEqual(accepted, []);
      }
      for (const workingDir of rooted ? [outside, join(root, "door")] : []) {
        const { isError, json } = await server.send("start_session", { workingDir, target: ".", requirements: "All" });
        assert.ok(isError && json.next.includes("--root"), JSON.stringify(json));
      }
    }, { flags: rooted ? ["--root", root] : [] });
  });
}

Deno.test("a root that is part of a linked worktree is reviewed against git, and left byte for byte the same", () => {
  const main = gitRepo({ ...APP, ".gitignore": "ignored.js\n", "private.js": PRIVATE });
  const worktree = join(tempDir(), "worktree");
  git(main, "worktree", "add", "-b", "feature", worktree);
  writeFiles(worktree, { "src/new.js": "export const added = () => 1;\n", "src/ignored.js": PRIVATE });
  const before = [readTree(main), readTree(worktree)];
  const root = join(worktree, "src");
  return withServer(async (server) => {
    const review = await startReview(server, root, { differentialConfig: { enabled: true, baseRef: "main" } });
    assert.deepEqual(review.started.differential.changedFiles, [{ path: "new.js", status: "added" }]);
    assert.equal((await review.finish()).json.verdict, "PASS");
    assert.deepEqual([readTree(main), readTree(worktree)], before);
  }, { flags: ["--root", root] });
});
