// What one round costs as the session's findings grow, and as the repository around its target grows.
import { MAX_ROUND_ITEMS } from "../../src/base/limits.ts";
import { finding, startReview } from "../../tests/support/review.ts";
import { sizes } from "./support/measure.ts";
import { FILES_PER_FOLDER, pathOf, settledProject, stepOf, STEPS } from "./support/project.ts";
import { timed, withBundle } from "./support/server.ts";
import { printHeadings, printRow } from "./support/table.ts";

const RUNS = 15;
const LONG_DEBATE = { maxRounds: 1000 };

/** Findings go round the files of the first folder, so that the first ones are each in a file of their own. */
function claim(n: number, severity = "MEDIUM") {
  const [file, step] = [n % FILES_PER_FOLDER, Math.floor(n / FILES_PER_FOLDER) % STEPS];
  const line = 4 + step + 4 * Math.floor(step / 10);
  return finding({ severity, summary: `Flaw ${n}`, location: `${pathOf(file)}:${line}`, evidence: stepOf(file, step) });
}

function claims(from: number, count: number) {
  return Array.from({ length: count }, (_, n) => claim(from + n));
}

printHeadings("Findings", "Raising them all", "A round with one more", "`get_issues`", "`end_session`");
const small = await settledProject(FILES_PER_FOLDER);
for (const count of sizes([10, 1_000], [10_000])) {
  await withBundle(async (server) => {
    const review = await startReview(server, small, LONG_DEBATE);
    await review.read();
    const raising = await timed(server, async () => {
      for (let from = 0; from < count; from += MAX_ROUND_ITEMS) {
        await review.verifier({ issuesRaised: claims(from, Math.min(MAX_ROUND_ITEMS, count - from)) });
      }
    });
    const round = await timed(server, (run) => review.verifier({ issuesRaised: [claim(count + run)] }), RUNS);
    const listing = await timed(server, () => review.issues(), RUNS);
    printRow(count, raising, round, listing, await timed(server, () => review.end("FAIL")));
  });
}

console.log(`\nThe target is one folder of ${FILES_PER_FOLDER} files. Each round traces the impact of a new file.\n`);
printHeadings("Files in the repository", "`start_session`", "First round", "Later rounds", "A round after an edit");
for (const count of sizes([1_000, 10_000], [100_000])) {
  const dir = await settledProject(count);
  await withBundle(async (server) => {
    let review!: Awaited<ReturnType<typeof startReview>>;
    const start = await timed(
      server,
      async () => review = await startReview(server, dir, { ...LONG_DEBATE, target: "p0" }),
    );
    await review.read();
    const round = (run: number) => review.verifier({ issuesRaised: [claim(1 + run, "HIGH")] });
    const first = await timed(server, () => round(0));
    const later = await timed(server, (run) => round(1 + run), RUNS);
    const edited = await timed(server, (run) => {
      Deno.writeTextFileSync(`${dir}/${pathOf(1)}`, `// Edit ${run}\n`, { append: true });
      return round(1 + RUNS + run);
    }, 3);
    printRow(count, start, first, later, edited);
  });
}
