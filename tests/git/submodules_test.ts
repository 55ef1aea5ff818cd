import assert from "node:assert/strict";
import { join } from "node:path";
import { writeFiles } from "../support/files.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { changesOf, checkChanges, checkRefusal, withRepository } from "./oracle.ts";

function withSubmodule() {
  const dir = gitRepo({ "app.py": "app\n" });
  git(dir, "submodule", "add", "-q", gitRepo({ "a.py": "a\n", "b.py": "b\n" }), "libs/sub");
  commit(dir);
  return { dir, sub: join(dir, "libs/sub") };
}

Deno.test("an untouched submodule is no change, checked out or not", async () => {
  const { dir } = withSubmodule();
  await checkChanges(dir, []);
  git(dir, "submodule", "deinit", "-q", "libs/sub");
  await checkChanges(dir, []);
});

Deno.test("a submodule is listed by its new commit, and by the files that git lists inside it", async () => {
  const { dir, sub } = withSubmodule();
  const before = git(sub, "rev-parse", "HEAD");
  commit(sub, { "a.py": "committed\n" });
  writeFiles(sub, { "b.py": null, "moved.py": "b\n", "new.py": "untracked\n" });
  await checkChanges(sub, ["modified a.py", "renamed b.py -> moved.py", "added new.py"], before);
  assert.deepEqual(await changesOf(dir), [
    "modified libs/sub",
    "modified libs/sub/a.py",
    "renamed libs/sub/b.py -> libs/sub/moved.py",
    "added libs/sub/new.py",
  ]);
  await withRepository(join(dir, "libs"), (repo) => {
    const base = repo.resolve("main");
    assert.equal(new TextDecoder().decode(repo.fileAt(base, "sub/a.py")?.bytes), "a\n");
    assert.equal(repo.fileAt(base, "sub/new.py")?.bytes, undefined);
    assert.equal(repo.fileAt(base, "sub").id, before);
  });
});

Deno.test("a new submodule adds its files", async () => {
  const { dir } = withSubmodule();
  assert.deepEqual(await changesOf(dir, "HEAD~1"), [
    "added .gitmodules",
    "added libs/sub",
    "added libs/sub/a.py",
    "added libs/sub/b.py",
  ]);
});

Deno.test("a submodule with no changed files to show is listed by its own path", async () => {
  const { dir, sub } = withSubmodule();
  commit(sub);
  await checkChanges(dir, ["modified libs/sub"]);
  commit(dir);
  git(dir, "mv", "libs/sub", "moved");
  await checkChanges(dir, ["modified .gitmodules", "renamed libs/sub -> moved"]);
  git(dir, "reset", "-q", "--hard");
  Deno.removeSync(join(dir, "moved"), { recursive: true });
  await checkChanges(dir, ["modified libs/sub"], "HEAD~1");
  const read = (repo) => repo.fileAt(repo.resolve("HEAD"), "libs/sub/a.py")?.bytes;
  await checkRefusal(dir, read, "GIT_OBJECT_MISSING", /git submodule update --init/);
  Deno.removeSync(sub);
  await checkChanges(dir, ["deleted libs/sub"]);
});

Deno.test("a submodule that lacks the base's commit is refused", async () => {
  const { dir } = withSubmodule();
  git(dir, "update-index", "--cacheinfo", `160000,${"1".repeat(40)},libs/sub`);
  git(dir, "commit", "-qm", "Point at a commit that was never fetched");
  const changes = (repo) => repo.changesSince(repo.resolve("HEAD"));
  await checkRefusal(dir, changes, "GIT_OBJECT_MISSING", /git -C "libs\/sub" fetch origin 1{40}/);
});

Deno.test("an untracked repository inside is one addition", async () => {
  const dir = gitRepo({ "app.py": "app\n" });
  git(dir, "clone", "-q", gitRepo({ "a.py": "a\n" }), "clone");
  await checkChanges(dir, ["added clone"]);
});
