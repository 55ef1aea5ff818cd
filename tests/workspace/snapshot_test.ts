import assert from "node:assert/strict";
import { join } from "node:path";
import { contentIdsOf, withContent } from "../../src/review/scope/repository.ts";
import { filesInScope } from "../../src/review/scope/scope.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { writeFiles } from "../support/files.ts";
import { commit, git, gitBytes, gitRepo } from "../support/git.ts";

function projectIn(dir, gitEnv = {}) {
  return { services: { gitEnv }, workspace: Workspace.open(dir, { roots: [], gitEnv }), work: {} };
}

/** The text of each path that differs from `base`. */
function changedIn(project, snapshot, base) {
  return withContent(project, snapshot, async (content) => {
    const request = { target: ".", base: { kind: "git", commit: base }, exclude: [], alwaysFullPatterns: [] };
    const { subjects } = await filesInScope(content, request);
    return Object.fromEntries(subjects.map(({ path }) => [path, content.workspace.read(path)?.text]));
  });
}

Deno.test("snapshots: a commit, the index and the disk each give their own content", async () => {
  const dir = gitRepo({ "app/a.js": "base();\n", "app/gone.js": "gone();\n", "app/.env": "A=1\n", "other.js": "" });
  const base = git(dir, "rev-parse", "HEAD");
  const head = commit(dir, { "app/a.js": "committed();\n", "app/gone.js": null, "other.js": "outside();\n" });
  writeFiles(dir, { "app/a.js": "staged();\n", "app/later.js": "later();\n" });
  git(dir, "add", "app/a.js");
  git(dir, "add", "-N", "app/later.js");
  writeFiles(dir, { "app/a.js": "onDisk();\n" });

  const project = projectIn(join(dir, "app"));
  assert.deepEqual(await changedIn(project, { commit: head }, base), {
    "a.js": "committed();\n",
    "gone.js": undefined,
  });
  assert.deepEqual(await changedIn(project, { staged: true }, head), { "a.js": "staged();\n" });
  assert.deepEqual(await changedIn(project, undefined, head), { "a.js": "onDisk();\n", "later.js": "later();\n" });
  await withContent(project, { commit: base }, async (content) => {
    assert.deepEqual((await content.workspace.walk(".")).files, ["a.js", "gone.js"]);
    assert.deepEqual(content.workspace.read(".env").lines, ["A=[REDACTED]"]);
    assert.equal((await contentIdsOf(content, ["a.js"])).get("a.js"), git(dir, "rev-parse", `${base}:app/a.js`));
  });
  assert.deepEqual([...await contentIdsOf(project, [".env", "gone.js"])], [[
    ".env",
    git(dir, "hash-object", "app/.env"),
  ]]);
});

Deno.test("snapshots: the index that git names to a hook is the one that is read", async () => {
  const dir = gitRepo({ "a.js": "base();\n" });
  writeFiles(dir, { "a.js": "all();\n" });
  gitBytes(dir, ["add", "a.js"], { GIT_INDEX_FILE: join(dir, ".git/index.lock") });
  const project = projectIn(dir, { indexFile: ".git/index.lock" });
  assert.deepEqual(await changedIn(project, { staged: true }, git(dir, "rev-parse", "HEAD")), { "a.js": "all();\n" });
});

Deno.test("snapshots: a file that a checkout rewrites reads as it does on disk", async () => {
  const dir = gitRepo({ ".gitattributes": "*.c ident\n", "a.c": "/* $Id$ */\n" });
  writeFiles(dir, { "a.c": null });
  git(dir, "checkout", "--", ".");
  const project = projectIn(dir);
  const committed = await withContent(project, { staged: true }, ({ workspace }) => workspace.read("a.c").hash);
  assert.equal(committed, project.workspace.read("a.c").hash);
});

Deno.test("snapshots: an absent file that git is told to skip is read from an index of any version", () => {
  for (const version of ["3", "4"]) {
    const dir = gitRepo({ "a.js": "staged();\n" });
    git(dir, "update-index", "--index-version", version, "--skip-worktree", "a.js");
    Deno.removeSync(join(dir, "a.js"));
    assert.equal(projectIn(dir).workspace.read("a.js")?.text, "staged();\n");
  }
});
