// Writes stores/VERSION.json through the real server: `deno run -A tests/compat/write_store.ts`.
// Run it when a release adds to the format. The stores of earlier releases stay as they are.
import { join } from "node:path";
import { VERSION } from "../../src/base/version.ts";
import { withServer } from "../support/client.ts";
import { readTree, writeFiles } from "../support/files.ts";
import { APP, COMPARE, coverage, FAST, finding, LOGIN, LOGOUT, startReview } from "../support/review.ts";
import { factsOf } from "./store_facts.ts";

/** The same on every machine, because the store records it. */
const WORKSPACE = "/tmp/elenchus-fixture";
const FILES = { ...APP, "src/keys.js": `export const key = "${"AKIA" + "Q3XJ7ZK2M4WB6NPD"}";\n` };
const CACHED = { ...FAST, cacheConfig: {} };

/** A debate with a rejected claim, a rollback, a dismissal and a fix. It leaves one finding open. */
async function debate(server) {
  const review = await startReview(server, WORKSPACE, CACHED);
  await review.call("update_role_config", { minComplianceScore: 50 });
  const role = JSON.stringify({ domain: "Accounts", focus: "Logins" });
  await review.call("set_dynamic_roles", { domainResult: role, verifierRole: role, criticRole: role });
  await review.read();
  await review.verifier({
    issuesRaised: [
      finding(),
      finding({ severity: "MEDIUM", summary: "Passwords are compared loosely", ...COMPARE }),
      finding({ category: "RELIABILITY", severity: "LOW", summary: "The session stays", ...LOGOUT }),
      finding({ summary: "Invented", evidence: "there is no such line here" }),
    ],
    ...coverage(),
  });
  await review.verifier({ responses: [{ issueId: "REJ-01", action: "WITHDRAW", reason: "Misread." }] });
  await review.call("checkpoint");
  await review.critic({ verdicts: [{ issueId: "SEC-01", verdict: "INVALID", reason: "Too hasty.", ...LOGOUT }] });
  await review.call("rollback", { toRound: 1 });
  const upheld = ["SEC-01", "SEC-02"].map((issueId) => ({ issueId, verdict: "VALID", reason: "It holds." }));
  await review.critic({ verdicts: [...upheld, { issueId: "REL-01", verdict: "INVALID", reason: "No.", ...LOGOUT }] });
  await review.verifier({ responses: [{ issueId: "REL-01", action: "CONCEDE", reason: "Agreed." }] });
  review.edit({ "src/login.js": LOGIN.replace(`'" + name + "'"`, '?"').replace("(sql)", "(sql, [name])") });
  await review.call("apply_fix", { issueId: "SEC-01", fixDescription: "Bind it.", filesModified: ["src/login.js"] });
  await review.read();
  await review.critic({ issuesResolved: ["SEC-01"] });
  await review.call("submit_llm_evaluation", { evaluationType: "edgeCases", llmResponse: '{"missing": []}' });
  await review.finish();
  await review.call("save_baseline", { workingDir: WORKSPACE });
}

/** Two sessions that stay open: one takes from the cache and closes a sample, and one moves up a tier. */
async function savings(server) {
  const cached = await startReview(server, WORKSPACE, CACHED);
  const { paths } = await cached.read();
  await cached.call("record_sampling_result", { filePath: paths[0], issuesFound: 0 });
  const tiered = await startReview(server, WORKSPACE, { ...FAST, pipelineConfig: {} });
  await tiered.call("escalate_tier", { targetTier: "focused", reason: "It handles passwords." });
  await server.call("configure_optimization", { context: { maxContextTokens: 5000 } });
}

/** Two readers and two criteria: one is unmet, and the code that meets the other moves. */
async function asked(server) {
  const review = await startReview(server, WORKSPACE, {
    ...FAST,
    readers: 2,
    criteria: ["It logs out", "It has docs"],
  });
  const answers = [{ id: "Q1", answer: "MET", ...LOGOUT }, { id: "Q2", answer: "UNMET", reason: "There are none." }];
  for (const reader of [1, 2]) {
    await review.call("get_context", { reader });
    await review.verifier({ reader, answers, ...coverage() });
  }
  review.edit({ "src/login.js": `// Accounts\n${LOGIN}` });
  await review.end("FAIL");
}

Deno.mkdirSync(WORKSPACE);
await withServer(async (server) => {
  try {
    writeFiles(WORKSPACE, FILES);
    await debate(server);
    await savings(server);
    await asked(server);
  } finally {
    Deno.removeSync(WORKSPACE, { recursive: true });
  }
  const read = (path) =>
    new TextDecoder("utf-8", { fatal: true }).decode(Deno.readFileSync(join(server.dataDir, path)));
  const files = Object.fromEntries(Object.keys(readTree(server.dataDir)).sort().map((path) => [path, read(path)]));
  const fixture = { facts: await factsOf(server), files };
  writeFiles(import.meta.dirname, { [`stores/${VERSION}.json`]: `${JSON.stringify(fixture, null, 2)}\n` });
});
