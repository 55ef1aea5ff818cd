// What makes git see another repository, history or file than we would: it is followed, or refused by name.
import assert from "node:assert/strict";
import { join } from "node:path";
import { gitEnvOf } from "../../src/git/config/environment.ts";
import { Repository } from "../../src/git/repository.ts";
import { elenchus, runProgram } from "../support/cli.ts";
import { tempDir, writeFiles } from "../support/files.ts";
import { commit, git, gitBytes, gitRepo } from "../support/git.ts";

async function changed(dir, variables = {}, snapshot = undefined) {
  const repository = Repository.open(dir, gitEnvOf((name) => ({ GIT_CONFIG_NOSYSTEM: "1", ...variables })[name]));
  try {
    const changes = await repository.detailedChangesSince(await repository.mergeBase("main"), snapshot, {});
    return changes.map(({ path, status }) => `${status} ${path}`);
  } finally {
    repository.close();
  }
}

function branched() {
  const dir = gitRepo({ "a.js": "one();\n" });
  const root = git(dir, "rev-parse", "HEAD");
  // Among commits of one second, the search for a merge base may go on to the root.
  for (const year of [2001, 2002, 2003]) {
    gitBytes(dir, ["commit", "-qm", "Old", "--allow-empty"], { GIT_COMMITTER_DATE: `${year}-01-01T00:00:00Z` });
  }
  git(dir, "switch", "-qc", "feature");
  return { dir, root, tip: commit(dir, { "src/b.js": "two();\n" }) };
}

Deno.test("git's variables: one that names another place is refused by name", async () => {
  const [{ dir }, other] = [branched(), gitRepo()];
  const places = {
    GIT_DIR: join(other, ".git"),
    GIT_WORK_TREE: other,
    GIT_COMMON_DIR: join(other, ".git"),
    GIT_OBJECT_DIRECTORY: join(other, ".git/objects"),
    GIT_GRAFT_FILE: join(other, "grafts"),
    GIT_SHALLOW_FILE: join(other, "shallow"),
    GIT_INDEX_FILE: join(other, ".git/index"),
  };
  for (const [name, value] of Object.entries(places)) {
    await assert.rejects(changed(dir, { [name]: value }, { staged: true }), new RegExp(name));
  }
  for (const cwd of [dir, tempDir()]) {
    const { code, stdout, stderr } = await elenchus(["gate", "--base", "main"], {
      cwd,
      env: { GIT_DIR: places.GIT_DIR },
    });
    assert.equal(code, 2);
    assert.match(stdout + stderr, /GIT_DIR names/);
  }
});

Deno.test("git's variables: those that git gives a hook are accepted", async () => {
  const { dir } = branched();
  const [linked, log] = [join(tempDir(), "linked"), join(tempDir(), "variables")];
  git(dir, "worktree", "add", "-q", "-b", "linked", linked);
  writeFiles(dir, { ".git/hooks/pre-commit": `#!/bin/sh\nenv > '${log.replaceAll("\\", "/")}'\n` });
  if (Deno.build.os !== "windows") Deno.chmodSync(join(dir, ".git/hooks/pre-commit"), 0o755);
  for (const [top, ...flags] of [[dir], [dir, "--git-dir=.git", "--work-tree=."], [linked]]) {
    git(top, ...flags, "commit", "-qm", "Empty", "--allow-empty");
    const lines = Deno.readTextFileSync(log).split("\n").filter((line) => /^GIT_(DIR|WORK|INDEX|COMMON)/.test(line));
    const variables = Object.fromEntries(lines.map((line) => line.split("=")));
    assert.ok(variables.GIT_INDEX_FILE && (variables.GIT_DIR || top === dir));
    assert.deepEqual(await changed(top, variables, { staged: true }), ["added src/b.js"]);
    assert.deepEqual(await changed(join(top, "src"), variables), ["added b.js"]);
  }
});

Deno.test("replace refs and grafts: refused where the answer rests on them, and nowhere else", async () => {
  const { dir, root, tip } = branched();
  git(dir, "replace", "--graft", root, git(dir, "commit-tree", "-m", "Older history", "main^{tree}"));
  assert.deepEqual(await changed(dir), ["added src/b.js"]);
  git(dir, "replace", tip, "main");
  await assert.rejects(changed(dir), new RegExp(`refs/replace/${tip}`));
  git(dir, "pack-refs", "--all");
  await assert.rejects(changed(dir), new RegExp(`refs/replace/${tip}`));
  assert.deepEqual(await changed(dir, { GIT_NO_REPLACE_OBJECTS: "1" }), ["added src/b.js"]);
  git(dir, "config", "core.useReplaceRefs", "false");
  assert.deepEqual(await changed(dir), ["added src/b.js"]);
  writeFiles(dir, { ".git/info/grafts": `${tip} ${root}\n` });
  await assert.rejects(changed(dir), /info\/grafts/);
});

Deno.test({
  name: "a tracked name that is not UTF-8: an edit on the disk is never taken for no change",
  ignore: Deno.build.os !== "linux",
  async fn() {
    const dir = gitRepo();
    const shell = (script) => runProgram(["sh", "-c", `name=$(printf 'caf\\351 #%%.js'); ${script}`], { cwd: dir });
    await shell(`echo 'one();' > "$name"`);
    commit(dir);
    git(dir, "switch", "-qc", "feature");
    assert.deepEqual(await changed(dir), []);
    await shell(`echo 'two();' > "$name"`);
    const { code, stdout, stderr } = await elenchus(["gate", "--base", "main"], { cwd: dir });
    assert.equal(code, 2);
    assert.match(stdout + stderr, /not UTF-8[^]*git add -u/);
    git(dir, "add", "-u");
    assert.deepEqual(await changed(dir), ["modified caf\ufffdE9 #%.js"]);
    await shell(`rm "$name"`);
    assert.deepEqual(await changed(dir), ["deleted caf\ufffdE9 #%.js"]);
  },
});

Deno.test({
  name: "names that differ only in bytes that are not UTF-8 are different files",
  ignore: Deno.build.os !== "linux",
  async fn() {
    for (const [edited, spelled] of [["$a", "x\ufffdE8.js"], ["$b", "x\ufffdE9.js"]]) {
      const dir = gitRepo();
      const names = `a=$(printf 'x\\350.js'); b=$(printf 'x\\351.js'); c=$(printf 'x\\352.js')`;
      const shell = (script) => runProgram(["sh", "-c", `${names}; ${script}`], { cwd: dir });
      await shell(`echo 'one();' > "$a"; echo 'one();' > "$b"`);
      commit(dir);
      git(dir, "switch", "-qc", "feature");
      assert.deepEqual(await changed(dir), []);
      await shell(`echo 'two();' > "${edited}"`);
      await assert.rejects(changed(dir), { code: "GIT_UNREADABLE" });
      commit(dir);
      for (const snapshot of [undefined, { staged: true }, { commit: git(dir, "rev-parse", "HEAD").trim() }]) {
        assert.deepEqual(await changed(dir, {}, snapshot), [`modified ${spelled}`]);
      }
      assert.equal((await elenchus(["gate", "--base", "main"], { cwd: dir })).code, 2);
      await shell(`echo 'three();' > "$c"`);
      assert.deepEqual(await changed(dir), ["added x\ufffd.js", `modified ${spelled}`]);
    }
  },
});
