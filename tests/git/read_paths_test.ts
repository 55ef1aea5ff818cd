import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gitReadPaths } from "../../src/git/read_paths.ts";
import { tempDir, writeFiles } from "../support/files.ts";
import { git, gitRepo } from "../support/git.ts";

/** The changes as a process sees them that may read only `readable`. */
function confinedChanges(dir, env, readable) {
  const script = fileURLToPath(import.meta.resolve("./print_changes.ts"));
  const args = ["run", "--no-prompt", "--allow-env", `--allow-read=${readable}`, script, dir, JSON.stringify(env)];
  const { stdout, stderr, success } = new Deno.Command(Deno.execPath(), { args }).outputSync();
  assert.ok(success, new TextDecoder().decode(stderr));
  return JSON.parse(new TextDecoder().decode(stdout));
}

Deno.test("a subfolder of a linked worktree with alternates needs only its read paths", () => {
  const origin = gitRepo({
    ".gitignore": "*.log\n",
    "apps/.gitattributes": "*.bat text\n",
    "apps/web/a.ts": "a\n",
    "apps/web/run.bat": "run\n",
    "private/keys.txt": "keys\n",
  });
  const [clone, top] = [tempDir(), join(tempDir(), "linked")];
  git(clone, "clone", "-q", "--shared", origin, ".");
  git(clone, "worktree", "add", "-q", top);
  const dir = join(top, "apps/web");
  writeFiles(dir, { "a.ts": "edited\n", "run.bat": "run\r\n", "debug.log": "x", "a.swp": "x" });
  const env = {
    home: tempDir({ ".gitconfig": "[include]\npath=more\n", more: "[core]\nexcludesFile=~/no", no: "*.swp" }),
  };

  const paths = gitReadPaths(dir, env);
  for (const secret of [join(top, "private/keys.txt"), join(clone, "private/keys.txt"), join(env.home, ".ssh")]) {
    assert.deepEqual(paths.filter((path) => secret.startsWith(path)), []);
  }
  assert.deepEqual(confinedChanges(dir, env, [dir, ...paths]), [{ path: "a.ts", status: "modified" }]);
  const withoutAlternates = paths.filter((path) => !path.startsWith(origin));
  assert.equal(confinedChanges(dir, env, [dir, ...withoutAlternates]), "GIT_UNREADABLE");
});

Deno.test("a repository's settings cannot open up other folders", () => {
  const [dir, other] = [gitRepo(), tempDir({ "secret.txt": "secret" })];
  git(dir, "config", "core.excludesFile", other);
  writeFiles(dir, { ".git/objects/info/alternates": `${other}\n` });
  assert.ok(!gitReadPaths(dir, {}).includes(other));
  writeFiles(dir, { ".git/commondir": other });
  assert.ok(!gitReadPaths(dir, {}).includes(other));
  assert.deepEqual(gitReadPaths(other, {}), []);
});
