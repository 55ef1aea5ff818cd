// Git's configuration, against real git. ELENCHUS_TEST_GIT names a newer one, which knows more conditions.
import assert from "node:assert/strict";
import { basename, dirname, join } from "node:path";
import * as fc from "fast-check";
import { readGitConfig } from "../../src/git/config/config.ts";
import { GIT_VARIABLES, gitEnvOf } from "../../src/git/config/environment.ts";
import { locateGit } from "../../src/git/config/location.ts";
import { gitReadPaths } from "../../src/git/read_paths.ts";
import { Repository } from "../../src/git/repository.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { runProgram } from "../support/cli.ts";
import { withServer } from "../support/client.ts";
import { tempDir, writeFiles } from "../support/files.ts";
import { commit, git, gitBytes, gitRepo } from "../support/git.ts";
import { FAST, startReview } from "../support/review.ts";

const SEED = Number(Deno.env.get("ELENCHUS_TEST_SEED") ?? 7);
const RUNS = Number(Deno.env.get("ELENCHUS_TEST_RUNS") ?? 60);
const MINOR = Number(/ 2\.(\d+)/.exec(git(tempDir(), "version"))?.[1] ?? Infinity);
const fields = (bytes) => new TextDecoder().decode(bytes).split("\0").filter(Boolean);

function envOf(variables, os) {
  return gitEnvOf((name) => {
    assert.ok(GIT_VARIABLES.includes(name), `The sandbox would withhold ${name}.`);
    return variables[name];
  }, os);
}

function changes(dir, env) {
  const repository = Repository.open(dir, env);
  return repository.changesSince(repository.resolve("HEAD")).finally(() => repository.close());
}

