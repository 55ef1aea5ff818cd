import assert from "node:assert/strict";
import { join } from "node:path";
import { permissionFlags } from "../../src/launch/flags.ts";
import { scopeOf } from "../../src/launch/scope.ts";
import { elenchus, runProgram } from "../support/cli.ts";
import { tempDir } from "../support/files.ts";
import { git, gitRepo } from "../support/git.ts";

function link(target, path) {
  Deno.symlinkSync(target, path, { type: "junction" });
  return path;
}

Deno.test("a data directory that is or contains a root is refused, however it is written", async () => {
  const dir = tempDir({ "project/a.ts": "" });
  const root = join(dir, "project");
  const alias = link(dir, join(tempDir(), "alias"));
  for (const dataDir of [root, dir, `${root}/../project/`, alias, join(alias, "project")]) {
    await assert.rejects(scopeOf({ roots: [root], dataDir }), { code: "BAD_DATA_DIR" }, dataDir);
  }
  await assert.rejects(scopeOf({ roots: [tempDir(), join(alias, "project")], dataDir: dir }), { code: "BAD_DATA_DIR" });
});

Deno.test("a data directory inside a root, or beside it with a like name, is the only place to write", async () => {
  const dir = tempDir({ "project/a.ts": "", "..project/a.ts": "" });
  const root = join(dir, "project");
  for (const dataDir of [join(root, ".elenchus"), join(dir, "proj"), join(dir, "project-data")]) {
    assert.deepEqual((await scopeOf({ roots: [root], dataDir })).write, [dataDir]);
  }
  await assert.rejects(scopeOf({ roots: [join(dir, "..project")], dataDir: dir }), { code: "BAD_DATA_DIR" });
});

Deno.test("a root must be a folder", async () => {
  const dir = tempDir({ "file": "" });
  await assert.rejects(scopeOf({ roots: [join(dir, "gone")], dataDir: tempDir() }), /does not exist/);
  await assert.rejects(scopeOf({ roots: [join(dir, "file")], dataDir: tempDir() }), /is not a folder/);
});

Deno.test("a folder behind a link is known by its real path, even before it exists", async () => {
  const [root, data, links] = [tempDir(), tempDir(), tempDir()];
  const named = { roots: [link(root, join(links, "root"))], dataDir: join(link(data, join(links, "data")), "new") };
  const scope = await scopeOf(named);
  assert.deepEqual([scope.roots, scope.dataDir], [[root], join(data, "new")]);
  assert.ok(scope.read.includes(named.roots[0]));
});

Deno.test("a linked worktree brings its git directory, and not the main checkout", async () => {
  const main = gitRepo({ "a.ts": "" });
  const worktree = join(tempDir(), "worktree");
  git(main, "worktree", "add", worktree);
  const { read } = await scopeOf({ roots: [worktree], dataDir: tempDir() });
  assert.ok(read.includes(join(main, ".git")), read.join("\n"));
  assert.ok(!read.includes(main));
});

Deno.test("a ~ in a root is expanded, since no shell has done it", async () => {
  const home = tempDir({ "project/a.ts": "" });
  const denoDir = JSON.parse((await runProgram([Deno.execPath(), "info", "--json"])).stdout).denoDir;
  const { stdout } = await elenchus(["config", "cursor", "--root", "~/project"], {
    env: { HOME: home, DENO_DIR: denoDir },
  });
  assert.ok(JSON.parse(stdout).mcpServers.elenchus.args.includes(join(home, "project")));
});

Deno.test("the flags grant no network, subprocess or FFI, and survive a comma in a path", () => {
  const flags = permissionFlags({ read: ["/code/a,b/c", "/data"], write: ["/data"] });
  assert.deepEqual(flags.filter((flag) => /^--allow-(?!env=)/.test(flag)), [
    "--allow-read=/code,/data",
    "--allow-write=/data",
  ]);
  assert.ok(flags.includes("--no-prompt"));
  assert.ok(!permissionFlags({ read: [], write: [] }).some((flag) => /^--allow-(read|write)/.test(flag)));
});
