import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { Repository } from "../../src/git/repository.ts";
import { tempDir, writeFiles } from "../support/files.ts";
import { commit, git, gitRepo, gitWithInput } from "../support/git.ts";
import { checkRefusal, withRepository } from "./oracle.ts";

function tangled() {
  const origin = gitRepo({ "a.txt": "1" });
  commit(origin, { "a.txt": "2" });
  const dir = tempDir();
  git(dir, "clone", "-q", origin, ".");
  git(dir, "switch", "-qc", "feature/café", "--track", "main");
  commit(dir, { "b.txt": "1" });
  git(dir, "branch", "rel(1)");
  git(dir, "tag", "-am", "Annotated", "v1");
  git(dir, "tag", "-am", "Nested", "v1-again", "v1");
  git(dir, "switch", "-q", "main");
  commit(dir, { "c.txt": "1" });
  git(dir, "merge", "-q", "--no-edit", "feature/café");
  git(dir, "branch", "both");
  git(dir, "tag", "both", "HEAD~2");
  git(dir, "branch", "config", "HEAD~1");
  git(dir, "tag", "file", "HEAD:a.txt");
  git(dir, "fetch", "-q");
  return dir;
}

Deno.test("revisions resolve as in git, from loose and from packed refs", async () => {
  const dir = tangled();
  const head = git(dir, "rev-parse", "HEAD");
  const revisions = [
    ..."HEAD @ main heads/main refs/heads/main origin origin/main origin/HEAD feature/café rel(1) rel(1)~1".split(" "),
    ..."v1 v1^{} v1-again v1-again^{commit}~ both heads/both config FETCH_HEAD ORIG_HEAD".split(" "),
    ..."HEAD~ HEAD~0 HEAD~3 HEAD^ HEAD^0 HEAD^2 HEAD^^ HEAD^2~1^ @~2".split(" "),
    ..."@{u} @{upstream}~1 HEAD@{U} main@{upstream} feature/café@{u}".split(" "),
    ...[head, head.toUpperCase(), head.slice(0, 7), `${head.slice(0, 9)}^2`, git(dir, "describe")],
    git(dir, "rev-parse", "--short", "v1"),
  ];
  const expected = git(dir, "rev-parse", ...revisions.map((revision) => `${revision}^{commit}`)).split("\n");
  for (const step of ["status", "gc"]) {
    git(dir, step);
    assert.deepEqual(await withRepository(dir, (repo) => revisions.map((name) => repo.resolve(name))), expected);
  }
  git(dir, "branch", "-f", "rel(1)", "HEAD");
  assert.equal(await withRepository(dir, (repo) => repo.resolve("rel(1)")), head, "a loose ref beats a packed one");
});

Deno.test("what names no commit is refused with the cure", async () => {
  const dir = tangled();
  const refusals = [
    [
      ["mian", "feature", "1".repeat(40), "index", "/etc/passwd", "a\0b", "x".repeat(300)],
      "GIT_REF_NOT_FOUND",
      /fetch/,
    ],
    [["master"], "GIT_REF_NOT_FOUND", /such as "main"/],
    [
      ["", "main..HEAD", "../config", "HEAD@{1}", "HEAD:a.txt", "HEAD^{tree}", "~1", "HEAD~x"],
      "GIT_BAD_REF",
      /rev-parse/,
    ],
    [["HEAD~99", "HEAD^3", `HEAD~${"9".repeat(400)}`], "GIT_BAD_REF", /git log/],
    [["file"], "GIT_BAD_REF", /a commit/],
    [["config@{u}"], "GIT_BAD_REF", /--set-upstream-to/],
  ];
  for (const [names, code, cure] of refusals) {
    for (const name of names) await checkRefusal(dir, (repo) => repo.resolve(name), code, cure);
  }
  git(dir, "switch", "-q", "--orphan", "unborn");
  assert.deepEqual(await withRepository(dir, (repo) => repo.head()), { branch: "unborn" });
  const everything = await withRepository(dir, async (repo) => repo.changesSince(await repo.mergeBase("main")));
  assert.deepEqual(everything.filter(({ status }) => status !== "added"), []);
  commit(dir);
  await checkRefusal(dir, (repo) => repo.mergeBase("main"), "GIT_NO_MERGE_BASE", /made from/);
});

