import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { MAX_FILE_BYTES } from "../../src/base/limits.ts";
import { tempDir, writeFiles } from "../support/files.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { changesOf, checkChanges, checkRefusal, textOf, withRepository } from "./oracle.ts";

Deno.test("tracked files count whatever the ignore rules say; untracked ones obey them", async () => {
  const dir = gitRepo({ "build/kept.js": "1", "kept.log": "1", "untracked-later.log": "1", "readded.txt": "1" });
  commit(dir, { ".gitignore": "*.log\n!wanted.log\nbuild/\n/top.txt\n", "sub/.gitignore": "!local.log\n*.tmp\n" });
  git(dir, "rm", "-q", "--cached", "untracked-later.log", "readded.txt");
  const touched =
    "build/kept.js build/new.js kept.log new.log wanted.log top.txt sub/top.txt sub/local.log sub/a.tmp " +
    "node_modules/x/index.js .env excluded.txt forced.log";
  writeFiles(dir, Object.fromEntries(touched.split(" ").map((path) => [path, path])));
  writeFiles(dir, { ".git/info/exclude": "excluded.txt\n" });
  git(dir, "add", "-f", "-N", "forced.log");
  await checkChanges(dir, [
    "added .env",
    "modified build/kept.js",
    "added forced.log",
    "modified kept.log",
    "added node_modules/x/index.js",
    "added sub/local.log",
    "added sub/top.txt",
    "deleted untracked-later.log",
    "added wanted.log",
  ]);
});

Deno.test("the user's own configuration, ignore file and attributes apply", async () => {
  const dir = gitRepo({ "a.txt": "a\n", "b.bat": "b\n" });
  writeFiles(dir, { "a.txt": "a\r\n", "b.bat": "b\r\n", "notes.swp": "x" });
  const home = tempDir({
    ".gitconfig": "[core]\nautocrlf = input\n",
    ".config/git/ignore": "*.swp\n",
    ".config/git/attributes": "*.bat -text\n",
  });
  assert.deepEqual(await changesOf(dir, "main", { home }), ["modified b.bat"]);
});

Deno.test("the disk decides, not what is staged", async () => {
  const dir = gitRepo({ "undone.txt": "old\n", "staged.txt": "old\n" });
  writeFiles(dir, { "undone.txt": "new\n", "staged.txt": "new\n", "brief.txt": "here\n" });
  git(dir, "add", "-A");
  writeFiles(dir, { "undone.txt": "old\n", "brief.txt": null });
  await checkChanges(dir, ["modified staged.txt"]);
  Deno.removeSync(join(dir, ".git/index"));
  assert.deepEqual(await changesOf(dir), ["modified staged.txt"]);
});

Deno.test("files that git was told not to look at are unchanged", async () => {
  const dir = gitRepo({ "assumed.txt": "old\n", "skipped.txt": "old\n" });
  git(dir, "update-index", "--assume-unchanged", "assumed.txt");
  git(dir, "update-index", "--skip-worktree", "skipped.txt");
  writeFiles(dir, { "assumed.txt": "newer\n", "skipped.txt": "newer\n" });
  assert.equal(git(dir, "diff", "--name-only", "main"), "");
  assert.deepEqual(await changesOf(dir), []);
});

Deno.test("a conflict in progress shows the files as they are", async () => {
  const dir = gitRepo({ "a.txt": "base\n", "b.txt": "base\n" });
  git(dir, "branch", "other");
  commit(dir, { "a.txt": "ours\n", "b.txt": "ours\n" });
  git(dir, "switch", "-q", "other");
  commit(dir, { "a.txt": "theirs\n", "b.txt": "theirs\n" });
  assert.throws(() => git(dir, "merge", "main"));
  writeFiles(dir, { "b.txt": "base\n" });
  // The commit that concludes the merge will have all of main, so b.txt takes main's change back.
  assert.deepEqual(await changesOf(dir), ["modified a.txt", "modified b.txt"]);
  await checkChanges(dir, ["modified a.txt"], "main~1");
});

Deno.test("an edit that keeps a file's size and time is seen", async () => {
  const dir = gitRepo();
  const [file, past] = [join(dir, "a.txt"), new Date("2020-01-01")];
  const write = (text) => {
    Deno.writeTextFileSync(file, text);
    Deno.utimeSync(file, past, past);
  };
  write("aaa\n");
  commit(dir);
  write("bbb\n");
  assert.deepEqual(await changesOf(dir), ["modified a.txt"]);
});

