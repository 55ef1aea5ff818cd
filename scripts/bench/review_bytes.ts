// The bytes of every reply in a whole review that finds nothing, by each way of reading less. They do not vary by machine.
import { callers } from "../../tests/support/client.ts";
import { gitRepo } from "../../tests/support/git.ts";
import { FAST, startReview } from "../../tests/support/review.ts";
import { sizes } from "./support/measure.ts";
import { filesOf, pathOf, stepOf } from "./support/project.ts";
import { type Server, withBundle } from "./support/server.ts";
import { printHeadings, printRow } from "./support/table.ts";

type Steps = (review: Awaited<ReturnType<typeof startReview>>) => Promise<unknown>;

async function bytesOf(server: Server, dir: string, options: object, steps: Steps = (review) => review.finish()) {
  let bytes = 0;
  const counting = callers(async (tool: string, input: object) => {
    const reply = await server.send(tool, input);
    bytes += reply.bytes;
    return reply;
  });
  // The screen tier serves no code to quote.
  const quotable = { location: `${pathOf(2)}:4`, evidence: stepOf(2, 0) };
  await steps(Object.assign(await startReview(counting, dir, { ...FAST, ...options, serve: true }), { quotable }));
  return bytes;
}

function report(review: string, files: number, bytes: number, full: number): void {
  printRow(review, files, bytes, `${(100 * bytes / full).toFixed(1)}%`);
}

printHeadings("Review", "Files", "Bytes", "Of a full review");
await withBundle(async (server) => {
  for (const count of sizes([200], [2_000])) {
    const dir = gitRepo(filesOf(count));
    const full = await bytesOf(server, dir, { cacheConfig: {} });
    report("Full", count, full, full);
    report("Again, from the cache, with samples", count, await bytesOf(server, dir, { cacheConfig: {} }), full);
    report("Screen tier", count, await bytesOf(server, dir, { pipelineConfig: {} }, (review) => review.read()), full);
    const focused = await bytesOf(server, dir, { pipelineConfig: {} }, async (review) => {
      await review.read();
      await review.call("complete_tier", {});
      await review.finish();
    });
    report("Screen and focused tiers", count, focused, full);
  }
});
