// ELENCHUS_TEST_EXECUTABLE names an executable that is already built, and then only it is tested.

import assert from "node:assert/strict";
import { basename, dirname, join } from "node:path";
import { sha256Of } from "../../scripts/build/checksums.ts";
import { executableName } from "../../scripts/build/targets.ts";
import { VERSION } from "../../src/base/version.ts";
import { checkEndsWithClient } from "../launch/lifetime.ts";
import { runProgram } from "../support/cli.ts";
import { tempDir } from "../support/files.ts";
import { brokenBranch, checkInstallation, checkSharedWaiver } from "./scenario.ts";
import { succeed, task } from "./tools.ts";

const PREBUILT = Deno.env.get("ELENCHUS_TEST_EXECUTABLE");

async function compile(...args) {
  const dist = tempDir();
  await task("compile", "--out", dist, ...args);
  return { dist, executable: join(dist, executableName()) };
}

/** Alone in a folder, with no PATH and an empty home: no Deno, Node, git or cache is in reach. */
function strand(executable) {
  const moved = join(tempDir(), basename(executable));
  Deno.copyFileSync(executable, moved);
  const home = tempDir();
  return { command: [moved], env: { HOME: home, PATH: "", SYSTEMROOT: Deno.env.get("SYSTEMROOT") ?? "" } };
}

const built = PREBUILT ? { executable: PREBUILT } : await compile();

Deno.test("the executable completes a review, alone in an empty folder", () =>
  checkInstallation(strand(built.executable)));

Deno.test("the executable signs a waiver, and checks it", () => checkSharedWaiver(strand(built.executable)));

Deno.test("the executable ends with its client", () => checkEndsWithClient(strand(built.executable).command));

if (!PREBUILT) {
  Deno.test("the build lists its checksum", () => {
    const expected = `${sha256Of(built.executable)}  ${executableName()}\n`;
    assert.equal(Deno.readTextFileSync(join(built.dist, "SHA256SUMS")), expected);
  });

  Deno.test("a baked executable needs no flags, and no flag widens it", async () => {
    const [root, dataDir] = [brokenBranch(), tempDir()];
    const { command, env } = strand((await compile("--root", root, "--data-dir", dataDir)).executable);
    // Built with Deno 1, it may not look up its own path, and so `config` names it as a command on the PATH.
    await checkInstallation({ command, env: { ...env, PATH: dirname(command[0]) }, root, dataDir });
    const run = (...args) => runProgram([...command, ...args], { cwd: tempDir(), env, clearEnv: true });
    const diagnosis = JSON.parse((await run("doctor", "--json")).stdout);
    assert.deepEqual([diagnosis.roots, diagnosis.dataDir, diagnosis.problems], [[root], dataDir, []]);
    assert.match((await run("doctor", "--root", tempDir())).stderr, /outside what this executable may read/);
    assert.match((await run("doctor", "--data-dir", tempDir())).stderr, /may not write/);
  });

  Deno.test("a release's MCP bundle unpacks to a working server, and server.json points at it", async () => {
    const release = tempDir({ "THIRD_PARTY_NOTICES.txt": "" });
    Deno.copyFileSync(built.executable, join(release, executableName("linux-x64")));
    await assert.rejects(task("release", "owner/name", "v0.0.1", release), /not this version's/);
    await task("release", "owner/name", `v${VERSION}`, release);

    const bundle = join(release, "elenchus-linux-x64.mcpb");
    const [{ identifier, fileSha256 }] = JSON.parse(Deno.readTextFileSync(join(release, "server.json"))).packages;
    assert.equal(identifier, `https://github.com/owner/name/releases/download/v${VERSION}/${basename(bundle)}`);
    assert.equal(fileSha256, sha256Of(bundle));
    assert.ok(Deno.readTextFileSync(join(release, "SHA256SUMS")).includes(`${fileSha256}  ${basename(bundle)}`));

    const [unpacked, root] = [tempDir(), tempDir()];
    await succeed(["npx", "-y", "@anthropic-ai/mcpb@2.1.2", "unpack", bundle, unpacked]);
    const { command, args } = JSON.parse(Deno.readTextFileSync(join(unpacked, "manifest.json"))).server.mcp_config;
    const words = [command, ...args].map((word) =>
      word.replace("${__dirname}", unpacked).replace("${user_config.root}", root)
    );
    assert.deepEqual(JSON.parse(await succeed([...words, "--data-dir", tempDir(), "doctor", "--json"])).roots, [root]);
  });
}