Deno.test("property: the resolved configuration and the ignored files are git's", async () => {
  const home = tempDir();
  const main = join(home, "Work", "shop");
  const lists = ["a", "b", "c", "xdg"];
  writeFiles(main, Object.fromEntries([...lists, "D"].map((name) => [`${name}.js`, ""])));
  git(main, "init", "-q", "-b", "topic/a", ...MINOR >= 45 ? ["--ref-format=reftable"] : []);
  git(main, "commit", "-qm", "Start", "--allow-empty");
  git(main, "worktree", "add", "-qb", "fix-1", "../../linked");
  writeFiles(join(home, "linked"), { "a.js": "", "b.js": "" });
  writeFiles(home, Object.fromEntries(lists.map((name) => [`${name}.ignore`, `${name}.js\nd.js\n`])));
  writeFiles(home, { ".config/git/ignore": "c.js", "xdg/git/ignore": "xdg.js" });
  const own = Deno.readTextFileSync(join(main, ".git/config"));

  const paths = ["~/Work/", "~/work/", "~/Work", "shop/.git", "./Work/*/.git", "W[a-o]rk/", "s?op/**", "**/linked"]
    .concat(["[[:upper:]]ork/", "[!w]ork/", "~/**op/", `${home}/*/`, "shop", "{shop,x}/", "sho\\\\p/", ""]);
  const urls = ["https://example.com/**", "https://*/shop.git", "*", "**", "git@example.com:*/**", "**/shop.git"]
    .concat(["https://example.com/", "git@example.com:**", "https:/example.com/**"]);
  const condition = fc.oneof(
    fc.tuple(
      fc.constantFrom("gitdir:", "gitdir/i:", "Gitdir:", ...MINOR >= 56 ? ["worktree:", "worktree/i:"] : []),
      fc.constantFrom(...paths),
    ),
    fc.tuple(fc.constant("onbranch:"), fc.constantFrom("topic/", "topic", "*", "**", "*/a", "fix-[0-9]", "Topic/a")),
    fc.tuple(fc.constant("hasconfig:remote.*.url:"), fc.constantFrom(...urls)),
  ).map((parts) => parts.join(""));
  const optional = MINOR >= 52 ? [":(optional)~/a.ignore", ":(optional)~/none"] : [];
  const excludes = fc.constantFrom("~/a.ignore", `${home}/b.ignore`, "../../c.ignore", "~/none", "", ...optional);
  const setting = fc.oneof(
    excludes.map((path) => `[Core]\n\texcludesFile = ${path}`),
    fc.constantFrom("", " = off", " = YES", " = 0", " = 1k", " =").map((value) => `[core] ignorecase${value}`),
    fc.constantFrom("1", '" two ;"', "a\\\n b # c", "x\\ty").map((value) => `[test "Sub"]\r\nkey = ${value}`),
  );
  const fileWith = (targets) => {
    const target = fc.constantFrom(...targets);
    const includes = [
      target.map((path) => `[include]\npath = ${path}`),
      ...Array(3).fill(fc.tuple(condition, target).map(([when, path]) => `[includeIf "${when}"]\npath = ${path}`)),
    ];
    return fc.array(fc.oneof(setting, ...includes), { maxLength: 4 }).map((lines) => lines.join("\n"));
  };
  const leaf = fc.array(setting, { minLength: 1, maxLength: 2 }).map((lines) => lines.join("\n"));
  const top = fileWith(["~/inc/one", `${home}/inc/two`, "~/inc/missing"]);
  const files = fc.record({
    "system": top,
    "global": top,
    ".gitconfig": fileWith(["inc/one", "inc/two"]),
    ".config/git/config": top,
    "xdg/git/config": top,
    "inc/one": fileWith(["two", "../inc/three"]),
    "inc/two": leaf,
    "inc/three": leaf,
    "Work/shop/.git/config.worktree": top,
  });
  const local = fc.tuple(
    top,
    fc.constantFrom("", "[extensions] worktreeConfig = true"),
    fc.subarray(["https://example.com/team/shop.git", "git@example.com:team/shop.git"])
      .map((found) => found.map((url) => `[remote "origin"] url = ${url}`).join("\n")),
  );
  const variables = fc.subarray([
    { GIT_CONFIG_NOSYSTEM: "yes" },
    { GIT_CONFIG_GLOBAL: join(home, "global") },
    { GIT_CONFIG_GLOBAL: "" },
    { XDG_CONFIG_HOME: join(home, "xdg") },
    { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: "Include.Path", GIT_CONFIG_VALUE_0: "~/inc/three" },
    { GIT_CONFIG_PARAMETERS: "'Test.Sub.Key'='it'\\''s =' 'test.Sub.key=a=b' 'core.ignoreCase'=" },
  ], { maxLength: 3 });

  const agrees = async (files, local, variables, dir) => {
    writeFiles(home, { ...files, "Work/shop/.git/config": [own, ...local].join("\n") });
    const base = { HOME: home, GIT_CONFIG_NOSYSTEM: "0", GIT_CONFIG_SYSTEM: join(home, "system") };
    const env = Object.assign(base, ...variables);
    const gitEnv = envOf(env);
    const config = readGitConfig(locateGit(dir), gitEnv);
    const listed = fields(gitBytes(dir, ["config", "--list", "-z"], env)).map((entry) => entry.split("\n"));
    for (const key of ["test.Sub.key", "core.excludesfile", "core.ignorecase", "include.path", "remote.origin.url"]) {
      const values = listed.filter(([name]) => name === key).map(([, value = "true"]) => value);
      assert.deepEqual(config.all(key), values, key);
    }
    const untracked = fields(gitBytes(dir, ["ls-files", "-z", "--others", "--exclude-standard"], env)).sort();
    assert.deepEqual((await Workspace.open(dir, { roots: [], gitEnv }).walk(".")).files, untracked);
    const granted = gitReadPaths(dir, gitEnv);
    const isGranted = (file) => [dir, ...granted].some((path) => file.startsWith(path));
    assert.deepEqual(config.files.filter((file) => !isGranted(file)), []);
  };
  const checkout = fc.constantFrom(main, main, join(home, "linked"));
  await fc.assert(fc.asyncProperty(files, local, variables, checkout, agrees), { seed: SEED, numRuns: RUNS });
});

Deno.test("a condition that nearly matches holds only if it does for git", () => {
  const dir = gitRepo();
  git(dir, "checkout", "-qb", "topic");
  git(dir, "config", "remote.origin.url", "https://example.com/shop");
  const urls = ["https:/?/example.com/*", "https:/[!a]/**", "https:/*/example.com/*", "https://example.com/shop "];
  const conditions = [
    `gitdir:${dir}//.git`,
    `gitdir:${dir}/.git `,
    "onbranch:topic ",
    "onbranch:[topic",
    "onbranch:t*",
  ];
  for (const condition of [...conditions, ...urls.map((url) => `hasconfig:remote.*.url:${url}`)]) {
    const home = tempDir({ ".gitconfig": `[includeIf "${condition}"] path = more`, more: "[test] key = 1" });
    const env = { HOME: home, GIT_CONFIG_GLOBAL: join(home, ".gitconfig") };
    const holds = fields(gitBytes(dir, ["config", "--list", "-z"], env)).includes("test.key\n1");
    assert.equal(readGitConfig(locateGit(dir), { home }).get("test.key") === "1", holds, condition);
  }
});

