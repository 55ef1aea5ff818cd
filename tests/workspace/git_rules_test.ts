import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { readGitConfig } from "../../src/git/config/config.ts";
import { locateGit } from "../../src/git/config/location.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { tempDir, writeFiles } from "../support/files.ts";

/** A repository beside a home folder of its own, with real git as the oracle. */
function repository(files = {}) {
  const home = tempDir();
  const dir = join(home, "work", "repo");
  writeFiles(dir, { "README": "", ...files });
  const env = { HOME: home, XDG_CONFIG_HOME: "", GIT_CONFIG_NOSYSTEM: "1", PATH: Deno.env.get("PATH") };
  const git = (args, cwd = dir) =>
    new TextDecoder().decode(new Deno.Command("git", { args, cwd, env, clearEnv: true }).outputSync().stdout);
  git(["init", "-q", "-b", "topic/a"]);
  return { home, dir, git };
}

async function assertWalksAsGit({ home, dir, git }, folder = ".") {
  const cwd = join(dir, folder);
  const expected = git(["ls-files", "-z", "--others", "--exclude-standard"], cwd).split("\0").filter(Boolean).sort();
  assert.deepEqual((await Workspace.open(cwd, { roots: [], gitEnv: { home } }).walk(".")).files, expected);
}

const emptyFiles = (paths) => Object.fromEntries(paths.map((path) => [path, ""]));

Deno.test("ignore rules: every source counts, in git's order, from any folder", async () => {
  const repo = repository({
    ".gitignore": "\ufeff*.log\r\n/top.js\r\nbuild/\r\n\\#odd\r\n!wanted.tmp\r\n",
    "app/.gitignore": "!keep.log\n!build/\n",
    ...emptyFiles(["top.js", "#odd", "a.tmp", "wanted.tmp", "a.bak", "b.bak", "build/a.js", "A.LOG"]),
    ...emptyFiles(["app/top.js", "app/keep.log", "app/a.log", "app/[id]/build/a.js", "app/[id]/build/a.log"]),
  });
  writeFiles(repo.dir, { ".git/info/exclude": "*.tmp\n!b.bak" });
  writeFiles(repo.home, { ".config/git/ignore": "*.bak", "other-ignore": "README" });
  await assertWalksAsGit(repo);
  await assertWalksAsGit(repo, "app");
  repo.git(["config", "--global", "core.excludesFile", "~/other-ignore"]);
  repo.git(["config", "core.ignoreCase", "true"]);
  await assertWalksAsGit(repo);
});

Deno.test("ignore rules property: random rules at three levels agree with git", async () => {
  const folders = ["", "a/", "a/b/", "a/b/a/", "b/", "b/a b/"];
  const repo = repository(emptyFiles(folders.flatMap((folder) => ["x.js", "y.txt", "c"].map((name) => folder + name))));
  const part = fc.constantFrom("a", "b", "c", "*", "**", "*.js", "?.txt", "[ab]", "[!a]", "a b");
  const rule = fc.tuple(
    fc.constantFrom("", "", "!", "/", "!/"),
    fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => parts.join("/")),
    fc.constantFrom("", "", "/", " "),
  ).map((pieces) => pieces.join(""));
  const file = fc.array(rule, { maxLength: 4 }).map((rules) => rules.join("\n"));
  await fc.assert(
    fc.asyncProperty(file, file, file, async (exclude, top, inner) => {
      writeFiles(repo.dir, { ".git/info/exclude": exclude, ".gitignore": top, "a/.gitignore": inner });
      await assertWalksAsGit(repo);
    }),
    { seed: 11, numRuns: 150 },
  );
});

Deno.test("ignore rules: a nested repository follows only its own", async () => {
  const { dir, git } = repository({ ".gitignore": "*.js", "a.js": "", "lib/b.js": "" });
  git(["init", "-q", "lib"]);
  assert.deepEqual((await Workspace.open(dir, { roots: [] }).walk(".")).files, [".gitignore", "README", "lib/b.js"]);
});

