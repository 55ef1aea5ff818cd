// What each push to a pull request costs, in bytes of code served. They do not vary by machine.
// --clone names a complete git clone. Its latest commits of a pull request's size are replayed, or each --from.
import { join } from "node:path";
import { isTestPath } from "../../src/base/file_kinds.ts";
import { languageOf } from "../../src/languages/table.ts";
import { git } from "../../tests/support/git.ts";
import { FAST, startReview } from "../../tests/support/review.ts";
import { type Server, withBundle } from "./support/server.ts";
import { printHeadings, printRow } from "./support/table.ts";
import { parseArgs } from "node:util";
import { Replay } from "./support/clone.ts";
import { BENCH_FLAGS } from "./support/flags.ts";

const REPLAYED = 5;
const SEARCHED = 300;
const ADDED_LINES = { least: 250, most: 1_500 };
const PUSHED_LINES = 5;
/** How many commits main gains while the pull request is open. */
const MAIN_MOVES_BY = 5;

/** Where the lines of the second push begin. */
interface HeldBack {
  path: string;
  index: number;
}

/** The bytes of the pages of code in a resumed review that finds nothing. */
async function review(server: Server, dir: string): Promise<number> {
  const started = await startReview(server, dir, { ...FAST, differentialConfig: { baseRef: "main", resume: true } });
  const bytes = started.started.context.linesToRead > 0
    ? new TextEncoder().encode((await started.read()).text).length
    : 0;
  await started.finish();
  return bytes;
}

/** Opens the commit as a pull request on an older main. False if it is too small or large, or does not apply there. */
function openRequest(dir: string, commit: string): boolean {
  try {
    const added = Number(/(\d+) insertion/.exec(git(dir, "diff", "--shortstat", `${commit}^`, commit))?.[1]);
    if (!(added >= ADDED_LINES.least && added <= ADDED_LINES.most)) return false;
    const base = git(dir, "rev-parse", `${commit}~${MAIN_MOVES_BY + 1}`);
    git(dir, "update-ref", "refs/heads/main", base);
    git(dir, "checkout", "-qfB", "request", base);
    git(dir, "cherry-pick", "--no-commit", commit);
    return true;
  } catch {
    return false;
  }
}

/** Five lines in a row that the commit added to code at one indentation: of all such, the middle ones. */
function linesToHoldBack(dir: string): HeldBack | undefined {
  const runs: HeldBack[] = [];
  for (const path of git(dir, "diff", "--cached", "--name-only", "--diff-filter=AM").split("\n")) {
    if (!languageOf(path) || isTestPath(path)) continue;
    const lines = Deno.readTextFileSync(join(dir, path)).split("\n");
    for (
      const [, start, count] of git(dir, "diff", "--cached", "-U0", "--", path).matchAll(/^@@ \S+ \+(\d+),(\d+)/gm)
    ) {
      for (let index = Number(start) - 1; index + PUSHED_LINES < Number(start) + Number(count); index++) {
        if (isBlockOfCode(lines.slice(index, index + PUSHED_LINES + 1))) runs.push({ path, index });
      }
    }
  }
  return runs[Math.floor(runs.length / 2)];
}

/** `lines` ends with the line after the block, at which the indentation must be back. */
function isBlockOfCode(lines: string[]): boolean {
  const [first, ...rest] = lines.map((line) => line.search(/\S/));
  const isCode = (line: string) => /^\s+[\w}]/.test(line);
  return lines.every(isCode) && /^\s+\w/.test(lines[0]) && rest.every((indent) => indent >= first) &&
    rest.at(-1) === first && /^\s+\w/.test(lines.at(-1)!);
}

/** The bytes of the first review, of the second push and of the rebase. */
async function replay(server: Server, dir: string, commit: string, heldBack: HeldBack): Promise<number[]> {
  const file = join(dir, heldBack.path);
  const whole = Deno.readTextFileSync(file);
  Deno.writeTextFileSync(file, whole.split("\n").toSpliced(heldBack.index, PUSHED_LINES).join("\n"));
  git(dir, "commit", "-qam", "First push");
  const first = await review(server, dir);
  Deno.writeTextFileSync(file, whole);
  git(dir, "commit", "-qam", "Second push");
  const second = await review(server, dir);
  git(dir, "reset", "-q", "--soft", "main");
  git(dir, "commit", "-qm", "Both pushes");
  git(dir, "update-ref", "refs/heads/main", `${commit}^`);
  git(dir, "rebase", "-q", "main");
  return [first, second, await review(server, dir)];
}

const { values } = parseArgs({ args: Deno.args, options: BENCH_FLAGS });
const { clone } = values;
if (!clone) {
  console.log("Give it a clone: deno task bench resume --clone DIR [--from REF]...");
  Deno.exit(0);
}
const source = new Replay(clone);
const { dir } = source;
git(dir, "symbolic-ref", "HEAD", "refs/heads/request");
const commits = values.from?.flatMap((ref) => source.commitsFrom(ref, 1)) ?? source.commitsFrom("HEAD", SEARCHED);

printHeadings("Commit", "First review", "Five more lines", "Of the first", "Rebase");
const percent = (part: number, whole: number) => `${(100 * part / whole).toFixed(1)}%`;
const rows: number[][] = [];
for (const commit of commits) {
  if (rows.length === REPLAYED) break;
  const heldBack = openRequest(dir, commit) && linesToHoldBack(dir);
  if (!heldBack) continue;
  // Each pull request starts with an empty store.
  const row = await withBundle((server) => replay(server, dir, commit, heldBack));
  rows.push(row);
  printRow(commit.slice(0, 9), row[0], row[1], percent(row[1], row[0]), row[2]);
}
if (rows.length === 0) {
  throw new Error(`No commit of ${clone} could be replayed. A partial clone lacks what that takes.`);
}
const [first, second, rebase] = [0, 1, 2].map((column) => rows.reduce((sum, row) => sum + row[column], 0));
printRow("All", first, second, percent(second, first), rebase);
