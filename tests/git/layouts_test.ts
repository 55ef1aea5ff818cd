import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { readTree, tempDir, writeFiles } from "../support/files.ts";
import { commit, git, gitBytes, gitRepo } from "../support/git.ts";
import { changesOf, checkChanges, checkRefusal, textOf, withRepository } from "./oracle.ts";

const PATHS = ["café.py", "gone.py", "old.py", "src/a.py", "src/deep/b.py", "lib/c.py", "lib/d.py", "docs/e.md"];
const CHANGES = [
  "modified café.py",
  "deleted gone.py",
  "modified lib/c.py",
  "renamed old.py -> new.py",
  "modified src/a.py",
  "added src/untracked.py",
];

/** A branch whose main has moved on. */
function branched(...initArgs) {
  const files = Object.fromEntries(PATHS.map((path) => [path, textOf(path)]));
  const dir = gitRepo({ ...files, ".gitignore": "*.log\n" }, ...initArgs);
  git(dir, "branch", "feature");
  commit(dir, { "docs/e.md": "main moved on\n", "only_on_main.py": "pass\n" });
  git(dir, "switch", "-q", "feature");
  commit(dir, {
    "café.py": `${textOf("café.py")}more\n`,
    "lib/c.py": `first\n${textOf("lib/c.py")}`,
    "gone.py": null,
    "old.py": null,
    "new.py": `${textOf("old.py")}edited\n`,
  });
  return dir;
}

function edited(dir) {
  writeFiles(dir, { "src/a.py": "edited\n", "src/untracked.py": "new\n", "src/debug.log": "ignored\n" });
  return dir;
}

function cloneOf(origin, ...args) {
  const dir = tempDir();
  git(dir, "clone", "-q", ...args, pathToFileURL(origin).href, ".");
  return dir;
}

async function checkLayout(dir, ref = "main") {
  const commonDir = git(dir, "rev-parse", "--path-format=absolute", "--git-common-dir");
  const before = readTree(commonDir);
  edited(dir);
  const base = git(dir, "merge-base", ref, "HEAD");
  assert.deepEqual(await changesOf(dir, ref), CHANGES);
  await withRepository(dir, (repo) => {
    assert.deepEqual(repo.head(), { commit: git(dir, "rev-parse", "HEAD"), branch: "feature" });
    for (const path of PATHS) assert.equal(new TextDecoder().decode(repo.fileAt(base, path)?.bytes), textOf(path));
    for (const path of ["new.py", "src", "src/a.py/x", "../x", ""]) {
      assert.equal(repo.fileAt(base, path)?.bytes, undefined);
    }
  });
  assert.deepEqual(readTree(commonDir), before, "nothing under .git is written");
  await checkChanges(dir, CHANGES, ref);
}

const REARRANGEMENTS = {
  "loose objects and refs": [],
  "packed objects and refs": [["gc", "-q", "--aggressive"]],
  "deltas that name their base by id": [["-c", "repack.useDeltaBaseOffset=false", "repack", "-qadf"]],
  "a version 1 pack index": [["-c", "pack.indexVersion=1", "repack", "-qad"]],
  "a multi-pack index and a commit graph": [["repack", "-qd", "--write-midx"], ["commit-graph", "write"]],
  "index version 4": [["update-index", "--index-version", "4"]],
  "an index with optional extensions": [["update-index", "--untracked-cache"], ["status"]],
  "a split index": [["update-index", "--split-index"]],
  "a sparse checkout": [["sparse-checkout", "set", "--no-sparse-index", "src"]],
  "a sparse index": [["sparse-checkout", "set", "--sparse-index", "src"]],
};
for (const [name, commands] of Object.entries(REARRANGEMENTS)) {
  Deno.test(`changes equal git's with ${name}`, async () => {
    const dir = branched();
    for (const command of commands) git(dir, ...command);
    await checkLayout(dir);
  });
}

Deno.test("changes equal git's with SHA-256, loose and packed", async () => {
  const dir = branched("--object-format=sha256");
  await checkLayout(dir);
  git(dir, "gc", "-q");
  await checkLayout(dir);
});

Deno.test("changes equal git's with 64-bit pack offsets", async () => {
  const dir = branched();
  git(dir, "repack", "-qad");
  const packs = join(dir, ".git/objects/pack");
  const { name } = [...Deno.readDirSync(packs)].find(({ name }) => name.endsWith(".pack"));
  Deno.removeSync(join(packs, name.replace(/pack$/, "idx")));
  git(dir, "index-pack", "--index-version=2,64", join(packs, name));
  await checkLayout(dir);
});

Deno.test("changes equal git's in a linked worktree", async () => {
  const main = branched();
  const dir = join(tempDir(), "linked");
  git(main, "switch", "-q", "main");
  git(main, "worktree", "add", "-q", dir, "feature");
  await checkLayout(dir);
  Deno.removeSync(join(main, ".git"), { recursive: true });
  await checkRefusal(dir, () => {}, "GIT_UNREADABLE", /git worktree repair/);
});

Deno.test("changes equal git's with a separate git directory and alternates of alternates", async () => {
  const [middle, dir] = [tempDir(), tempDir()];
  git(middle, "clone", "-q", "--shared", "--mirror", branched(), ".");
  git(dir, "clone", "-q", "--shared", `--separate-git-dir=${join(tempDir(), "git")}`, middle, ".");
  await checkLayout(dir, "origin/main");
});

