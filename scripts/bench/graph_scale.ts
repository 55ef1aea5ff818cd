// How the graph grows: Debian's Go source whole and a tenth of it, one package of it, and a hub with many dependents.
// Needs apt-get and dpkg. The whole of Go needs --large.

import { cpSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { inTempDir, run } from "../build/process.ts";
import { downloaded, installIn, measure, sizes } from "./support/measure.ts";

const DEBIAN_PACKAGE = "golang-1.19-src";
const PACKAGES = ["src/encoding/json", "src/net/http"];
const HUB_SIZES = [1_000, 10_000];

const unpacked = await downloaded(DEBIAN_PACKAGE, async (cwd) => {
  await run("apt-get", ["download", DEBIAN_PACKAGE], { cwd });
  await run("dpkg", ["-x", readdirSync(cwd)[0], "."], { cwd });
});
const go = join(unpacked, "usr/share/go-1.19");

function filesUnder(dir: string): string[] {
  const entries = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return entries.map(({ parentPath, name }) => relative(dir, join(parentPath, name))).sort();
}

function sizeOf(dir: string): string {
  const sources = filesUnder(dir).filter((path) => /\.(?:go|ts)$/.test(path));
  const bytes = sources.reduce((sum, path) => sum + statSync(join(dir, path)).size, 0);
  return `${sources.length} files, ${(bytes / 1e6).toFixed(1)} MB`;
}

function copyATenth(to: string): string {
  for (const path of filesUnder(go).filter((path, index) => index % 10 === 0 || path.endsWith("go.mod"))) {
    mkdirSync(dirname(join(to, path)), { recursive: true });
    cpSync(join(go, path), join(to, path));
  }
  return to;
}

function makeHub(dir: string, dependents: number): string {
  mkdirSync(dir);
  Deno.writeTextFileSync(join(dir, "hub.ts"), "export function serve() {}\n");
  for (let index = 0; index < dependents; index++) {
    Deno.writeTextFileSync(join(dir, `${index}.ts`), `import { serve } from "./hub";\nserve(${index});\n`);
  }
  return dir;
}

await inTempDir(async (dir) => {
  const { bundle } = await installIn(dir);
  const dataDir = join(dir, "data");
  async function report(title: string, code: string, cwd: string, args: string[], cache: "cold" | "warm" = "cold") {
    if (cache === "cold") rmSync(dataDir, { recursive: true, force: true });
    const { seconds, cpuSeconds, peakMegabytes } = await measure([...bundle, "--data-dir", dataDir, ...args], cwd);
    const figures = [seconds.toFixed(2), cpuSeconds.toFixed(2), peakMegabytes.toFixed(0)];
    console.log(`| ${title}, ${cache} | ${sizeOf(code)} | ${figures.join(" | ")} |`);
  }

  console.log("| Job | Code | Seconds | CPU seconds | Peak MB |\n| --- | --- | --- | --- | --- |");
  const tenth = copyATenth(join(dir, "tenth"));
  await report("graph of a tenth of Go", tenth, tenth, ["graph"]);
  for (const cache of sizes<"cold" | "warm">([], ["cold", "warm"])) {
    await report("graph of Go", go, go, ["graph"], cache);
  }
  for (const target of PACKAGES) {
    const input = JSON.stringify({ target, requirements: "Correct and safe.", workingDir: go });
    await report(`start_session on ${target}`, join(go, target), go, ["call", "elenchus_start_session", input]);
  }
  for (const size of HUB_SIZES) {
    const hub = makeHub(join(dir, `hub${size}`), size);
    await report("impact of a hub's function", hub, hub, ["impact", "hub.ts", "--function", "serve"]);
  }
});
