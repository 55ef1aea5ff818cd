// Writes gates/VERSION.json with the server and the gate of a release, from a checkout of it:
// `deno run -A tests/compat/write_gates.ts CHECKOUT`.
import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { elenchus, FROM_SOURCE } from "../support/cli.ts";
import { withServer } from "../support/client.ts";
import { readTree } from "../support/files.ts";
import { coverage, FAST, startReview } from "../support/review.ts";
import { FLAG_SETS, gateWords, groundsOf, playScenario, SCENARIOS } from "./gate_scenarios.ts";

const checkout = resolve(Deno.args[0]);
const command = [...FROM_SOURCE.slice(0, -1), join(checkout, "src/main.ts")];
const { command: run } = await import(pathToFileURL(join(checkout, "tests/gate/commands.ts")).href);

async function holdReview(server, dir, { options, findings = [], ruling }) {
  const review = await startReview(server, dir, { ...FAST, ...options });
  if (ruling) {
    await review.read();
    await review.verifier({ issuesRaised: findings, ...coverage(review.quotable) });
    await review.critic({ verdicts: [{ issueId: "SEC-01", verdict: "VALID", reason: "See the code.", ...ruling }] });
  }
  if (ruling?.verdict === "INVALID") await review.verifier({ responses: [{ issueId: "SEC-01", action: "CONCEDE" }] });
  await review.finish(ruling ? [] : findings);
}

async function decide(server, dir, words) {
  const { code, text } = await run(server, dir, [...words, "--reason", "We looked.", "--by", "Kim"]);
  assert.equal(code, 0, text);
}

/** The sessions and decisions in a data directory, in the form that `releasedStore` takes. */
function storedIn(dataDir) {
  const paths = Object.keys(readTree(dataDir)).sort();
  const read = (path) => Deno.readTextFileSync(join(dataDir, path));
  const recordsOf = (path) => read(path).trimEnd().split("\n").map((line) => JSON.parse(line).data);
  // Without the replies that are kept for a retry, which are most of a log.
  const textsOf = (entries) => entries.map(({ retry: _, ...entry }) => JSON.stringify(entry));
  const stored = { logs: [] };
  for (const path of paths.filter((path) => path.endsWith(".jsonl"))) {
    const [header, ...entries] = recordsOf(path);
    if (path.startsWith("decisions/")) {
      stored.decisions = textsOf(entries);
      continue;
    }
    const copies = paths.filter((path) => path.startsWith(`sessions/${header.id}/snapshots/`));
    const snapshots = Object.fromEntries(copies.map((path) => [path.split("/").pop(), read(path)]));
    stored.logs.push({ header, entries: textsOf(entries), snapshots });
  }
  return stored;
}

async function record(server, steps) {
  const act = (dir, step) => step.decision ? decide(server, dir, step.decision) : holdReview(server, dir, step);
  const dir = await playScenario(steps, act);
  const stored = storedIn(server.dataDir);
  const rule = async (flags) => JSON.parse((await run(server, dir, gateWords(flags, stored.logs))).text);
  const exitCodes = {};
  for (const flags of FLAG_SETS) exitCodes[flags] = (await rule(flags)).exitCode;
  return { exitCodes, grounds: groundsOf(await rule("--base main")), ...stored };
}

const recorded = {};
for (const [name, steps] of Object.entries(SCENARIOS)) {
  recorded[name] = await withServer((server) => record(server, steps), { command });
}
const version = (await elenchus(["--version"], { command })).stdout.trim().split(" ")[1];
Deno.writeTextFileSync(new URL(`gates/${version}.json`, import.meta.url), `${JSON.stringify(recorded, null, 2)}\n`);
Deno.exit();
