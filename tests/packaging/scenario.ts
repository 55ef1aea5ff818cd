// What every kind of installation must get through. `command` is the words that start it, and `env` is all that it
// gets of the environment.

import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { GRAMMARS } from "../../src/languages/table.ts";
import { runProgram } from "../support/cli.ts";
import { withServer } from "../support/client.ts";
import { readTree, tempDir } from "../support/files.ts";
import { commit, git, gitRepo, gitWithInput } from "../support/git.ts";
import { finding, startReview } from "../support/review.ts";

const FLAW = { location: "price.ts:2", evidence: "return cents - cents * percent;" };

const price = (body) => `export function discounted(cents: number, percent: number) {\n  ${body}\n}\n`;

/** A branch that breaks a function, with its history in a pack. */
export function brokenBranch() {
  const dir = gitRepo({
    "price.ts": price("return cents - cents * percent / 100;"),
    "cart.ts": Buffer.from(
      'import { discounted } from "./price.ts";\nexport const total = () => discounted(500, 10); // \xbc\xdb\n',
      "latin1",
    ),
    ".elenchus.json": '{ "encodings": { "cart.ts": "gbk" } }',
    "tool/main.py": "import util\n\ndef main():\n    eval(util.text)\n",
    "tool/util.py": 'text = "1"\n',
  });
  git(dir, "checkout", "-q", "-b", "feature");
  commit(dir, { "price.ts": price(FLAW.evidence) });
  git(dir, "gc", "-q");
  return dir;
}

export async function checkInstallation({ command, env, root = brokenBranch(), dataDir = tempDir() }) {
  const before = readTree(root);
  const options = { cwd: root, env, clearEnv: true };
  const cli = (...args) => runProgram([...command, "--root", root, "--data-dir", dataDir, ...args], options);
  assert.match((await runProgram([...command, "--help"], { ...options, env: { PATH: env.PATH } })).stdout, /Usage:/);
  await checkDoctor(cli);
  // The server is started just as `config` tells a client to start it.
  const launch = JSON.parse((await cli("config", "claude-desktop")).stdout).mcpServers.elenchus;
  await withServer((server) => review(server, root), { command: [launch.command, ...launch.args], dataDir, env });
  await checkCommands(cli);
  assert.deepEqual(readTree(root), before);
}

/** A maintainer waives a change and shares that with a key from a file, and a gate with no data of its own passes. */
export async function checkSharedWaiver({ command, env }) {
  const [root, dataDir] = [gitRepo({ "a.js": "one();\n" }), tempDir()];
  const cli = async (expected, ...args) => {
    const { code, stdout, stderr } = await runProgram([...command, ...args], { cwd: root, env, clearEnv: true });
    assert.equal(code, expected, `${args.join(" ")}: ${stdout}${stderr}`);
    return stdout;
  };
  const pair = await cli(0, "key", "--new");
  const trust = [{ name: "Ann", key: pair.split("\n")[0], may: ["review", "decide"] }];
  commit(root, { ".elenchus.json": JSON.stringify({ trust }) });
  git(root, "checkout", "-q", "-b", "feature");
  commit(root, { "a.js": "two();\n" });
  await cli(0, "waive", "--base", "main", "--reason", "An outage.", "--by", "Ann", "--data-dir", dataDir);
  await cli(2, "gate", "--base", "main", "--data-dir", tempDir());

  const keyFile = join(tempDir({ "key.txt": pair }), "key.txt");
  await gitWithInput(root, ["fast-import", "--quiet"], [
    await cli(0, "share", "--key", keyFile, "--data-dir", dataDir),
  ]);
  assert.match(await cli(0, "gate", "--base", "main", "--data-dir", tempDir()), /An outage/);
}

async function checkDoctor(cli) {
  const { code, stdout, stderr } = await cli("doctor", "--json");
  assert.equal(code, 0, stdout + stderr);
  const { permissions, grammars } = JSON.parse(stdout);
  assert.deepEqual(Object.values(permissions), ["denied", "denied", "denied", "denied"]);
  assert.equal(grammars.length, GRAMMARS.length);
}

async function review(server, root) {
  const differentialConfig = { enabled: true, baseRef: "main" };
  const session = await startReview(server, root, { differentialConfig, cacheConfig: { enabled: true } });
  assert.deepEqual(session.started.differential.changedFiles, [{ path: "price.ts", status: "modified" }]);
  const { text } = await session.read();
  assert.ok(text.includes("percent / 100;") && text.includes("discounted(500, 10); // 价"), text);
  const ripple = await session.call("ripple_effect", { changedFile: "price.ts" });
  assert.deepEqual(ripple.affectedFiles.map(({ path }) => path), ["cart.ts"]);
  const flaw = finding({ category: "CORRECTNESS", summary: "The percentage is not divided by 100", ...FLAW });
  assert.equal((await session.finish([flaw])).json.verdict, "CONDITIONAL");
  await session.call("save_baseline", { workingDir: root });
}

async function checkCommands(cli) {
  const expectations = [
    [["graph", "--format", "json"], 0, /"tool\/main.py":\s*\[\s*"tool\/util.py"/],
    [["graph", "--format", "html"], 0, /cart\.ts/],
    [["impact", "--base", "main"], 0, /cart\.ts/],
    [["screen", "--format", "sarif"], 0, /tool\/main\.py/],
    [["sessions"], 0, /CONDITIONAL/],
    ...["markdown", "sarif", "html"].map((format) => [["report", "--format", format], 0, /not divided by 100/]),
    [["gate", "--base", "main"], 1, /price\.ts/],
    [["call", "elenchus_get_cache_stats", "{}"], 0, /entries/],
    [["graph", join("no", "such")], 2, /^elenchus: /],
  ];
  for (const [args, expected, pattern] of expectations) {
    const { code, stdout, stderr } = await cli(...args);
    assert.equal(code, expected, `${args.join(" ")}: ${stdout}${stderr}`);
    assert.match(stdout + stderr, pattern);
  }
  // The page holds the text of a class of ours, which a bundler must have left able to run by itself.
  const [, source] = /const Spread = ([^]*?);\nconst data = /.exec((await cli("graph", "--format", "html")).stdout);
  const Spread = new Function(`return ${source}`)();
  const importersOf = ([file]) => file?.path === "a" ? [{ path: "b", depth: 1 }] : [];
  const spread = new Spread(["a"], { importersOf, namersOf: () => [] });
  await spread.fromChanged();
  assert.deepEqual(await spread.finish(), [{ path: "b", depth: 1 }]);
}
