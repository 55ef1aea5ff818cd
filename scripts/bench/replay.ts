// Reviews the last commits of a real clone, each as a branch of its parent, beside what git alone takes.
import { parseArgs } from "node:util";
import { tempDir } from "../../tests/support/files.ts";
import { git } from "../../tests/support/git.ts";
import { Replay } from "./support/clone.ts";
import { BENCH_FLAGS } from "./support/flags.ts";
import { median, peakMegabytesOf } from "./support/measure.ts";
import { type Server, withBundle } from "./support/server.ts";
import { printHeadings, printRow } from "./support/table.ts";

const RUNS = 3;
/** Each is timed beside git, since a machine's speed drifts from second to second. */
const COLD_RUNS = 9;
const NO_LOCKFILES = [":!*.lock", ":!*-lock.*", ":!*go.sum"];
/** How many commits a branch has in the table on size. */
const SPANS = [1, 10, 100];

/** Times are in milliseconds. */
interface Figures {
  changedFiles: number;
  diffBytes: number;
  reviewBytes: number;
  calls: number;
  gitDiff: number;
  gitGrep: number;
  cold: number;
  warm: number;
  /** With the index on disk, in a new process. */
  restarted: number;
  page: number;
  text: number;
  definitions: number;
  uses: number;
  /** The highest of the cold starts. */
  peakMegabytes: number;
}

async function timeOf(action: () => unknown, runs = RUNS): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await action();
    times.push(performance.now() - start);
  }
  return median(times);
}

