// For the benchmarks that drive the bundled server through a real client.
import { startServer } from "../../../tests/support/client.ts";
import { tempDir } from "../../../tests/support/files.ts";
import { cpuSecondsOf, installIn, median } from "./measure.ts";

export type Server = Awaited<ReturnType<typeof startServer>>;

const PING_MS = 20;
/** The SDK's own limit is a minute, which the largest sizes can pass. */
const PATIENT = { timeout: 30 * 60_000 };

export const { bundle: BUNDLE } = await installIn(tempDir());

export async function withBundle<T>(use: (server: Server) => Promise<T>, dataDir = tempDir()): Promise<T> {
  const server = await startServer({ command: BUNDLE, dataDir });
  const callTool = server.client.callTool.bind(server.client);
  server.client.callTool = (request: object) => callTool(request, undefined, PATIENT);
  try {
    return await use(server);
  } finally {
    await server.close();
  }
}

/** The median time of `action`, and the server's mean CPU time, which a busy machine changes far less. */
export async function timed(server: Server, action: (run: number) => Promise<unknown>, runs = 1): Promise<string> {
  const cpuBefore = cpuSecondsOf(server.pid!);
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await action(run);
    times.push(performance.now() - start);
  }
  const cpuMs = 1000 * (cpuSecondsOf(server.pid!) - cpuBefore) / runs;
  return `${median(times).toFixed(0)} ms (${cpuMs.toFixed(0)} CPU)`;
}

/** The longest that a `ping` waits while `action` runs, in milliseconds. */
export async function longestPing({ client }: Server, action: () => Promise<unknown>): Promise<number> {
  let done = false;
  const work = action().finally(() => done = true);
  let longest = 0;
  while (!done) {
    const start = performance.now();
    await client.ping(PATIENT);
    longest = Math.max(longest, performance.now() - start);
    await Promise.race([work, new Promise((wake) => setTimeout(wake, PING_MS))]);
  }
  await work;
  return longest;
}
