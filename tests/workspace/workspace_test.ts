import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { MAX_DEPTH, MAX_FILE_BYTES } from "../../src/base/limits.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { tempDir, writeFiles } from "../support/files.ts";

const open = (dir, options = {}) => Workspace.open(dir, { roots: [], ...options });
const reasons = ({ skipped }) => Object.fromEntries(skipped.map(({ path, reason }) => [path, reason]));

/** A workspace with a neighbour, and links of every kind. */
function linked() {
  const dir = tempDir({ "app/src/a.js": "inside", "app/.env": "A=1", "app-other/b.js": "outside" });
  const links = {
    "out.js": "../app-other/b.js",
    "notes.txt": ".env",
    "alias.js": "src/a.js",
    loop: "loop",
    gone: "../no",
  };
  for (const [name, to] of Object.entries(links)) Deno.symlinkSync(to, join(dir, "app", name), { type: "file" });
  for (const [name, to] of [["up", ".."], ["self", "."]]) Deno.symlinkSync(to, join(dir, "app", name), { type: "dir" });
  return { dir, workspace: open(join(dir, "app")).followingLinks() };
}

Deno.test("workspace: it must be a folder within the roots", () => {
  const { dir } = linked();
  const roots = [join(dir, "app")];
  assert.equal(open(join(dir, "app/self/src"), { roots }).root, join(dir, "app", "src"));
  assert.equal(open("~/app", { gitEnv: { home: dir } }).root, roots[0]);
  for (const path of ["app-other", "app/up", "missing"]) {
    assert.throws(() => open(join(dir, path), { roots }), { code: "OUTSIDE_ROOTS" });
  }
  for (const path of [join(dir, "missing"), join(dir, "app/src/a.js"), ""]) {
    assert.throws(() => open(path), { code: "BAD_WORKING_DIR" });
  }
});

Deno.test("workspace: paths are taken as models send them", () => {
  const dir = tempDir({ "src/cafe\u0301 menu.rb": "" });
  const workspace = open(dir);
  const file = join(dir, "src", "caf\u00e9 menu.rb");
  for (
    const path of [file, pathToFileURL(file).href, ".\\src\\caf\u00e9 menu.rb", " ./src/../src//cafe\u0301 menu.rb"]
  ) {
    assert.equal(workspace.relative(path), "src/cafe\u0301 menu.rb");
  }
  assert.deepEqual([dir, "", "./", "src/", "new/a.js"].map((path) => workspace.relative(path)), [
    ".",
    ".",
    ".",
    "src",
    "new/a.js",
  ]);
  assert.throws(() => workspace.relative("a\0.js"), { code: "BAD_PATH" });
});

Deno.test("workspace: no path or link gets outside", async () => {
  const { dir, workspace } = linked();
  const outside = [
    "..",
    "../app-other/b.js",
    "..\\x",
    join(dir, "app-other/b.js"),
    "out.js",
    "up/app-other/b.js",
    "up/new",
  ];
  for (const path of [...outside, "Z:\\b.js"]) {
    assert.throws(() => workspace.relative(path), { code: "OUTSIDE_WORKSPACE" }, path);
    assert.equal(workspace.read(path)?.text, undefined);
    await assert.rejects(workspace.walk(path), { code: "OUTSIDE_WORKSPACE" });
  }
  for (const path of ["out.js", "loop", "gone"]) {
    assert.deepEqual([workspace.read(path), workspace.stat(path).kind], [{ skipped: "link" }, "other"]);
  }
  assert.equal(workspace.read("alias.js").text, "inside");
  const listing = await workspace.walk(".");
  assert.deepEqual(listing.files, ["src/a.js"]);
  assert.equal(listing.skipped.filter(({ reason }) => reason === "link").length, 7);
});

Deno.test("workspace: as git sees it, a link is one line and nothing lies beyond it", () => {
  const workspace = open(join(linked().dir, "app"));
  assert.deepEqual(
    ["out.js", "notes.txt", "self/src/a.js", "up/app-other/b.js"].map((path) => workspace.read(path)?.lines),
    [["symbolic link to ../app-other/b.js"], ["symbolic link to .env"], undefined, undefined],
  );
});

Deno.test("workspace: a secret file is not served by any route", async () => {
  const { dir, workspace } = linked();
  writeFiles(dir, { "app/.git/config": "url", "app/state/sessions/a": "log" });
  for (const path of [".env", "notes.txt", "self/.env", ".git/config"]) {
    assert.deepEqual(workspace.read(path), { skipped: "secret-file" });
    assert.deepEqual((await workspace.walk(path)).files, []);
  }
  assert.deepEqual(open(join(dir, "app/.git")).read("config"), { skipped: "secret-file" });

  const dataDir = join(dir, "app/state");
  const withData = open(join(dir, "app"), { dataDir });
  assert.deepEqual(withData.read("state/sessions/a"), { skipped: "secret-file" });
  assert.deepEqual((await withData.walk(".")).files, ["src/a.js"]);
  assert.deepEqual((await withData.walk("state")).files, []);
  assert.throws(() => open(join(dataDir, "sessions"), { dataDir }), { code: "BAD_WORKING_DIR" });
});

