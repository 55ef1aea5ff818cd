import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { checkEndsWithClient } from "../launch/lifetime.ts";
import { REPOSITORY, runProgram } from "../support/cli.ts";
import { tempDir } from "../support/files.ts";
import { checkInstallation } from "./scenario.ts";
import { packPackage, succeed } from "./tools.ts";

const NODE_DIR = dirname((await succeed(["node", "-p", "process.execPath"])).trim());
const GIT_URL = `git+${pathToFileURL(REPOSITORY).href.replace(/\/$/, "")}`;

/** A PATH with Node, and the shell and git that npm needs, but no Deno. */
const INSTALL_PATH = [NODE_DIR, ...Deno.env.get("PATH").split(delimiter)]
  .filter((dir) => !existsSync(join(dir, "deno"))).join(delimiter);

async function install(...args) {
  const dir = tempDir({ "package.json": "{}" });
  await succeed(["npm", "install", "--no-audit", "--no-fund", ...args], { cwd: dir, env: { PATH: INSTALL_PATH } });
  return { dir, command: [join(dir, "node_modules", ".bin", "elenchus")], env: { PATH: NODE_DIR, HOME: tempDir() } };
}

const tarball = await packPackage();
const fromTarball = await install("--ignore-scripts", tarball);

Deno.test("the tarball, installed with no script, completes a review", () => checkInstallation(fromTarball));

Deno.test("an install from git completes a review", async () => {
  await checkInstallation(await install(GIT_URL));
});

Deno.test("a global install of the tarball puts elenchus on the PATH", async () => {
  const prefix = tempDir();
  await install("--global", "--prefix", prefix, tarball);
  assert.match(await succeed([join(prefix, "bin", "elenchus"), "--version"]), /^elenchus \d/);
});

Deno.test("nothing behind the wrapper outlives its client", () => checkEndsWithClient(fromTarball.command));

Deno.test("a deno.json in the reviewed project does not configure the runtime", async () => {
  const cwd = tempDir({ "deno.json": "not JSON", "package.json": '{"dependencies": {"nothing": "file:gone"}}' });
  await succeed([...fromTarball.command, "--root", ".", "--data-dir", tempDir(), "graph"], { cwd });
});

Deno.test("with no runtime installed, the wrapper says how to get one", async () => {
  const { command } = await install("--omit=optional", tarball);
  const { code, stderr } = await runProgram([...command, "--version"]);
  assert.equal(code, 2);
  assert.match(stderr, /without --omit=optional/);
});

Deno.test("no grammar is loaded until code in its language is parsed", async () => {
  const { dir, command } = await install(tarball);
  const bundle = join(dir, "node_modules", "elenchus", "dist", "bundle");
  for (const { name } of [...Deno.readDirSync(bundle)]) {
    if (/^wasm-(?!web-tree-sitter|python)/.test(name)) Deno.removeSync(join(bundle, name));
  }
  const cli = (...args) => runProgram([...command, "--data-dir", tempDir(), ...args]);
  const project = tempDir({ "a.py": "import b\n", "b.py": "" });
  assert.deepEqual(JSON.parse((await cli("graph", project, "--format", "json")).stdout).edges["a.py"], ["b.py"]);
  const { code, stdout } = await cli("doctor", "--json");
  assert.deepEqual([code, JSON.parse(stdout).grammars], [1, ["python"]]);
});
