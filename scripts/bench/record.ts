// What the shared record costs: a gate in a fresh clone with many shared reviews against none, a share, and the bytes.
// The reviews are those of the ledger's benchmark, dealt out to the keys in turn. It takes the same flags.
import { cpSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runProgram } from "../../tests/support/cli.ts";
import { tempDir } from "../../tests/support/files.ts";
import { commit, git, gitWithInput } from "../../tests/support/git.ts";
import { startReview } from "../../tests/support/review.ts";
import { type Cost, downloaded, measure, median } from "./support/measure.ts";
import { checkOut, pastOfClone, RESUMED } from "./support/past.ts";
import { BUNDLE, withBundle } from "./support/server.ts";
import { printHeadings, printRow } from "./support/table.ts";

const KEYS = 20;
const BRANCHES = 3;
const RUNS = 3;
/** The first key shares its last reviews one at a time, as a person does. */
const SINGLE_SHARES = 10;

const { clone, commits, past, count } = await pastOfClone("record", BRANCHES);

function newClone(dir: string): string {
  git(dir, "clone", "-q", "--shared", "--no-checkout", clone, ".");
  return dir;
}

async function elenchus(dir: string, dataDir: string, ...words: string[]): Promise<string> {
  const [program, ...args] = BUNDLE;
  const { code, stdout, stderr } = await runProgram([program, ...args, ...words, "--data-dir", dataDir], { cwd: dir });
  if (code !== 0) throw new Error(stderr);
  return stdout;
}

/** Resolves to the bytes of the stream. */
async function share(dir: string, dataDir: string): Promise<number> {
  const stream = await elenchus(dir, dataDir, "share");
  await gitWithInput(dir, ["fast-import", "--quiet"], [stream]);
  return stream.length;
}

/** What a fetch of the whole record brings. */
function packedBytes(dir: string): number {
  const bundle = join(tempDir(), "record.bundle");
  git(dir, "bundle", "create", "-q", bundle, "--glob=refs/elenchus/*");
  return statSync(bundle).size;
}

const reviewsOf = (key: number) => past.filter((_, index) => index % KEYS === key).reverse();
const shared = await downloaded(`records-${commits[0].slice(0, 12)}-${count}`, async (folder) => {
  mkdirSync(join(folder, "clone"));
  const dir = newClone(join(folder, "clone"));
  const trust: { name: string; key: string }[] = [];
  const streams: number[] = [];
  let packedBefore = 0;
  for (let key = KEYS - 1; key >= 0; key--) {
    const dataDir = key === 0 ? join(folder, "data") : tempDir();
    const add = (review: string) => cpSync(review, join(dataDir, "sessions"), { recursive: true });
    const reviews = reviewsOf(key);
    const singles = key === 0 ? reviews.splice(-SINGLE_SHARES) : [];
    trust.push({ name: `Key ${key}`, key: (await elenchus(dir, dataDir, "key")).trim() });
    reviews.forEach(add);
    await share(dir, dataDir);
    if (key === 0) packedBefore = packedBytes(dir);
    for (const review of singles) {
      add(review);
      streams.push(await share(dir, dataDir));
    }
  }
  writeFileSync(join(folder, "made.json"), JSON.stringify({ trust, streams, packedBefore }));
});
const { trust, streams, packedBefore } = JSON.parse(readFileSync(join(shared, "made.json"), "utf8"));
const sharer = join(shared, "clone");

async function gates(): Promise<void> {
  const author = tempDir();
  const authors = [...trust, { name: "Author", key: (await elenchus(sharer, author, "key")).trim() }];
  const dirs = { none: newClone(tempDir()), own: newClone(tempDir()), all: newClone(tempDir()) };
  git(dirs.all, "fetch", "-q", sharer, "+refs/elenchus/*:refs/elenchus-remote/*");
  const costs = Object.values(dirs).map((): Cost[] => []);
  for (const change of commits.slice(0, BRANCHES)) {
    for (const dir of Object.values(dirs)) {
      checkOut(dir, change);
      git(dir, "switch", "-q", "main");
      commit(dir, { ".elenchus.json": JSON.stringify({ trust: authors }) });
      git(dir, "switch", "-q", "change");
    }
    await withBundle(async (server) => (await startReview(server, dirs.own, RESUMED)).finish(), author);
    await share(dirs.own, author);
    git(dirs.all, "fetch", "-q", dirs.own, "+refs/elenchus/*:refs/elenchus-remote/*");
    for (let run = 0; run < RUNS; run++) {
      for (const [side, dir] of Object.values(dirs).entries()) {
        const words = [...BUNDLE, "gate", "--base", "main", "--data-dir", tempDir()];
        costs[side].push(await measure(words, dir, [0, 1, 2]));
      }
    }
  }
  const all = `With ${count.toLocaleString("en")} more`;
  printHeadings("`gate`, median of", "With no record", "With the change's own review", all, "Ratio to no record");
  const units = [["seconds", "ms", 1000], ["cpuSeconds", "CPU ms", 1000], ["peakMegabytes", "MB", 1]] as const;
  for (const [key, unit, scale] of units) {
    const [none, own, many] = costs.map((side) => scale * median(side.map((cost) => cost[key])));
    printRow(unit, none, own, many, (many / none).toFixed(2));
  }
}

async function sizes(): Promise<void> {
  const files = git(sharer, "for-each-ref", "--format=%(refname)", "refs/elenchus").split("\n")
    .flatMap((ref: string) => git(sharer, "ls-tree", "-r", "--format=%(objectsize)", ref).split("\n").map(Number));
  const sum = (numbers: number[]) => numbers.reduce((total, one) => total + one, 0);
  const idle = await measure([...BUNDLE, "share", "--data-dir", join(shared, "data")], sharer);
  printHeadings("The record", "");
  printRow("Bytes a review, as files", sum(files) / count);
  printRow("Bytes a review, as fetched", packedBytes(sharer) / count);
  printRow("Bytes that a share of one review prints, mean", sum(streams) / streams.length);
  printRow("Bytes that it adds to a fetch, mean", (packedBytes(sharer) - packedBefore) / streams.length);
  printRow("CPU ms of a share with nothing new", 1000 * idle.cpuSeconds);
}

await gates();
console.log();
await sizes();
