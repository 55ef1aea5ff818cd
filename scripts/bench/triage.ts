// What importing another tool's results costs as they grow, and how much the Critic reads to rule on them all.
import { startReview } from "../../tests/support/review.ts";
import { pathOf, settledProject, STEPS } from "./support/project.ts";
import { timed, withBundle } from "./support/server.ts";
import { printHeadings, printRow } from "./support/table.ts";

const RESULTS_PER_FILE = 5;

function resultAt(n: number): object {
  const step = (n * 7) % STEPS;
  const region = { startLine: 4 + step + 4 * Math.floor(step / 10) };
  const physicalLocation = {
    artifactLocation: { uri: `file:///ci/${pathOf(Math.floor(n / RESULTS_PER_FILE))}` },
    region,
  };
  const message = { text: "This value reaches a calculation without a check of its range." };
  return { ruleId: `rule-${n % 20}`, message, locations: [{ physicalLocation }] };
}

printHeadings("Results", "Import", "Pages of the brief", "Bytes a result, with replies", "Importing them again");
for (const count of [500, 5_000]) {
  const dir = await settledProject(count / RESULTS_PER_FILE);
  const results = Array.from({ length: count }, (_, n) => resultAt(n));
  const log = { version: "2.1.0", runs: [{ tool: { driver: { name: "Scanner" } }, results }] };
  Deno.writeTextFileSync(`${dir}/results.sarif`, JSON.stringify(log));
  await withBundle(async (server) => {
    let triage!: Awaited<ReturnType<typeof startReview>>;
    const start = async () => triage = await startReview(server, dir, { findingsFile: "results.sarif" });
    const importing = await timed(server, start);
    let [pages, bytes] = [0, 0];
    for (let step = "critic"; step === "critic"; pages++) {
      const brief = await triage.send("get_role_prompt", { role: "critic" });
      const ids = [...brief.text.matchAll(/^### (\S+):/gm)].map(([, id]) => id);
      const verdicts = ids.map((issueId) => ({ issueId, verdict: "VALID", reason: "It holds." }));
      const reply = await triage.send("submit_round", { role: "critic", verdicts });
      bytes += brief.bytes + reply.bytes;
      step = reply.json.nextStep;
    }
    printRow(count, importing, pages, bytes / count, await timed(server, start));
  });
}