Deno.test("a condition on a folder holds through a link to it", () => {
  const dir = gitRepo();
  const home = tempDir({ ".gitconfig": '[includeIf "gitdir:~/work/"] path = more', more: "[test] key = 1" });
  Deno.symlinkSync(dir, join(home, "work"));
  assert.equal(readGitConfig(locateGit(dir), { home }).get("test.key"), "1");
});

Deno.test("the system's files are those of the git that would run", async () => {
  const disk = tempDir({
    "wrapper/bin/git": "",
    "conda/bin/git": "",
    "conda/libexec/git-core/git-sh-setup": "",
    "brew/Cellar/git/2.50/bin/git": "",
    "brew/Cellar/git/2.50/libexec/git-core/git-sh-setup": "",
    "brew/bin/other": "",
    "portable/cmd/git.exe": "",
    "portable/mingw64/bin/git.exe": "",
    "portable/etc/gitconfig": "",
    "scoop/shims/git.exe": "",
    "scoop/apps/git/current/etc/gitconfig": "",
    "all/Git/etc/gitconfig": "",
    "local/Programs/Git/etc/gitconfig": "[core] autocrlf = true",
    "conda/etc/gitattributes": "*.js text",
  });
  const at = (path) => join(disk, path);
  Deno.symlinkSync(at("brew/Cellar/git/2.50/bin/git"), at("brew/bin/git"));
  const cases = [
    ["linux", { PATH: `${at("wrapper/bin")}:${at("conda/bin")}` }, at("conda/etc")],
    ["linux", { PATH: at("wrapper/bin") }, "/etc"],
    ["darwin", { PATH: at("brew/bin") }, at("brew/etc")],
    ["windows", { PATH: `${at("none")};${at("portable/cmd")}`, PROGRAMFILES: at("all") }, at("portable/etc")],
    ["windows", { PATH: at("portable/mingw64/bin") }, at("portable/etc")],
    ["windows", { PATH: at("scoop/shims") }, at("scoop/apps/git/current/etc")],
    ["windows", { PROGRAMFILES: at("all"), LOCALAPPDATA: at("local") }, at("all/Git/etc")],
    ["windows", { PROGRAMFILES: at("none"), LOCALAPPDATA: at("local") }, at("local/Programs/Git/etc")],
  ];
  for (const [os, variables, folder] of cases) {
    assert.deepEqual(envOf(variables, os).systemConfig, [join(folder, "gitconfig")]);
  }

  const dir = gitRepo({ "a.js": "run();\n" });
  writeFiles(dir, { "a.js": "run();\r\n" });
  assert.equal((await changes(dir, {})).length, 1);
  assert.deepEqual(await changes(dir, envOf(cases.at(-1)[1], "windows")), []);
  assert.deepEqual(await changes(dir, envOf({ GIT_CONFIG_SYSTEM: at("local/Programs/Git/etc/gitconfig") })), []);
  assert.deepEqual(await changes(dir, envOf({ PATH: at("conda/bin") })), []);
  assert.equal((await changes(dir, envOf({ PATH: at("conda/bin"), GIT_ATTR_NOSYSTEM: "1" }))).length, 1);
});

Deno.test("Git for Windows looks in the home share and in APPDATA", () => {
  const location = locateGit(gitRepo());
  const share = tempDir({ ".gitconfig": "[test] key = share" });
  const APPDATA = tempDir({ "Git/config": "[test] key = roaming" });
  const variables = { HOMEDRIVE: `${dirname(share)}/`, HOMEPATH: basename(share), USERPROFILE: tempDir(), APPDATA };
  assert.deepEqual(readGitConfig(location, envOf(variables, "windows")).all("test.key"), ["roaming", "share"]);
  assert.deepEqual(readGitConfig(location, envOf(variables, "linux")).all("test.key"), []);
});