Deno.test("a file is not read while the index vouches for it, which it cannot in the second it was written", async () => {
  const dir = gitRepo({ "a.txt": "old\n" });
  // An index that has the file's true size and times with another id shows which of the two was believed.
  const path = join(dir, ".git/index");
  const index = Buffer.from(Deno.readFileSync(path));
  index[index.indexOf(Buffer.from(git(dir, "rev-parse", "HEAD:a.txt"), "hex"))] ^= 1;
  Deno.writeFileSync(path, index.fill(0, index.length - 20));
  const writtenAt = Deno.statSync(join(dir, "a.txt")).mtime;
  Deno.utimeSync(path, writtenAt, writtenAt);
  assert.deepEqual(await changesOf(dir), []);
  Deno.utimeSync(path, writtenAt, new Date(writtenAt.getTime() + 5000));
  assert.deepEqual(await changesOf(dir), ["modified a.txt"]);
});

Deno.test("modes, links and changes of kind", async () => {
  const names = ["run.sh", "becomes-link", "becomes-folder", "folder/a.txt", "linked/a.txt", "target/a.txt"];
  const dir = gitRepo(Object.fromEntries(names.map((name) => [name, textOf(name)])));
  for (const name of ["same", "retargeted", "moved"]) Deno.symlinkSync(`${name}-target`, join(dir, name));
  commit(dir);
  for (const name of ["becomes-link", "becomes-folder", "folder", "linked", "retargeted", "moved"]) {
    Deno.removeSync(join(dir, name), { recursive: true });
  }
  const links = { "becomes-link": "run.sh", linked: "target", retargeted: "/", moved2: "moved-target", loop: "loop" };
  for (const [name, target] of Object.entries(links)) Deno.symlinkSync(target, join(dir, name));
  writeFiles(dir, { "becomes-folder/x.txt": "x", folder: "y" });
  Deno.chmodSync(join(dir, "run.sh"), 0o755);
  await checkChanges(dir);
  assert.ok((await changesOf(dir)).includes("modified run.sh"));
  git(dir, "config", "core.fileMode", "false");
  await checkChanges(dir);
  assert.ok(!(await changesOf(dir)).includes("modified run.sh"));
});

Deno.test("where links are checked out as plain files, those are unchanged", async () => {
  const dir = gitRepo();
  Deno.symlinkSync("target", join(dir, "link"));
  commit(dir);
  git(dir, "config", "core.symlinks", "false");
  writeFiles(dir, { link: null });
  git(dir, "checkout", "--", "link");
  await checkChanges(dir, []);
});

Deno.test("with core.ignoreCase, a tracked name in another case is no new file", async () => {
  const dir = gitRepo({ "Src/Main.ts": "main\n" });
  git(dir, "config", "core.ignoreCase", "true");
  writeFiles(dir, { "src/main.ts": "main\n", "Src/MAIN.ts": "main\n" });
  assert.equal(git(dir, "status", "--porcelain"), "");
  assert.deepEqual(await changesOf(dir), []);
});

Deno.test("line ends are converted as git converts them, for every setting", async () => {
  const attributes = [
    "",
    "text",
    "-text",
    "binary",
    "text=auto",
    "eol=crlf",
    "text=auto eol=lf",
    "crlf",
    "-crlf",
    "dos",
  ];
  const versions = {
    "lf-to-crlf": ["a\nb\n", "a\r\nb\r\n"],
    "lf-to-mixed": ["a\nb\n", "a\r\nb\n"],
    "crlf-to-lf": ["a\r\nb\r\n", "a\nb\n"],
    "edited": ["a\nb\n", "a\r\nc\r\n"],
    "nul": ["a\0\nb\n", "a\0\r\nb\r\n"],
    "lone-cr": ["a\rb\n", "a\rb\r\n"],
    "controls": ["\x01\x02a\n", "\x01\x02a\r\n"],
  };
  const side = (which) =>
    Object.fromEntries(
      attributes.flatMap((_, n) => Object.entries(versions).map(([name, texts]) => [`${n}/${name}`, texts[which]])),
    );
  const dir = gitRepo(side(0));
  const rules = attributes.map((attribute, n) => `${n}/* ${attribute}\n`).join("");
  writeFiles(dir, { ...side(1), ".gitattributes": `[attr]dos text eol=crlf\n${rules}` });
  for (const autocrlf of ["false", "true", "input"]) {
    git(dir, "config", "core.autocrlf", autocrlf);
    await checkChanges(dir);
    assert.ok(!(await changesOf(dir)).includes("modified 5/lf-to-crlf"));
  }
});

Deno.test("attribute patterns and their precedence are git's", async () => {
  const paths = [
    "a.c",
    "a.h",
    "x/a.c",
    "x/b.c",
    "x/y/a.c",
    "x/y/a.h",
    "dir/f",
    "deep/e/f",
    "with space",
    "z/top",
    "top",
  ];
  const filled = (text) => Object.fromEntries(paths.map((path) => [path, text]));
  const dir = gitRepo(filled("a\n"));
  writeFiles(dir, {
    ...filled("a\r\n"),
    ".gitattributes":
      '# *.h text\r\n*.[c] text\r\ndir text\ndir/ text\ndeep/** text\n"with space" text\n/top text -text text\n',
    "x/.gitattributes": "/a.c -text\nb.c !text\ny/*.h text\n",
    ".git/info/attributes": "x/y/a.c binary\n",
  });
  const modified = ["a.h", "dir/f", "x/a.c", "x/b.c", "x/y/a.c", "z/top"].map((path) => `modified ${path}`);
  await checkChanges(dir);
  assert.deepEqual((await changesOf(dir)).filter((line) => line.startsWith("modified")), modified);
});

