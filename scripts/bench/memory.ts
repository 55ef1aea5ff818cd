// The server's peak memory when idle, and through a whole review of a large target, with the longest wait for `ping`.
import { FAST, startReview } from "../../tests/support/review.ts";
import { peakMegabytesOf, sizes } from "./support/measure.ts";
import { settledProject } from "./support/project.ts";
import { longestPing, type Server, timed, withBundle } from "./support/server.ts";
import { printHeadings, printRow } from "./support/table.ts";

async function report(server: Server, step: string, action: () => Promise<unknown>): Promise<void> {
  let ping = 0;
  const time = await timed(server, async () => ping = await longestPing(server, action));
  printRow(step, time, ping, peakMegabytesOf(server.pid!));
}

printHeadings("Step", "Time", "Longest `ping` (ms)", "Peak memory so far (MB)");
await withBundle((server) => report(server, "`tools/list`", () => server.client.listTools()));
for (const count of sizes([200, 2_000], [20_000])) {
  const dir = await settledProject(count);
  const files = `${count.toLocaleString("en")} files`;
  await withBundle(async (server) => {
    let review!: Awaited<ReturnType<typeof startReview>>;
    await report(server, `Start on ${files}`, async () => review = await startReview(server, dir, FAST));
    await report(server, `Read ${files}`, () => review.read());
    await report(server, `Debate and end on ${files}`, () => review.finish());
  });
}
