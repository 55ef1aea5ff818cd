// The commands as a person types them, and the keeping of private keys.
import assert from "node:assert/strict";
import { join } from "node:path";
import { code } from "../gate/commands.ts";
import { elenchus, installedBin, runProgram } from "../support/cli.ts";
import { withServer } from "../support/client.ts";
import { readTree, tempDir, writeFiles } from "../support/files.ts";
import { startReview } from "../support/review.ts";
import { PUSH, Team } from "./team.ts";

const ON_WINDOWS = Deno.build.os === "windows";

Deno.test("after config git, an ordinary push and fetch carry the record", { ignore: ON_WINDOWS }, async () => {
  await using team = new Team();
  const [ann, bo] = [team.member("Ann"), team.member("Bo")];
  const PATH = `${installedBin()}:${Deno.env.get("PATH")}`;
  const shell = ({ dir, dataDir }, line) =>
    runProgram(["sh", "-c", line], { cwd: dir, env: { PATH, HOME: tempDir(), ELENCHUS_DATA_DIR: dataDir } });
  const setUp = async (member, ...words) => {
    writeFiles(member.dir, { ".git/setup": (await member.run("config", "git", "--portable", ...words)).stdout });
    return await shell(member, "sh .git/setup && sh .git/setup");
  };
  await team.trust(ann);
  assert.equal((await setUp(ann)).code, 0);
  assert.equal(ann.git("config", "--get-all", "remote.origin.fetch").split("\n").length, 2);
  ann.branch("one", { "one.js": code("one") });
  await ann.review();

  ann.git("remote", "add", "mirror", new Team().remote);
  assert.equal((await shell(ann, "git push -q mirror one")).code, 0);
  assert.equal(ann.git("ls-remote", "mirror", "refs/elenchus/*"), "");
  // The branch is there already, and the review still goes.
  ann.git("push", "-q", "--no-verify", "origin", "one");
  // No dry run shares, however it is spelled, and nor does whatever git does next.
  const harmless = [
    "git push --dry-run origin one",
    "git push origin one -fun",
    "git -c alias.try='push --dry' try origin one:two",
    "git fetch --prune && git gc -q",
  ];
  for (const line of harmless) {
    assert.equal((await shell(ann, line)).code, 0, line);
    assert.equal(ann.git("ls-remote", "origin", "refs/elenchus/*"), "", line);
  }
  ann.git("config", "push.followTags", "true");
  ann.git("tag", "-m", "Private", "draft");
  const pushed = await shell(ann, "git push -q --no-follow-tags origin one");
  assert.deepEqual([pushed.code, pushed.stderr], [0, "Sharing 1 review and 0 decisions.\n"]);
  assert.equal(ann.git("ls-remote", "--tags", "origin"), "");

  // A push of the record itself would be rejected if the hook got there first.
  ann.branch("two", { "two.js": code("two") });
  await ann.review();
  await ann.share();
  assert.deepEqual(await shell(ann, `git push -q origin '${PUSH}'`), { code: 0, stdout: "", stderr: "" });

  // A fetch of one remote must not prune what another brought.
  await setUp(ann, "--remote", "mirror");
  assert.match(ann.git("config", "--get-regexp", "fetch$", "elenchus"), /^remote\.mirror\.fetch \S+$/);
  await setUp(ann);

  writeFiles(bo.dir, { ".git/hooks/pre-push": "#!/bin/sh\nmake test\n" });
  assert.match((await setUp(bo)).stderr, /is there already\. Add this line/);
  assert.equal(Deno.readTextFileSync(join(bo.dir, ".git/hooks/pre-push")), "#!/bin/sh\nmake test\n");
  bo.git("fetch", "-q");
  bo.git("switch", "-q", "one");
  await bo.gate(0, /shared by Ann/);
});

