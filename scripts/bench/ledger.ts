// What the past costs: the gate, `findings`, a resumed start and `prune` after many reviews of a real history, against
// none, and a server's memory as it reviews. --clone names a complete clone, and --commits the number of past reviews.
import { cpSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { tempDir } from "../../tests/support/files.ts";
import { startReview } from "../../tests/support/review.ts";
import { type Cost, measure, median, residentMegabytesOf } from "./support/measure.ts";
import { checkOut, pastOfClone, RESUMED, reviewCommit } from "./support/past.ts";
import { BUNDLE, withBundle } from "./support/server.ts";
import { printHeadings, printRow } from "./support/table.ts";

const BRANCHES = 3;
const RUNS = 3;
const SERVED = { reviews: 500, rows: 5 };

const { dir, commits, past, count } = await pastOfClone("ledger", BRANCHES);

/** A data directory with the latest `size` past reviews. */
function storeWith(size: number): string {
  const dataDir = tempDir();
  for (const folder of past.slice(0, size)) cpSync(folder, join(dataDir, "sessions"), { recursive: true });
  return dataDir;
}

const run = (dataDir: string, words: string[], exitCodes = [0]) =>
  measure([...BUNDLE, ...words, "--data-dir", dataDir], dir, exitCodes);

/** Each of the newest commits is reviewed in both stores, and each command is then run on them in turn. */
async function compare(stores: string[]): Promise<void> {
  const commands = {
    "`gate`": ["gate", "--base", "main"],
    "`findings`": ["findings", "--base", "main"],
    "A resumed start": ["call", "start_session", JSON.stringify({ target: ".", workingDir: dir, ...RESUMED })],
  };
  const costs = new Map(Object.keys(commands).map((name) => [name, stores.map((): Cost[] => [])]));
  for (const commit of commits.slice(0, BRANCHES)) {
    checkOut(dir, commit);
    for (const dataDir of stores) {
      await withBundle(async (server) => (await startReview(server, dir, RESUMED)).finish(), dataDir);
    }
    for (const [name, words] of Object.entries(commands)) {
      for (let turn = 0; turn < RUNS * stores.length; turn++) {
        const side = turn % stores.length;
        costs.get(name)![side].push(await run(stores[side], words, [0, 1]));
      }
    }
  }
  printHeadings("Command", "Median of", "With none", `With ${count.toLocaleString("en")}`, "Ratio");
  const units = [["seconds", "ms", 1000], ["cpuSeconds", "CPU ms", 1000], ["peakMegabytes", "MB", 1]] as const;
  for (const [name, sides] of costs) {
    for (const [key, unit, scale] of units) {
      const [none, many] = sides.map((side) => scale * median(side.map((cost) => cost[key])));
      printRow(name, unit, none, many, (many / none).toFixed(2));
    }
  }
}

function megabytesIn(folder: string): number {
  const sizes = readdirSync(folder, { recursive: true, withFileTypes: true })
    .map((entry) => entry.isFile() ? statSync(join(entry.parentPath, entry.name)).size : 0);
  return sizes.reduce((sum, size) => sum + size, 0) / 2 ** 20;
}

/** The first gate of a store builds its index from the logs. */
async function wholeStores(): Promise<void> {
  printHeadings("Reviews", "MB", "First `gate` (CPU ms)", "`prune` (CPU ms)", "Its peak MB", "MB left", "Next `gate`");
  for (const size of [count / 10, count / 3, count].map(Math.ceil)) {
    const dataDir = storeWith(size);
    const megabytes = megabytesIn(dataDir);
    const gate = async () => 1000 * (await run(dataDir, ["gate", "--base", "main"], [0, 1, 2])).cpuSeconds;
    const first = await gate();
    const { cpuSeconds, peakMegabytes } = await run(dataDir, ["prune", "--older-than", "0"]);
    printRow(size, megabytes, first, 1000 * cpuSeconds, peakMegabytes, megabytesIn(dataDir), await gate());
  }
}

async function serverMemory(): Promise<void> {
  const reviews = Math.min(SERVED.reviews, count);
  printHeadings("Reviews on one server", "Median resident MB since the row above");
  await withBundle(async (server) => {
    const samples: number[] = [];
    for (const [number, commit] of commits.slice(0, reviews).reverse().entries()) {
      await reviewCommit(server, dir, commit, number);
      samples.push(residentMegabytesOf(server.pid!));
      if (samples.length >= reviews / SERVED.rows) printRow(number + 1, median(samples.splice(0)));
    }
  });
}

await compare([storeWith(0), storeWith(count)]);
console.log();
await wholeStores();
console.log();
await serverMemory();
