// Time from starting the process to its answers to `initialize` and `tools/list`, beside a one-tool server that is
// bundled in the same way. Runs are interleaved, so that a busy machine slows every row alike.

import { join } from "node:path";
import { createInterface } from "node:readline";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { buildBundle, bundleCode } from "../build/bundle.ts";
import { inTempDir, REPOSITORY, run } from "../build/process.ts";
import { median } from "./support/measure.ts";

const RUNS = 21;
const FILE_COUNTS = [1_000, 10_000];
const DENO_RUN = ["run", "-A", "--no-config", "--unstable-worker-options"];
const HELLO = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "bench", version: "1" } };

interface Timing {
  initialize: number;
  toolsList: number;
}

async function timeStart(args: string[]): Promise<Timing> {
  const start = performance.now();
  const child = spawn(Deno.execPath(), args, { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (message: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const ask = async (id: number, method: string, params: object) => {
    send({ id, method, params });
    const { value = "{}" } = await lines.next();
    if (!JSON.parse(value).result) throw new Error(`${method} failed: ${value}`);
    return performance.now() - start;
  };
  const initialize = await ask(1, "initialize", HELLO);
  send({ method: "notifications/initialized" });
  const toolsList = await ask(2, "tools/list", {});
  child.stdin.end();
  await once(child, "exit");
  return { initialize, toolsList };
}

async function makeRepository(dir: string, files: number): Promise<string> {
  await run("git", ["init", "--quiet", dir]);
  for (let index = 0; index < files; index++) Deno.writeTextFileSync(join(dir, `${index}.ts`), "export {};\n");
  return dir;
}

async function contendersIn(dir: string): Promise<Map<string, string[]>> {
  await bundleCode(join(dir, "one"), [join(REPOSITORY, "scripts/bench/support/one_tool_server.ts")]);
  await buildBundle(join(dir, "bundle"), "run");
  const dataDir = ["--data-dir", join(dir, "data")];
  const bundle = [...DENO_RUN, join(dir, "bundle", "main.js"), ...dataDir];
  const contenders = new Map([
    ["One-tool server, bundled", [...DENO_RUN, join(dir, "one", "one_tool_server.js")]],
    ["Elenchus bundle", bundle],
  ]);
  for (const files of FILE_COUNTS) {
    const root = await makeRepository(join(dir, `root-${files}`), files);
    contenders.set(`Elenchus bundle, \`--root\` of ${files.toLocaleString("en")} files`, [...bundle, "--root", root]);
  }
  return contenders.set("Elenchus from source", ["run", "-A", join(REPOSITORY, "src/main.ts"), ...dataDir]);
}

function medianOf(timings: Timing[], key: keyof Timing): number {
  return median(timings.map((timing) => timing[key]));
}

await inTempDir(async (dir) => {
  const rows = [...await contendersIn(dir)].map(([name, args]) => ({ name, args, timings: [] as Timing[] }));
  // The first start fills Deno's code cache.
  for (const { args } of rows) await timeStart(args);
  for (let round = 0; round < RUNS; round++) for (const row of rows) row.timings.push(await timeStart(row.args));

  console.log(`| Server (median of ${RUNS}) | \`initialize\` | Ratio | \`tools/list\` |\n| --- | --- | --- | --- |`);
  for (const { name, timings } of rows) {
    const [initialize, toolsList] = [medianOf(timings, "initialize"), medianOf(timings, "toolsList")];
    const ratio = initialize / medianOf(rows[0].timings, "initialize");
    console.log(`| ${name} | ${initialize.toFixed(0)} ms | ${ratio.toFixed(2)} | ${toolsList.toFixed(0)} ms |`);
  }
});