Deno.test("every kind of push shares, and before its branch arrives", { ignore: ON_WINDOWS }, async (t) => {
  await using team = new Team();
  const ann = team.member("Ann");
  ann.branch("one", { "one.js": code("one") });
  await ann.review();
  // Starting Elenchus for each push would take most of the time.
  const { stdout: stream } = await ann.run("share");
  const bin = tempDir({ stream, elenchus: '#!/bin/sh\ncat "$(dirname "$0")/stream"\n' });
  Deno.chmodSync(join(bin, "elenchus"), 0o755);
  const setup = (await ann.run("config", "git", "--portable")).stdout;
  const [, ref] = /^commit (.*)/m.exec(stream);
  writeFiles(team.remote, { "hooks/update": `#!/bin/sh\n[ "$1" = ${ref} ] || git rev-parse -q --verify ${ref}\n` });
  Deno.chmodSync(join(team.remote, "hooks/update"), 0o755);

  const husky = `mkdir -p .husky/_ && git config core.hooksPath .husky/_ &&
    printf '#!/bin/sh\\nsh -e .husky/pre-push "$@"\\n' > .husky/_/pre-push && chmod +x .husky/_/pre-push`;
  const cases = {
    "a tag": { push: "git tag v1 && git push origin v1" },
    "by the remote's address": { push: "git push $(git remote get-url origin) HEAD:address" },
    "a shallow clone of one branch": { cloneArgs: ["--depth=1"], push: "git switch -c new && git push -u origin new" },
    "words that resemble a dry run": { push: "git push --no-thin origin HEAD:fix-n" },
    "a worktree": { push: "git worktree add tree && git -C tree push origin tree" },
    "husky's hooks": { before: husky, push: "git push origin HEAD:husky" },
  };
  for (const [name, { cloneArgs, before = ":", push }] of Object.entries(cases)) {
    await t.step(name, async () => {
      const { dir } = team.member("Ann", { cloneArgs });
      writeFiles(dir, { ".git/setup": setup });
      const env = { PATH: `${bin}:${Deno.env.get("PATH")}`, HOME: tempDir() };
      const pushed = await runProgram(["sh", "-c", `${before} && sh .git/setup && ${push}`], { cwd: dir, env });
      assert.equal(pushed.code, 0, pushed.stderr);
      assert.ok(ann.git("ls-remote", "origin", ref));
      ann.git("push", "-q", "origin", `:${ref}`);
    });
  }
});

Deno.test("keys", async (t) => {
  await using team = new Team();
  const ann = team.member("Ann");
  const { stdout: pair } = await ann.run("key", "--new");
  const [publicKey, privateKey] = pair.split("\n");
  const seed = privateKey.slice(-128, -64);

  await t.step("a new pair is stored nowhere, and the directory's own stays the same", async () => {
    assert.deepEqual(readTree(ann.dataDir), {});
    const [first, second] = await Promise.all([ann.key(), ann.key()]);
    assert.match(first, /^elenchus-key-[0-9a-f]{64}$/);
    assert.equal(first, second);
  });

  await t.step("share reads a key file outside the roots, as an editor on Windows saves it", async () => {
    const file = join(tempDir({ "ci.txt": `\ufeff${pair.replaceAll("\n", "\r\n")}` }), "ci.txt");
    const { code, stderr } = await elenchus(["share", "--root", ann.dir, "--key", file], { cwd: ann.dir });
    assert.deepEqual([code, stderr], [0, ""]);
  });

  await t.step("what is no private key is refused, and never repeated", async () => {
    const altered = privateKey.replace(seed, [...seed].reverse().join(""));
    const dir = tempDir({ public: publicKey, altered });
    const refusals = [["public", /holds no private key/], ["altered", /has been altered/], ["gone", /cannot be read/]];
    for (const [word, reason] of [...refusals, [privateKey, /the key itself/]]) {
      const { code, text } = await ann.run("share", "--key", join(dir, word));
      assert.deepEqual([code, reason.test(text), text.includes(seed)], [2, true, false], text);
    }
    team.onMain({ ".elenchus.json": JSON.stringify({ trust: [{ name: "CI", key: privateKey }] }) });
    ann.fetch();
    await ann.gate(2, /trust\[0\]\.key must be a public key/);
  });

  await t.step("no session reads one", async () => {
    const dir = tempDir({ "ci.txt": pair, "ci.js": `start(\`${privateKey}\`);\n`, "one.js": code("one") });
    const dataDir = join(dir, "data");
    await elenchus(["key", "--data-dir", dataDir]);
    const [[name, stored]] = Object.entries(readTree(dataDir)).filter(([path]) => path.endsWith(".json"));
    const ownSeed = /PRIVATE-KEY-(\w{64})/.exec(stored)[1];
    writeFiles(dir, { "copy.json": stored });
    await withServer(async (server) => {
      const review = await startReview(server, dir);
      const seen = [(await review.read()).text];
      for (const path of ["ci.txt", "copy.json", `data/${name}`]) {
        seen.push(JSON.stringify(await review.send("get_context", { files: [path] })));
      }
      assert.match(seen[0], /start\(`\[REDACTED\]`\)/);
      assert.ok(seen.every((text) => !text.includes(seed) && !text.includes(ownSeed)));
    }, { dataDir });
  });
});