/** What a reviewer might look up: the first long name that an added line calls, else any long word of the diff. */
function wordIn(diff: string): string {
  return /^\+.*?\b([A-Za-z_]\w{7,})\(/m.exec(diff)?.[1] ?? /\b[A-Za-z_]\w{7,}/.exec(diff)?.[0] ?? "return";
}

/** Every reply up to the Verifier's first round, in bytes and in calls, and the median time of a page. */
async function readAll(server: Server, start: object): Promise<Pick<Figures, "reviewBytes" | "calls" | "page">> {
  let reply = await server.send("start_session", start);
  const { sessionId } = reply.json;
  const cost = { reviewBytes: reply.bytes, calls: 1 };
  while (reply.json.nextStep === "read") {
    reply = await server.send("get_context", { sessionId });
    cost.reviewBytes += reply.bytes;
    cost.calls++;
  }
  return { ...cost, page: await timeOf(() => server.call("get_context", { sessionId, cursor: "start" })) };
}

async function measureBranch(workingDir: string): Promise<Figures> {
  const diff = git(workingDir, "diff", "main", "--", ".", ...NO_LOCKFILES);
  const word = wordIn(diff);
  const grep = () => new Deno.Command("git", { args: ["grep", "-n", "-F", word], cwd: workingDir }).outputSync();
  const byGit = {
    changedFiles: git(workingDir, "diff", "--name-only", "main").split("\n").length,
    diffBytes: new Blob([diff]).size,
  };

  const start = { target: ".", workingDir, serve: true, differentialConfig: { baseRef: "main" } };
  const dataDir = tempDir();
  const timeOfStart = async (server: Server, runs: number) => {
    // As every client does first. It loads the tools.
    await server.client.listTools();
    return await timeOf(() => server.call("start_session", start), runs);
  };
  const coldRuns: Pick<Figures, "gitDiff" | "gitGrep" | "cold" | "peakMegabytes">[] = [];
  for (let run = 0; run < COLD_RUNS; run++) {
    const gitDiff = await timeOf(() => git(workingDir, "diff", "main"));
    const gitGrep = await timeOf(grep);
    const startCold = async (server: Server) => ({
      cold: await timeOfStart(server, 1),
      peakMegabytes: peakMegabytesOf(server.pid!),
    });
    coldRuns.push({ gitDiff, gitGrep, ...await withBundle(startCold, run === 0 ? dataDir : tempDir()) });
  }
  const restarted = await withBundle(async (server) => {
    const timeOfSearch = (kind: string) => timeOf(() => server.call("search", { workingDir, [kind]: [word] }));
    return {
      restarted: await timeOfStart(server, 1),
      warm: await timeOfStart(server, RUNS),
      ...await readAll(server, start),
      text: await timeOfSearch("text"),
      definitions: await timeOfSearch("definitions"),
      uses: await timeOfSearch("uses"),
    };
  }, dataDir);
  const medianOf = (figure: "gitDiff" | "gitGrep" | "cold") => median(coldRuns.map((run) => run[figure]));
  return {
    ...byGit,
    ...restarted,
    gitDiff: medianOf("gitDiff"),
    gitGrep: medianOf("gitGrep"),
    cold: medianOf("cold"),
    peakMegabytes: Math.max(...coldRuns.map(({ peakMegabytes }) => peakMegabytes)),
  };
}

/** Undefined, with a row that says why, for a branch that the clone cannot give. */
async function replayBranch(replay: Replay, label: string, head: string, base: string): Promise<Figures | undefined> {
  try {
    await replay.checkOut(head, base);
    return await measureBranch(replay.dir);
  } catch (error) {
    printRow(label, `Not measured: ${(error as Error).message.split("\n")[0].slice(0, 200)}`);
    return undefined;
  }
}

function withRatio(value: number, yardstick: number): string {
  return `${Math.round(value).toLocaleString("en")} (${(value / yardstick).toFixed(1)})`;
}

function printFigures(label: string, figures: Figures): void {
  const { changedFiles, diffBytes, reviewBytes, gitDiff, gitGrep, page, peakMegabytes } = figures;
  const starts = [figures.cold, figures.restarted, figures.warm].map((time) => withRatio(time, gitDiff + gitGrep));
  const searches = [figures.text, figures.definitions, figures.uses].map((time) => withRatio(time, gitGrep));
  const sizes = [changedFiles, diffBytes, withRatio(reviewBytes, diffBytes), figures.calls];
  printRow(label, ...sizes, gitDiff, gitGrep, ...starts, page, ...searches, peakMegabytes);
}

function meanOf(all: Figures[]): Figures {
  const mean = { ...all[0] };
  for (const key of Object.keys(mean) as (keyof Figures)[]) {
    mean[key] = all.reduce((sum, figures) => sum + figures[key], 0) / all.length;
  }
  return mean;
}

const COLUMNS =
  "Files, Diff bytes, Review bytes, Calls, git diff, git grep, Start cold, Restarted, Warm, A page, Search text, Definitions, Uses, Peak MB"
    .split(", ");

const { values } = parseArgs({ args: Deno.args, options: BENCH_FLAGS });
if (!values.clone) {
  console.log("Give it a clone: deno task bench replay --clone DIR [--commits N] [--from REF]...");
  Deno.exit(0);
}
const replay = new Replay(values.clone);
const refs = values.from ?? ["HEAD"];
const heads = refs.flatMap((ref) => replay.commitsFrom(ref, Number(values.commits ?? (values.from ? 1 : 5))));
if (heads.length === 0) throw new Error("The clone has no commit with a parent to replay.");

console.log("Times in ms. In brackets: times the diff; times git diff plus git grep; times git grep.\n");
printHeadings("Commit", ...COLUMNS);
const measured: Figures[] = [];
for (const head of heads) {
  const figures = await replayBranch(replay, head.slice(0, 9), head, `${head}^`);
  if (!figures) continue;
  printFigures(head.slice(0, 9), figures);
  measured.push(figures);
}
if (measured.length === 0) Deno.exit(1);
printFigures("Mean", meanOf(measured));

if (values.large) {
  console.log();
  printHeadings("Commits in the branch", ...COLUMNS);
  const history = replay.commitsFrom(heads[0], SPANS.at(-1)!);
  for (const span of SPANS.filter((span) => span <= history.length)) {
    const figures = await replayBranch(replay, String(span), heads[0], `${history[span - 1]}^`);
    if (figures) printFigures(String(span), figures);
  }
}
