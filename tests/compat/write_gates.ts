// Writes gates/VERSION.json with the server and the gate of a release, from a checkout of it:
// `deno run -A tests/compat/write_gates.ts CHECKOUT`.
import { join, resolve } from "node:path";
import { Store } from "../../src/store/store.ts";
import { elenchus, FROM_SOURCE } from "../support/cli.ts";
import { withServer } from "../support/client.ts";
import { coverage, FAST, startReview } from "../support/review.ts";
import { FLAG_SETS, playScenario, SCENARIOS } from "./gate_scenarios.ts";

const command = [...FROM_SOURCE.slice(0, -1), join(resolve(Deno.args[0]), "src/main.ts")];

/** In the words that every release understands. */
async function holdReview(server, dir, { options, findings = [] }) {
  const review = await startReview(server, dir, { ...FAST, ...options });
  await review.read();
  await review.verifier({ issuesRaised: findings, ...coverage(review.quotable) });
  const verdicts = (await review.issues()).map(({ id }) => ({ issueId: id, verdict: "VALID", reason: "It holds." }));
  if (verdicts.length > 0) await review.critic({ verdicts });
  await review.call("end_session", { verdict: (await review.call("check_convergence_allowed")).allowedVerdict });
}

async function record(server, steps) {
  const dir = await playScenario(steps, (dir, step) => holdReview(server, dir, step));
  const exitCodes = {};
  for (const flags of FLAG_SETS) {
    const words = ["gate", ...flags.split(" ").filter(Boolean), "--data-dir", server.dataDir];
    exitCodes[flags] = (await elenchus(words, { command, cwd: dir })).code;
  }
  const { sessions } = new Store(server.dataDir);
  // Without the replies that are kept for a retry, which are most of a log.
  const entriesOf = (id) => sessions.read(id).entries.map(({ retry: _, ...entry }) => JSON.stringify(entry));
  return { exitCodes, logs: sessions.ids().map((id) => ({ header: sessions.header(id), entries: entriesOf(id) })) };
}

const recorded = {};
for (const [name, steps] of Object.entries(SCENARIOS)) {
  recorded[name] = await withServer((server) => record(server, steps), { command });
}
const version = (await elenchus(["--version"], { command })).stdout.trim().split(" ")[1];
Deno.writeTextFileSync(new URL(`gates/${version}.json`, import.meta.url), `${JSON.stringify(recorded, null, 2)}\n`);
