// Sessions built by hand, for testing the rules with no server and no disk.
import { newSession } from "../../src/debate/state/fold.ts";
import { CATEGORIES } from "../../src/debate/state/issue.ts";
import { settingsOf } from "../../src/debate/state/settings.ts";

export const CITATION = { path: "a.js", startLine: 1, endLine: 1, hash: "h", code: ["run(input);"], digest: "d" };

export function issue(id, fields = {}) {
  const graded = { category: "SECURITY", severity: "LOW", summary: "A flaw", citation: CITATION };
  return { id, ...graded, status: "RAISED", raisedBy: "verifier", transitions: [], unfixedAt: "", ...fields };
}

/** `"vCv"` is three rounds. In one with a capital letter, something was raised. */
function roundsOf(letters) {
  return [...letters].map((letter, index) => ({
    number: index + 1,
    role: letter.toLowerCase() === "v" ? "verifier" : "critic",
    issuesRaised: letter === letter.toUpperCase() ? ["SEC-01"] : [],
  }));
}

/** A standard session that has converged, but for the changes given. `unit` changes its one planned unit. */
export function sessionWith({ mode, maxRounds, readers, rounds = "vcv", issues = [], unit = {}, ...fields } = {}) {
  const terms = { settings: settingsOf({ maxRounds, readers, verificationMode: mode }), project: { accepted: [] } };
  const units = [{ startLine: 1, endLine: 9, reason: "target", state: "served", ...unit }];
  return {
    ...newSession({ id: "s", workspace: "/", target: ".", createdAt: "" }, terms),
    plan: { files: new Map([["a.js", { path: "a.js", lines: 9, units }]]), skipped: [] },
    rounds: roundsOf(rounds),
    issues: new Map(issues.map((each) => [each.id, each])),
    cleanAreas: CATEGORIES.map((category) => ({ category, citation: CITATION })),
    edgeCases: [{ scenario: "No input", citation: CITATION }],
    ...fields,
  };
}