Deno.test("git location: a subfolder, a linked worktree and no repository", () => {
  const { home, dir, git } = repository({ "src/a.js": "" });
  git(["-c", "user.name=A", "-c", "user.email=a@example.test", "commit", "-q", "--allow-empty", "-m", "First"]);
  git(["worktree", "add", "-q", "../linked"]);
  const commonDir = join(dir, ".git");
  const workTree = join(home, "work", "linked");
  assert.deepEqual(locateGit(join(dir, "src")), { workTree: dir, gitDir: commonDir, commonDir });
  assert.deepEqual(locateGit(workTree), { workTree, gitDir: join(commonDir, "worktrees", "linked"), commonDir });
  assert.equal(locateGit(home), undefined);
});

Deno.test("git config: syntax, order and includes agree with git", () => {
  const { home, dir, git } = repository();
  const conditions = ["gitdir:~/work/", "gitdir:repo/.git", "gitdir/i:**/WORK/", "gitdir:~/work", "gitdir:/no/"]
    .concat(["gitdir:./work/", "onbranch:topic/", "onbranch:topic", "onbranch:*/a"]);
  writeFiles(home, {
    ".gitconfig": [
      "[Test] plain = a  b ; note",
      '\tQuoted = " a#b \\"c\\"\\t" # note',
      "\tlong = one \\\r\n two",
      "\torder = global",
      '[test "Sub.Section"]\nkey = 1',
      ...conditions.map((condition, index) => `[includeIf "${condition}"]\npath = if${index}`),
      "[include]\npath = ~/more",
    ].join("\n"),
    "more": "[test]\nincluded = yes\nbare",
    ...Object.fromEntries(conditions.map((_, index) => [`if${index}`, `[test]\nif${index} = yes`])),
  });
  git(["config", "test.order", "local"]);
  git(["config", "extensions.worktreeConfig", "true"]);
  git(["config", "--worktree", "test.own", "yes"]);
  const config = readGitConfig(locateGit(dir), { home });
  const names = ["plain", "QUOTED", "long", "order", "Sub.Section.key", "sub.section.key", "included", "own"];
  for (const name of [...names, ...conditions.map((_, index) => `if${index}`)]) {
    assert.equal(config.get(`test.${name}`) ?? "", git(["config", `test.${name}`]).replace(/\n$/, ""), name);
  }
  assert.equal(config.get("test.bare"), "true");
  assert.ok(config.files.includes(join(home, "more")));
});

Deno.test("ignore rules: what git tracks is walked, whatever they say", async () => {
  const tracked = ["app/gen.js", "app/out/deep/kept.js", "out/kept.js"];
  const { home, dir, git } = repository({
    ".gitignore": "gen*.js\nout/\ntmp/\n",
    ...emptyFiles([...tracked, "app/gen2.js", "app/out/deep/built.js", "app/out/more/a.js", "app/tmp/a.js"]),
  });
  git(["add", "--force", ...tracked]);
  const walk = (folder) => Workspace.open(join(dir, folder), { roots: [], gitEnv: { home } }).walk(".");
  assert.deepEqual((await walk(".")).files, [".gitignore", "README", ...tracked]);
  assert.deepEqual(await walk("app"), {
    files: ["gen.js", "out/deep/kept.js"],
    skipped: ["gen2.js", "out/deep/built.js", "out/more/", "tmp/"].map((path) => ({ path, reason: "ignored" })),
  });
  writeFiles(dir, { ".git/index": "damaged" });
  assert.deepEqual((await walk(".")).files, [".gitignore", "README"]);
});

Deno.test("ignore rules: one built to backtrack is left out, and the others apply", async () => {
  const deep = "a/".repeat(80);
  const dir = tempDir({
    ".gitignore": `${"**/a/".repeat(20)}b\n**/a/**/*.log`,
    [`${deep}c`]: "",
    [`${deep}c.log`]: "",
  });
  assert.deepEqual((await Workspace.open(dir, { roots: [] }).walk(".")).files, [".gitignore", `${deep}c`]);
});
