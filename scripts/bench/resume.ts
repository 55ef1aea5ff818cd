// What each push to a pull request costs, in calls and in the bytes of every reply to both roles. They do not vary by machine.
// --clone names a complete git clone. Its latest commits of a pull request's size are replayed, or each --from.
import { join } from "node:path";
import { isTestPath } from "../../src/base/file_kinds.ts";
import { languageOf } from "../../src/languages/table.ts";
import { git } from "../../tests/support/git.ts";
import { type Cost, costOfReview } from "./support/replies.ts";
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

function push(dir: string, path: string, lines: string[], message: string): void {
  Deno.writeTextFileSync(join(dir, path), lines.join("\n"));
  git(dir, "commit", "-qam", message);
}

/**
 * The costs of a first review that confirms a flaw, and of the review of its fix. The flaw is a stand-in line that the
 * five lines replace, or, with `isGuard`, the line that they are put above.
 */
async function replayFix(server: Server, dir: string, { path, index }: HeldBack, isGuard: boolean): Promise<Cost[]> {
  const whole = Deno.readTextFileSync(join(dir, path)).split("\n");
  const standIn = whole[index].replace(
    /\S.*/,
    `unchecked(input)${whole.some((line) => line.endsWith(";")) ? ";" : ""}`,
  );
  const flawed = whole.toSpliced(index, PUSHED_LINES, ...isGuard ? [] : [standIn]);
  push(dir, path, flawed, "First push");
  const finding = {
    category: "CORRECTNESS",
    severity: "HIGH",
    summary: "The input is used before it is checked, so a missing value ends the request with an error",
    trigger: "A request that leaves the value out",
    location: `${path}:${index + 1}`,
    evidence: flawed[index],
  };
  const first = await costOfReview(server, dir, { finding });
  push(dir, path, whole, "Check the input first");
  return [first, await costOfReview(server, dir, { fixedFile: path })];
}

async function replayRebase(server: Server, dir: string, commit: string): Promise<Cost> {
  git(dir, "reset", "-q", "--soft", "main");
  git(dir, "commit", "-qm", "Both pushes");
  git(dir, "update-ref", "refs/heads/main", `${commit}^`);
  git(dir, "rebase", "-q", "main");
  return await costOfReview(server, dir);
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

printHeadings("Commit", "First review", "Five lines replace the flaw", "Five lines guard it", "Rebase");
const shown = ({ bytes, calls }: Cost) => `${bytes.toLocaleString("en")} in ${calls}`;
let replayed = 0;
for (const commit of commits) {
  if (replayed === REPLAYED) break;
  const heldBack = openRequest(dir, commit) && linesToHoldBack(dir);
  if (!heldBack) continue;
  // Each pull request starts with an empty store.
  const [, guarded] = await withBundle((server) => replayFix(server, dir, heldBack, true));
  openRequest(dir, commit);
  const [first, replaced, rebased] = await withBundle(async (server) => [
    ...await replayFix(server, dir, heldBack, false),
    await replayRebase(server, dir, commit),
  ]);
  printRow(commit.slice(0, 9), ...[first, replaced, guarded, rebased].map(shown));
  replayed++;
}
if (replayed === 0) {
  throw new Error(`No commit of ${clone} could be replayed. A partial clone lacks what that takes.`);
}
