// The whole `graph` command beside madge and dependency-cruiser, each with its default settings and JSON output.
// Runs are interleaved, so that a busy machine slows every row alike. graph_scale.ts measures growth with size.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { inTempDir, run } from "../build/process.ts";
import { type Cost, downloaded, installIn, measure, median, npmPackage } from "./support/measure.ts";

const RUNS = 5;
/** The last dependency-cruiser that runs on Node 20. */
const PEERS = ["madge@8.0.0", "dependency-cruiser@16.10.4"];
const CORPORA = [["eslint@8.57.1", "lib"], ["three@0.170.0", "src"]];

const peers = await downloaded(
  PEERS.join("+"),
  (cwd) => run("npm", ["install", "--silent", "--ignore-scripts", "--prefix", cwd, ...PEERS], { cwd }),
);
const peerCommand = (name: string, ...args: string[]) => ["node", join(peers, "node_modules", ".bin", name), ...args];

await inTempDir(async (dir) => {
  const { bundle, wrapper } = await installIn(dir);
  const dataDir = join(dir, "data");
  console.log(
    "| Code | Tool | Seconds | CPU seconds | Times as fast as the faster peer |\n| --- | --- | --- | --- | --- |",
  );
  for (const [spec, folder] of CORPORA) {
    const cwd = await npmPackage(spec);
    const graph = ["--data-dir", dataDir, "graph", folder];
    const contenders = Object.entries({
      [PEERS[0]]: peerCommand("madge", "--json", folder),
      [PEERS[1]]: peerCommand("depcruise", "--no-config", "--output-type", "json", folder),
      "bundle, cold": [...bundle, ...graph],
      "bundle, warm": [...bundle, ...graph],
      "npm command, cold": [...wrapper, ...graph],
      "npm command, warm": [...wrapper, ...graph],
    }).map(([name, command]) => ({ name, command, costs: [] as Cost[] }));
    for (let round = 0; round < RUNS; round++) {
      for (const { name, command, costs } of contenders) {
        if (name.endsWith("cold")) rmSync(dataDir, { recursive: true, force: true });
        costs.push(await measure(command, cwd));
      }
    }
    const rows = contenders.map(({ name, costs }) => ({
      name,
      seconds: median(costs.map(({ seconds }) => seconds)),
      cpu: median(costs.map(({ cpuSeconds }) => cpuSeconds)),
    }));
    const best = Math.min(...rows.slice(0, PEERS.length).map(({ seconds }) => seconds));
    for (const { name, seconds, cpu } of rows) {
      console.log(
        `| ${spec} ${folder} | ${name} | ${seconds.toFixed(2)} | ${cpu.toFixed(2)} | ${(best / seconds).toFixed(1)} |`,
      );
    }
  }
});
