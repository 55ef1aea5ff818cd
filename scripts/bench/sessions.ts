// What a store of many sessions costs. They are copies of one ended review, of another project.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { tempDir } from "../../tests/support/files.ts";
import { resource } from "../../tests/support/resources.ts";
import { APP, finding, startReview } from "../../tests/support/review.ts";
import { measure, sizes } from "./support/measure.ts";
import { BUNDLE, timed, withBundle } from "./support/server.ts";
import { printHeadings, printRow } from "./support/table.ts";

const RUNS = 5;

const dataDir = tempDir();
const id = await withBundle(async (server) => {
  const review = await startReview(server);
  await review.finish([finding()]);
  return review.id;
}, dataDir);
const logOf = (name: string) => join(dataDir, "sessions", name, "events.jsonl");

printHeadings("Sessions", "First list", "Later lists", "`start_session`", "`elenchus sessions`");
let stored = 1;
for (const count of sizes([500, 5_000], [50_000])) {
  for (; stored < count; stored++) cpSync(logOf(id), logOf(`${id}-${stored}`));
  await withBundle(async (server) => {
    const first = await timed(server, () => resource(server));
    const later = await timed(server, () => resource(server), RUNS);
    const start = await timed(server, () => startReview(server, APP), RUNS);
    const { seconds, cpuSeconds } = await measure([...BUNDLE, "sessions", "--data-dir", dataDir], dataDir);
    printRow(count, first, later, start, `${(1000 * seconds).toFixed(0)} ms (${(1000 * cpuSeconds).toFixed(0)} CPU)`);
  }, dataDir);
}