Deno.test("workspace: the walk takes every text file and says why it skips the rest", async () => {
  const taken = [
    ".env.example",
    ".github/ci.yml",
    ".gitignore",
    "App.vue",
    "bin/deploy",
    "build/a.js",
    "env/a.py",
    "q.sql",
  ];
  const others = [
    "node_modules/a/a.js",
    "py/pyvenv.cfg",
    "py/bin/activate",
    "a.log",
    "docs/a.md",
    "yarn.lock",
    "a.png",
    ".env",
  ];
  const dir = tempDir({
    ...Object.fromEntries([...taken, ...others].map((path) => [path, ""])),
    ".gitignore": "*.log",
  });
  const listing = await open(dir).walk(".", { exclude: ["docs/**"] });
  assert.deepEqual(listing.files, taken);
  assert.deepEqual(reasons(listing), {
    ".env": "secret-file",
    "a.log": "ignored",
    "a.png": "binary",
    "docs/": "excluded",
    "node_modules/": "dependency",
    "py/": "dependency",
    "yarn.lock": "lockfile",
  });
});

Deno.test("workspace: a target named outright is walked even if ignored", async () => {
  const files = { "dist/a.js": "", "out/b.js": "", "node_modules/c/dist/c.js": "" };
  const workspace = open(tempDir({ ".gitignore": "dist\nout/*\nnode_modules", ...files }));
  for (const [target, file] of [["dist", 0], ["dist/a.js", 0], ["out", 1], ["node_modules/c", 2]]) {
    assert.deepEqual((await workspace.walk(target)).files, [Object.keys(files)[file]]);
  }
  assert.deepEqual(await workspace.walk("missing"), { files: [], skipped: [] });
});

Deno.test("workspace: a huge file is judged by its name and its first bytes", () => {
  const source = "run();\n".repeat(MAX_FILE_BYTES / 7 + 1);
  const dir = tempDir({ "big.js": source, "yarn.lock": source, "blob.js": "", "gen.js": `// @generated\n${source}` });
  Deno.truncateSync(join(dir, "blob.js"), 200 * 1024 * 1024);
  const skips = ["big.js", "yarn.lock", "blob.js", "gen.js"].map((path) => open(dir).read(path).skipped);
  assert.deepEqual(skips, ["too-large", "lockfile", "binary", "generated"]);
});

Deno.test("workspace: an archive of text is binary, and a script that is named as one is not", () => {
  const padded = `a.txt${"\0".repeat(500)}${"a line of text\n".repeat(99)}`;
  const workspace = open(tempDir({ "a.tar": padded, "b.tar": `#!/bin/sh\n${padded}` }));
  assert.deepEqual([workspace.read("a.tar").skipped, workspace.read("b.tar").lines[0]], ["binary", "#!/bin/sh"]);
});

Deno.test("workspace: a pipe is never opened", { ignore: Deno.build.os === "windows" }, async () => {
  const dir = tempDir();
  new Deno.Command("mkfifo", { args: ["pipe.js", ".gitignore", ".git"], cwd: dir }).outputSync();
  assert.deepEqual(reasons(await open(dir).walk(".")), { ".gitignore": "special", "pipe.js": "special" });
  assert.deepEqual(open(dir).read("pipe.js"), { skipped: "special" });
});

Deno.test("workspace: a name that is not UTF-8 is reported", { ignore: Deno.build.os !== "linux" }, async () => {
  const dir = tempDir();
  new Deno.Command("sh", { args: ["-c", "touch \"$(printf 'a\\377.js')\""], cwd: dir }).outputSync();
  assert.deepEqual(reasons(await open(dir).walk(".")), { "a\ufffd.js": "unreadable" });
});

Deno.test("workspace: deep nesting is skipped, too many files are refused, and a walk can be cancelled", async () => {
  const deepest = "d/".repeat(MAX_DEPTH);
  const workspace = open(tempDir({ [`${deepest}a.js`]: "", [`${deepest}d/b.js`]: "", "src/c.js": "" }));
  assert.deepEqual(await workspace.walk("d"), {
    files: [`${deepest}a.js`],
    skipped: [{ path: `${deepest}d/`, reason: "too-deep" }],
  });
  await assert.rejects(workspace.walk(".", { maxFiles: 1 }), { code: "TOO_MANY_FILES", next: /such as d, src/ });
  await assert.rejects(workspace.walk(".", { signal: AbortSignal.abort() }), { name: "AbortError" });
});

Deno.test("workspace: the stamp changes with the file", () => {
  const dir = tempDir({ "a.js": "1" });
  const workspace = open(dir);
  const { stamp, kind, size } = workspace.stat("a.js");
  assert.deepEqual([kind, size, workspace.stat("b.js"), workspace.read("a.js/b")], ["file", 1, undefined, undefined]);
  writeFiles(dir, { "a.js": "22" });
  assert.notEqual(workspace.stat("a.js").stamp, stamp);
});

const parent = tempDir({ ".git/HEAD": "", ".gitignore": "a.js", "app/a.js": "run();", "b.js": "outside" });
const app = join(parent, "app");
Deno.symlinkSync("../b.js", join(app, "out.js"), { type: "file" });

Deno.test(
  "workspace: what the runtime denies above it counts as absent",
  { permissions: { read: [app] } },
  async () => {
    const workspace = open(app, { roots: [app], gitEnv: { home: parent } });
    assert.deepEqual((await workspace.walk(".")).files, ["a.js"]);
    assert.equal(workspace.read("a.js").text, "run();");
    assert.deepEqual(workspace.followingLinks().read("out.js"), { skipped: "link" });
    assert.throws(() => workspace.relative("../b.js"), { code: "OUTSIDE_WORKSPACE" });
    assert.throws(() => open(parent, { roots: [app] }), { code: "OUTSIDE_ROOTS" });
  },
);
