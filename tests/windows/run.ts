// deno task test:windows: installs the npm package with Windows' Node and npm, under Wine, and uses it there.
// ELENCHUS_TEST_WINE and ELENCHUS_TEST_WINDOWS_NODE name the folders `wine` and `windows-node` that .ci/install makes.
import assert from "node:assert/strict";
import { folderFor } from "../clients/support.ts";
import { packPackage, succeed } from "../packaging/tools.ts";
import { tempDir } from "../support/files.ts";
import { testOnLoopback } from "../support/loopback.ts";

const folder = (name) => Deno.env.get(name) ?? assert.fail(`Run .ci/install FOLDER, and set ${name}.`);
const [wine, node] = [folder("ELENCHUS_TEST_WINE"), folder("ELENCHUS_TEST_WINDOWS_NODE")];
const tarball = await packPackage();
const npmCache = folderFor("windows-npm-cache");
const flags = ["--os", "win32", "--cpu", "x64", "--cache", npmCache, "--prefer-offline", "--no-audit", "--no-fund"];
await succeed(["npm", "install", ...flags, "--ignore-scripts", "--prefix", tempDir(), tarball]);
const registry = (await succeed(["npm", "config", "get", "registry"])).trim();

await testOnLoopback("tests/windows/", { wine, node, tarball, npmCache, registry });