Deno.test("a setting that cannot be honoured is refused by name", async () => {
  const cases = [
    ["[attr] tree = HEAD", {}, /attr\.tree/],
    ["", { GIT_ATTR_SOURCE: "HEAD" }, /GIT_ATTR_SOURCE/],
    ["[core] worktree = ../elsewhere", {}, /core\.worktree/],
    ["[core] excludesFile = ~somebody/ignore", {}, /core\.excludesFile names "~somebody/],
    [`[include]\n${"path = config\n".repeat(9)}`, {}, /include\.path leads to/],
    ["", { GIT_CONFIG_COUNT: "33" }, /GIT_CONFIG_COUNT/],
    ["", { GIT_CONFIG_COUNT: "1" }, /GIT_CONFIG_KEY_0/],
    ["", { GIT_REFERENCE_BACKEND: "postgres://db" }, /postgres/],
  ];
  const dir = gitRepo();
  const own = Deno.readTextFileSync(join(dir, ".git/config"));
  for (const [setting, variables, name] of cases) {
    writeFiles(dir, { ".git/config": own + setting });
    await assert.rejects(async () => await changes(dir, envOf(variables)), { code: "GIT_UNSUPPORTED", message: name });
  }
});

Deno.test("refs are read from the folder that refStorage names", () => {
  for (const backend of MINOR >= 45 ? ["files", "reftable"] : ["files"]) {
    const dir = gitRepo({}, ...backend === "files" ? [] : ["--ref-format=reftable"]);
    const linked = join(tempDir(), "linked");
    git(dir, "worktree", "add", "-q", linked);
    const [first, second] = [git(dir, "rev-parse", "HEAD"), commit(linked)];
    git(dir, "config", "core.repositoryFormatVersion", "1");
    const store = tempDir({ "worktrees/linked/.keep": "" });
    const moved = backend === "files" ? ["HEAD", "refs", "worktrees/linked/HEAD"] : [
      "reftable",
      "worktrees/linked/reftable",
    ];
    for (const name of moved) {
      Deno.renameSync(join(dir, ".git", name), join(store, name));
      writeFiles(join(dir, ".git"), { [name.endsWith("HEAD") ? name : `${name}/.keep`]: "ref: refs/heads/.invalid\n" });
    }
    const own = Deno.readTextFileSync(join(dir, ".git/config"));
    for (const folder of [store, `../../${basename(store)}`]) {
      writeFiles(dir, { ".git/config": `${own}[extensions] refStorage = ${backend}://${folder}\n` });
      assert.deepEqual(Repository.open(dir, {}).head(), { commit: first, branch: "main" });
      assert.deepEqual(Repository.open(linked, {}).head(), { commit: second, branch: "linked" });
      if (MINOR >= 54) assert.equal(git(linked, "rev-parse", "HEAD"), second);
      assert.ok(gitReadPaths(dir, {}).includes(join(store, "refs")) && !gitReadPaths(dir, {}).includes(store));
    }
  }
});

Deno.test("a confined server reads the variables and their files, for a repository below its root", async () => {
  const root = tempDir({ "shop/a.js": "run();\n", "shop/private.js": "hidden();\n" });
  const dir = join(root, "shop");
  git(dir, "init", "-q");
  git(dir, "remote", "add", "origin", "https://example.com/shop.git");
  const home = tempDir({
    system: '[includeIf "hasconfig:remote.*.url:https://example.com/**"] path = work',
    work: "[core] excludesFile = ~/ignored",
    ignored: "PRIVATE.js",
    other: "a.js",
  });
  const DENO_DIR = JSON.parse((await runProgram([Deno.execPath(), "info", "--json"])).stdout).denoDir;
  const variables = { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: "core.ignoreCase", GIT_CONFIG_VALUE_0: "true" };
  const env = { DENO_DIR, HOME: home, GIT_CONFIG_SYSTEM: join(home, "system"), ...variables };
  await withServer(async (server) => {
    const { text } = await (await startReview(server, dir, FAST)).read();
    assert.deepEqual([text.includes("run()"), text.includes("hidden()")], [true, false]);
    git(dir, "config", "core.excludesFile", join(home, "other"));
    const { message } = await server.refused(
      "start_session",
      { workingDir: dir, target: ".", requirements: "All" },
      "GIT_UNREADABLE",
    );
    assert.match(message, /core\.excludesFile names/);
  }, { flags: ["--root", root], env });
});