Deno.test("a split index has replaced, deleted and new entries", async () => {
  const paths = Array.from({ length: 300 }, (_, n) => `f${1000 + n}.txt`);
  const dir = gitRepo(Object.fromEntries(paths.map((path) => [path, path])));
  git(dir, "config", "splitIndex.maxPercentChange", "100");
  git(dir, "update-index", "--index-version", "4", "--split-index");
  writeFiles(dir, { ...Object.fromEntries(paths.slice(0, 140).map((path) => [path, `${path}!`])), "new.log": "new" });
  git(dir, "add", "-A");
  git(dir, "rm", "-q", "--cached", "f1200.txt", "f1299.txt");
  // With everything ignored, only the index can tell which files count.
  writeFiles(dir, { ".git/info/exclude": "*\n" });
  const modified = paths.slice(0, 140).map((path) => `modified ${path}`);
  await checkChanges(dir, [...modified, "deleted f1200.txt", "deleted f1299.txt", "added new.log"]);
});

Deno.test("a file that comes back outside a sparse checkout counts again", async () => {
  const dir = edited(branched());
  git(dir, "sparse-checkout", "set", "--sparse-index", "src");
  writeFiles(dir, { "docs/e.md": "back, and edited\n", "lib/d.py": textOf("lib/d.py") });
  await checkChanges(dir, [CHANGES[0], "modified docs/e.md", ...CHANGES.slice(1)]);
});

Deno.test("a shallow clone works down to its edge, and beyond it is refused", async () => {
  const origin = branched();
  await checkLayout(cloneOf(origin, "--depth=2", "--no-single-branch"), "origin/main");
  const dir = cloneOf(origin, "--depth=1", "--no-single-branch");
  await checkRefusal(dir, (repo) => repo.mergeBase("origin/main"), "GIT_SHALLOW", /git fetch --unshallow/);
  await checkRefusal(dir, (repo) => repo.resolve("HEAD~1"), "GIT_SHALLOW", /fetch-depth: 0/);
  await checkRefusal(cloneOf(origin, "--depth=1"), (repo) => repo.resolve("main"), "GIT_REF_NOT_FOUND", /--unshallow/);
});

Deno.test("a partial clone is refused for what it lacks, and the cure works", async () => {
  const origin = branched();
  git(origin, "config", "uploadpack.allowFilter", "true");
  for (const filter of ["blob:none", "tree:0"]) {
    const dir = edited(cloneOf(origin, `--filter=${filter}`));
    await withRepository(dir, async (repo) => {
      const base = await repo.mergeBase("origin/main");
      const refusal = { code: "GIT_OBJECT_MISSING", message: /partial clone/, next: /git diff --stat --merge-base/ };
      assert.throws(() => repo.fileAt(base, "café.py")?.bytes, refusal);
      await assert.rejects(repo.changesSince(base), refusal);
      git(dir, "diff", "--stat", "--merge-base", "origin/main");
      assert.deepEqual(repo.fileAt(base, "café.py")?.bytes, gitBytes(dir, ["show", `${base}:café.py`]));
    });
    await checkChanges(dir, CHANGES, "origin/main");
  }
});

Deno.test("a repack under an open repository is followed", async () => {
  const dir = branched();
  git(dir, "repack", "-qad");
  await withRepository(dir, (repo) => {
    repo.resolve("main");
    const id = commit(dir, { "late.py": "late\n" });
    git(dir, "repack", "-qad");
    assert.equal(new TextDecoder().decode(repo.fileAt(id, "late.py")?.bytes), "late\n");
  });
});

Deno.test("a subfolder sees only its own changes, by its own paths", async () => {
  const dir = edited(branched());
  writeFiles(dir, { "lib/d.py": null, "src/d.py": textOf("lib/d.py"), "src2/x.py": "x", "fresh/y.py": "y" });
  await checkChanges(join(dir, "src"), ["modified a.py", "added d.py", "added untracked.py"]);
  await checkChanges(join(dir, "fresh"), ["added y.py"]);
  await withRepository(join(dir, "src"), (repo) => {
    assert.equal(
      new TextDecoder().decode(repo.fileAt(repo.resolve("main"), "deep/b.py")?.bytes),
      textOf("src/deep/b.py"),
    );
    assert.equal(repo.fileAt(repo.resolve("main"), "../café.py")?.bytes, undefined);
  });
});

Deno.test("a folder that its repository ignores is refused, not called unchanged", async () => {
  const dir = gitRepo({ ".gitignore": "scratch/\n" });
  writeFiles(dir, { "scratch/app/a.py": "pass\n" });
  const changes = (repo) => repo.changesSince(repo.resolve("HEAD"));
  await checkRefusal(join(dir, "scratch/app"), changes, "GIT_IGNORED_FOLDER", /git init/);
});

Deno.test("a format from the future is refused", async () => {
  for (
    const setting of [
      "[core] repositoryformatversion=2",
      "[extensions] objectformat=x",
      "[extensions] refstorage=x",
      "[core] repositoryformatversion=1\n[extensions] future=true",
    ]
  ) {
    const dir = tempDir({ ".git/HEAD": "ref: refs/heads/main\n", ".git/config": setting });
    await checkRefusal(dir, () => {}, "GIT_UNSUPPORTED", /Upgrade/);
  }
});
