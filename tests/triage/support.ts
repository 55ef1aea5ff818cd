import { tempDir } from "../support/files.ts";
import { APP, startReview } from "../support/review.ts";

/** One SARIF result. `region` may be just a line. */
export function result(ruleId, uri, region, fields = {}) {
  const physicalLocation = {
    artifactLocation: { uri },
    region: typeof region === "number" ? { startLine: region } : region,
  };
  return {
    ruleId,
    level: "error",
    message: { text: `${ruleId} is broken` },
    locations: [{ physicalLocation }],
    ...fields,
  };
}

export function sarif(results, run = {}) {
  return JSON.stringify({ version: "2.1.0", runs: [{ tool: { driver: { name: "Scanner" } }, results, ...run }] });
}

/** Triages `results` in `project`: a folder, or files to put in a new one. */
export function startTriage(server, results, project = APP, options = {}) {
  const dir = typeof project === "string" ? project : tempDir(project);
  Deno.writeTextFileSync(`${dir}/results.sarif`, typeof results === "string" ? results : sarif(results));
  return startReview(server, dir, { findingsFile: "results.sarif", ...options });
}

export const upheld = (issueId) => ({ issueId, verdict: "VALID", reason: "It holds." });
export const refuted = (issueId, citation) => ({ issueId, verdict: "INVALID", reason: "It is guarded.", ...citation });
export const conceded = (issueId) => ({ issueId, action: "CONCEDE", reason: "Agreed." });
