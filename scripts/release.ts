// deno task release OWNER/NAME TAG [DIR]: turns the executables in DIR (dist) into the files of a GitHub release.
// It adds an MCP bundle for each, server.json and SHA256SUMS, and publishes nothing.

import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { VERSION } from "../src/base/version.ts";
import { usageError } from "../src/cli/command.ts";
import { reportFailure } from "../src/cli/terminal.ts";
import { NOTICES_FILE } from "./build/bundle.ts";
import { sha256Of, writeChecksums } from "./build/checksums.ts";
import { bundleManifest, registryEntry } from "./build/manifests.ts";
import { inTempDir, REPOSITORY, run } from "./build/process.ts";
import { executableName, TARGETS } from "./build/targets.ts";

const PACKER = "@anthropic-ai/mcpb@2.1.2";

async function release([repository = "", tag, folder = join(REPOSITORY, "dist")]: string[]): Promise<void> {
  const usage = `Run deno task release OWNER/NAME v${VERSION} [DIR].`;
  if (!/^[\w.-]+\/[\w.-]+$/.test(repository)) throw usageError("Name the GitHub repository.", usage);
  if (tag !== `v${VERSION}`) throw usageError(`The tag ${tag} is not this version's, v${VERSION}.`, usage);
  const dir = resolve(folder);
  const targets = Object.keys(TARGETS).filter((target) => existsSync(join(dir, executableName(target))));
  if (targets.length === 0) throw usageError(`${dir} holds no executable for a target.`, "Run deno task compile all.");

  const bundles = [];
  for (const target of targets) {
    const name = `elenchus-${target}.mcpb`;
    await packBundle(target, dir, join(dir, name));
    bundles.push({ name, sha256: sha256Of(join(dir, name)) });
    console.log(`Built ${join(dir, name)}`);
  }
  await writeJson(join(dir, "server.json"), registryEntry(repository, bundles));
  writeChecksums(dir);
}

/** The format's own tool checks the manifest as it packs. */
function packBundle(target: string, dir: string, output: string): Promise<string> {
  return inTempDir(async (staging) => {
    const executable = executableName(target);
    await Deno.copyFile(join(dir, executable), join(staging, executable));
    // An executable that came through a workflow's artifacts has lost its mode.
    if (Deno.build.os !== "windows") await Deno.chmod(join(staging, executable), 0o755);
    await Deno.copyFile(join(REPOSITORY, "LICENSE"), join(staging, "LICENSE"));
    await Deno.copyFile(join(dir, NOTICES_FILE), join(staging, NOTICES_FILE));
    await writeJson(join(staging, "manifest.json"), bundleManifest(TARGETS[target], executable));
    return await run(Deno.build.os === "windows" ? "npx.cmd" : "npx", ["-y", PACKER, "pack", staging, output]);
  });
}

function writeJson(path: string, value: object): Promise<void> {
  return Deno.writeTextFile(path, `${JSON.stringify(value, null, 2)}\n`);
}

await release(Deno.args).catch((error) => Deno.exit(reportFailure(error)));