Deno.test("an ambiguous short hash is refused with its candidates", async () => {
  const dir = gitRepo();
  const start = `tree ${git(dir, "rev-parse", "HEAD^{tree}")}\nauthor A <a> 1 +0000\ncommitter A <a> 1 +0000\n\n`;
  const byPrefix = new Map();
  let pair;
  for (let n = 0; !pair; n++) {
    const text = start + n;
    const prefix = createHash("sha1").update(`commit ${text.length}\0${text}`).digest("hex").slice(0, 4);
    if (byPrefix.has(prefix)) pair = [byPrefix.get(prefix), text];
    byPrefix.set(prefix, text);
  }
  const ids = [];
  for (const text of pair) ids.push(await gitWithInput(dir, ["hash-object", "-wt", "commit", "--stdin"], [text]));
  await checkRefusal(dir, (repo) => repo.resolve(ids[0].slice(0, 4)), "GIT_BAD_REF", new RegExp(ids[1]));
});

Deno.test("the default base is the remote's HEAD, else a usual name", async () => {
  const base = (dir) => withRepository(dir, (repo) => repo.defaultBase());
  const origin = gitRepo({}, "--initial-branch=release");
  assert.equal(await base(origin), undefined);
  git(origin, "branch", "develop");
  git(origin, "branch", "master");
  assert.equal(await base(origin), "master");
  const clone = tempDir();
  git(clone, "clone", "-q", origin, ".");
  git(clone, "switch", "-qc", "fix");
  git(clone, "commit", "-qm", "Fix", "--allow-empty");
  assert.equal(await base(clone), "origin/release");
  git(clone, "update-ref", "-d", "refs/remotes/origin/release");
  assert.equal(await base(clone), "origin/master");
  git(origin, "tag", "master");
  assert.equal(await base(origin), "refs/heads/master");
});

Deno.test("a remote's HEAD that is the branch itself is not the default base", async () => {
  const origin = gitRepo();
  git(origin, "switch", "-qc", "feature");
  git(origin, "commit", "-qm", "Feature", "--allow-empty");
  const clone = tempDir();
  const base = () => withRepository(clone, (repo) => repo.defaultBase());
  git(clone, "clone", "-q", origin, ".");
  assert.equal(await base(), "origin/main");
  git(clone, "commit", "-qm", "More", "--allow-empty");
  assert.equal(await base(), "origin/main");
  git(clone, "switch", "-q", "--detach", "origin/feature");
  assert.equal(await base(), "origin/main");
  git(clone, "switch", "-qc", "renamed");
  assert.equal(await base(), "origin/main");
  git(clone, "remote", "set-url", "origin", "git@example.com:shop.git");
  assert.equal(await base(), "origin/feature");
  git(clone, "switch", "-q", "feature");
  git(clone, "update-ref", "-d", "refs/remotes/origin/main");
  assert.equal(await base(), undefined);
});

Deno.test("a detached HEAD has no branch, and a plain folder no repository", async () => {
  const dir = gitRepo();
  git(dir, "switch", "-q", "--detach");
  assert.deepEqual(await withRepository(dir, (repo) => repo.head()), { commit: git(dir, "rev-parse", "HEAD") });
  assert.equal(Repository.open(tempDir(), {}), undefined);
});

Deno.test("damaged refs are refused, not passed over", async () => {
  const dir = gitRepo();
  git(dir, "pack-refs", "--all");
  const damages = [
    { ".git/refs/heads/main": "" },
    { ".git/refs/heads/main": "ref: refs/heads/main\n" },
    { ".git/refs/heads/main": null, ".git/packed-refs": "12345 refs/heads/main\n" },
    { ".git/packed-refs": `${"1".repeat(40)} refs/he` },
  ];
  for (const damage of damages) {
    writeFiles(dir, damage);
    await checkRefusal(dir, (repo) => repo.resolve("main"), "GIT_CORRUPT", /git fsck/);
  }
});
