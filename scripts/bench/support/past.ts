// A store of past reviews of a clone's real commits. Making it takes a while, so it is kept, and later runs go on with it.
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { isTestPath } from "../../../src/base/file_kinds.ts";
import { languageOf } from "../../../src/languages/table.ts";
import { git } from "../../../tests/support/git.ts";
import { FAST, finding, quotableIn, startReview } from "../../../tests/support/review.ts";
import { BENCH_FLAGS } from "./flags.ts";
import { downloaded } from "./measure.ts";
import { type Server, withBundle } from "./server.ts";

const MOST_FILES = 4;
const MOST_ADDED_LINES = 60;
const FINDING_EVERY = 5;
const SEVERITIES = ["CRITICAL", "HIGH", "MEDIUM"];
export const RESUMED = { ...FAST, differentialConfig: { baseRef: "main", resume: true } };

/** The commits before `head` that add a few lines to source, newest first. */
function smallCommits(dir: string, head: string): string[] {
  const log = git(dir, "log", "--no-merges", "--min-parents=1", "--no-renames", "--numstat", "--format=%x00%H", head);
  const commits: string[] = [];
  for (const entry of log.split("\0").slice(1)) {
    const [id, ...rows] = entry.split("\n").filter(Boolean);
    const files = rows.map((row) => row.split("\t")).map(([added, , path]) => ({ added: Number(added), path }));
    const addsSource = files.some(({ added, path }) => added > 0 && languageOf(path) && !isTestPath(path));
    const added = files.reduce((sum, file) => sum + file.added, 0);
    if (addsSource && files.length <= MOST_FILES && added <= MOST_ADDED_LINES) commits.push(id);
  }
  return commits;
}

/** The commit becomes the branch, and its parent main. */
export function checkOut(dir: string, commit: string): void {
  git(dir, "checkout", "-qfB", "change", commit);
  git(dir, "branch", "-f", "main", `${commit}^`);
}

/** Reviews the commit, and gives the session's id. Of five reviews in a row, one confirms a finding on an added line. */
export async function reviewCommit(server: Server, dir: string, commit: string, number: number): Promise<string> {
  checkOut(dir, commit);
  const differentialConfig = { ...RESUMED.differentialConfig, includeAffectedDependencies: false };
  const review = await startReview(server, dir, { ...FAST, differentialConfig });
  const { text } = await review.read();
  const citation = quotableIn(text.replace(/^-?\d+\| .*\n/gm, "")) ?? quotableIn(text);
  const severity = SEVERITIES[number % SEVERITIES.length];
  const hasFinding = citation && number % FINDING_EVERY === 0;
  await review.finish(hasFinding ? [finding({ severity, summary: `Flaw ${number}`, ...citation })] : []);
  return review.id;
}

/**
 * Gives, for each of `commits`, the folder in `kept` that holds its session. Each review starts from an empty store, so
 * that no finding is ever settled by a later one, and the cost of making the past does not depend on what is measured.
 */
async function pastReviews(dir: string, commits: string[], kept: string): Promise<string[]> {
  mkdirSync(kept, { recursive: true });
  await withBundle(async (server) => {
    for (const [number, commit] of [...commits.entries()].reverse()) {
      if (existsSync(join(kept, commit))) continue;
      const id = await reviewCommit(server, dir, commit, number);
      const draft = join(server.dataDir, "draft");
      mkdirSync(draft);
      renameSync(join(server.dataDir, "sessions", id), join(draft, id));
      renameSync(draft, join(kept, commit));
      for (const name of readdirSync(server.dataDir)) {
        if (name !== "cache") rmSync(join(server.dataDir, name), { recursive: true });
      }
    }
  });
  return commits.map((commit) => join(kept, commit));
}

/** Of the clone that the flags name. Its newest commits, as many as `branches`, are left unreviewed. */
export async function pastOfClone(
  name: string,
  branches: number,
): Promise<{ clone: string; dir: string; commits: string[]; past: string[]; count: number }> {
  const { values } = parseArgs({ args: Deno.args, options: BENCH_FLAGS });
  if (!values.clone) {
    console.log(`Give it a clone: deno task bench ${name} --clone DIR [--commits N]`);
    Deno.exit(0);
  }
  const clone = resolve(Deno.env.get("INIT_CWD") ?? ".", values.clone);
  const count = Number(values.commits ?? 3_000);
  const head = git(clone, "rev-parse", values.from?.[0] ?? "HEAD");
  const kept = await downloaded(`ledger-${head.slice(0, 12)}`, (folder) => {
    git(folder, "clone", "-q", "--shared", "--no-checkout", clone, "checkout");
    git(join(folder, "checkout"), "remote", "remove", "origin");
    Deno.writeTextFileSync(join(folder, "commits"), smallCommits(clone, head).join("\n"));
    return Promise.resolve();
  });
  const dir = join(kept, "checkout");
  const commits = Deno.readTextFileSync(join(kept, "commits")).split("\n");
  if (commits.length < branches + count) {
    throw new Error(`${clone} has ${commits.length} small commits. Lower --commits.`);
  }
  const past = await pastReviews(dir, commits.slice(branches, branches + count), join(kept, "reviews"));
  console.log(`${basename(dirname(clone))}/${basename(clone)} at ${head.slice(0, 9)}. The past is kept in ${kept}.\n`);

  return { clone, dir, commits, past, count };
}
