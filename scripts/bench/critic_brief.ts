// The size of the Critic's brief on the commits of a real clone. The claims are made up, and spread over added lines.
import { parseArgs } from "node:util";
import { git } from "../../tests/support/git.ts";
import { coverage, FAST, finding, startReview } from "../../tests/support/review.ts";
import { Replay } from "./support/clone.ts";
import { BENCH_FLAGS } from "./support/flags.ts";
import { type Server, withBundle } from "./support/server.ts";
import { printHeadings, printRow } from "./support/table.ts";

const CLAIMS = 8;
const SHORTEST_LINE = 28;
const SUMMARY = "The value is used before it is checked. ".repeat(7);
const TRIGGER = "A request with no id arrives. ".repeat(5);

function addedLines(dir: string): { location: string; evidence: string }[] {
  const added = [];
  let [path, line] = ["", 0];
  for (const row of git(dir, "diff", "-U0", "main", "--", ".", ":!*lock*", ":!*.sum").split("\n")) {
    if (row.startsWith("+++ ")) path = row.slice("+++ b/".length);
    else if (row.startsWith("@@")) line = Number(/\+(\d+)/.exec(row)![1]);
    else if (row.startsWith("+")) added.push({ location: `${path}:${line++}`, evidence: row.slice(1) });
  }
  return added.filter(({ evidence }) => evidence.trim().length >= SHORTEST_LINE);
}

/** `bytes` is that of every page's whole reply, less the instructions that each one repeats. */
async function measure(server: Server, dir: string): Promise<{ claims: number; pages: number; bytes: number }> {
  const added = addedLines(dir);
  const count = Math.min(CLAIMS, added.length);
  if (count === 0) return { claims: 0, pages: 0, bytes: 0 };
  const review = await startReview(server, dir, { ...FAST, differentialConfig: { baseRef: "main" } });
  await review.read();
  const issuesRaised = Array.from(
    { length: count },
    (_, n) =>
      finding({ summary: `${n}. ${SUMMARY}`, trigger: TRIGGER, ...added[Math.floor(n * added.length / count)] }),
  );
  const { accepted } = await review.verifier({ issuesRaised, ...coverage(added[0]) });
  await review.read();

  const instructions = await server.send("get_role_prompt", { role: "critic" });
  const measured = { claims: accepted.length, pages: 0, bytes: 0 };
  let cursor: string | undefined;
  do {
    const page = await review.send("get_role_prompt", { role: "critic", cursor });
    measured.pages++;
    measured.bytes += page.bytes - instructions.bytes;
    cursor = page.json.nextCursor;
  } while (cursor);
  return measured;
}

const { values } = parseArgs({ args: Deno.args, options: BENCH_FLAGS });
if (!values.clone) {
  console.log("Give it a clone: deno task bench critic_brief --clone DIR [--commits N] [--from REF]...");
  Deno.exit(0);
}
const replay = new Replay(values.clone);
const commits = Number(values.commits ?? (values.from ? 1 : 5));
const total = { claims: 0, pages: 0, bytes: 0 };
printHeadings("Commit", "Claims", "Pages", "Bytes a claim");
await withBundle(async (server) => {
  for (const head of (values.from ?? ["HEAD"]).flatMap((ref) => replay.commitsFrom(ref, commits))) {
    await replay.checkOut(head, `${head}^`);
    const { claims, pages, bytes } = await measure(server, replay.dir);
    if (claims > 0) printRow(head.slice(0, 9), claims, pages, bytes / claims);
    total.claims += claims;
    total.pages += pages;
    total.bytes += bytes;
  }
});
printRow("All", total.claims, total.pages, total.bytes / total.claims);