Deno.test("ident and working-tree-encoding are undone", async () => {
  const dir = gitRepo({
    ".gitattributes": "*.c ident\n*.ps1 working-tree-encoding=UTF-16LE-BOM text eol=crlf\n",
    "a.c": "/* $Id$ */\n",
    "a.ps1": Buffer.from("\ufeffécho\r\n", "utf16le"),
  });
  writeFiles(dir, { "a.c": null, "a.ps1": null });
  git(dir, "checkout", "--", ".");
  assert.match(Deno.readTextFileSync(join(dir, "a.c")), /\$Id: [0-9a-f]{40} \$/);
  await checkChanges(dir, []);
});

Deno.test("an LFS file is compared with its pointer", async () => {
  const pointer = (text) =>
    "version https://git-lfs.github.com/spec/v1\n" +
    `oid sha256:${createHash("sha256").update(text).digest("hex")}\nsize ${text.length}\n`;
  const large = "x".repeat(MAX_FILE_BYTES + 1);
  const dir = gitRepo({
    ".gitattributes": "*.bin filter=lfs -text\n",
    "same.bin": pointer(large),
    "edited.bin": pointer("old"),
    "not-downloaded.bin": pointer("absent"),
    "old.bin": pointer("moved"),
  });
  writeFiles(dir, { "same.bin": large, "edited.bin": "new", "old.bin": null, "new.bin": "moved" });
  assert.deepEqual(await changesOf(dir), ["modified edited.bin", "renamed old.bin -> new.bin"]);
});

Deno.test("a file under a filter program is unchanged until it is touched", async () => {
  const dir = gitRepo({ ".gitattributes": "*.txt filter=upper\n" });
  git(dir, "config", "filter.upper.clean", "tr a-z A-Z");
  commit(dir, { "same.txt": "same\n", "edited.txt": "old\n" });
  writeFiles(dir, { "edited.txt": "newer\n" });
  await checkChanges(dir, ["modified edited.txt"]);
});

Deno.test("a file over the size limit is compared, but not read out", async () => {
  const large = "0123456789\n".repeat(MAX_FILE_BYTES / 10);
  const dir = gitRepo({ "same.txt": large, "edited.txt": `${large}a`, "old.txt": `${large}moved` });
  writeFiles(dir, { "same.txt": large, "edited.txt": `${large}b`, "old.txt": null, "new.txt": `${large}moved` });
  for (const step of ["status", "gc"]) {
    git(dir, step);
    assert.deepEqual(await changesOf(dir), ["modified edited.txt", "renamed old.txt -> new.txt"]);
    for (const path of ["same.txt", "edited.txt", "old.txt"]) {
      await checkRefusal(dir, (repo) => repo.fileAt(repo.resolve("main"), path)?.bytes, "TOO_LARGE", /exclude/);
    }
  }
});

Deno.test("renames: the same content, the same name, then the most alike", async () => {
  const lines = (name, from, to) => textOf(name).split(/(?<=\n)/).slice(from, to).join("");
  const dir = gitRepo({
    "a/__init__.py": "",
    "a/twin.py": "twin\n",
    "a/other.py": "twin\n",
    "a/util.py": textOf("u"),
    "half.py": textOf("h"),
    "third.py": textOf("t"),
  });
  git(dir, "rm", "-qr", ".");
  writeFiles(dir, {
    "b/__init__.py": "",
    "b/twin.py": "twin\n",
    "b/util.py": lines("u", 0, 34),
    "closer.py": lines("u", 0, 39),
    "half2.py": lines("h", 0, 22) + lines("x", 22, 40),
    "third2.py": lines("t", 0, 15) + lines("y", 15, 40),
  });
  await checkChanges(dir, [
    "deleted a/other.py",
    "renamed a/__init__.py -> b/__init__.py",
    "renamed a/twin.py -> b/twin.py",
    "renamed a/util.py -> b/util.py",
    "added closer.py",
    "renamed half.py -> half2.py",
    "deleted third.py",
    "added third2.py",
  ]);
});

Deno.test("cancelling stops a comparison", async () => {
  await withRepository(gitRepo({ "a.txt": "a" }), async (repo) => {
    const work = { signal: AbortSignal.abort() };
    await assert.rejects(repo.changesSince(repo.resolve("HEAD"), work), { name: "AbortError" });
    await assert.rejects(repo.mergeBase("main", work), { name: "AbortError" });
  });
});
