// deno task test:runners [FILE... | FLAG...]: fetches what the runners need, then runs their tests in a network namespace
// that has loopback alone. It needs Linux, `unshare`, `ip` and `rsync`. ELENCHUS_TEST_ACT names an act off the PATH.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { folderFor, install } from "../clients/support.ts";
import { packPackage, succeed } from "../packaging/tools.ts";
import { tempDir } from "../support/files.ts";
import { testOnLoopback } from "../support/loopback.ts";

/** Only one file is unpacked, since the whole package takes 400 MB. */
async function githubDescription() {
  const [name, file] = ["@octokit/openapi@24.0.0", "package/generated/api.github.com.json"];
  const cwd = folderFor(name);
  if (!existsSync(join(cwd, file))) {
    await succeed(["tar", "-xzf", (await succeed(["npm", "pack", "--silent", name], { cwd })).trim(), file], { cwd });
  }
  return join(cwd, file);
}

const npmCache = folderFor("npm-cache");
const tarball = await packPackage();
const prefix = tempDir();
const npmFlags = ["--cache", npmCache, "--prefer-offline", "--no-audit", "--no-fund"];
await succeed(["npm", "install", ...npmFlags, "--global", "--prefix", prefix, tarball]);
await succeed(["npx", ...npmFlags, "-y", `deno@${Deno.version.deno}`, "--version"], { cwd: tempDir() });
const supplies = {
  tarball,
  installed: join(prefix, "bin"),
  npmCache,
  registry: (await succeed(["npm", "config", "get", "registry"])).trim(),
  denoDir: JSON.parse(await succeed([Deno.execPath(), "info", "--json"])).denoDir,
  githubDescription: await githubDescription(),
  gitlabCiLocal: join(await install("gitlab-ci-local@4.75.1"), "gitlab-ci-local"),
};

await testOnLoopback("tests/runners/", supplies);
