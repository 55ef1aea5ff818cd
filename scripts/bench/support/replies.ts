// Plays a review as the prompts do, and counts every reply that its two roles get.
import assert from "node:assert/strict";
import { CATEGORIES, FAST, quotableIn } from "../../../tests/support/review.ts";
import type { Server } from "./server.ts";

export interface Cost {
  calls: number;
  bytes: number;
}

/** What the Verifier does beside reading. */
interface Plot {
  finding?: object;
  /** Where the start leaves an open finding unchecked, the Verifier records this file as its fix. */
  fixedFile?: string;
}

const MAX_CALLS = 500;

/** A resumed review against main, in which the Critic upholds each finding and accepts each fix. */
export async function costOfReview(server: Server, workingDir: string, plot: Plot = {}): Promise<Cost> {
  const cost = { calls: 0, bytes: 0 };
  const session: { sessionId?: string } = {};
  let served = "";
  const call = async (tool: string, input: object = {}) => {
    const { json, text, bytes, isError } = await server.send(tool, { ...session, ...input });
    assert.ok(!isError && ++cost.calls < MAX_CALLS, `${tool}: ${JSON.stringify(json)}`);
    cost.bytes += bytes;
    served += `${text}\n`;
    return json;
  };
  // A model has these from the replies, so asking for them is not counted.
  const openIssues = (): Promise<{ id: string; fixPending?: boolean }[]> =>
    server.call("get_issues", { ...session, status: "unresolved" });

  const differentialConfig = { baseRef: "main", resume: true };
  let reply = await call("start_session", { target: ".", workingDir, serve: true, differentialConfig, ...FAST });
  session.sessionId = reply.sessionId;
  for (const { id, fixPending } of plot.fixedFile ? await openIssues() : []) {
    if (fixPending) continue;
    reply = await call("apply_fix", { issueId: id, fixDescription: "Guarded.", filesModified: [plot.fixedFile] });
  }
  while (reply.nextStep !== "end") {
    if (reply.nextStep === "read") reply = await call("get_context");
    else if (reply.nextStep === "verifier") {
      const issuesRaised = plot.finding ? [plot.finding] : [];
      const owed = reply.next.includes("cleanAreas") ? coverageAt(quotableIn(served)) : {};
      reply = await call("submit_round", { role: "verifier", issuesRaised, ...owed });
    } else {
      await call("get_role_prompt", { role: "critic" });
      const issues = await openIssues();
      const verdicts = issues.filter(({ fixPending }) => !fixPending).map(({ id }) => ({
        issueId: id,
        verdict: "VALID",
      }));
      const issuesResolved = issues.filter(({ fixPending }) => fixPending).map(({ id }) => id);
      reply = await call("submit_round", { role: "critic", verdicts, issuesResolved });
    }
  }
  await call("end_session", { verdict: /with verdict (\w+)/.exec(reply.next)![1] });
  if (plot.fixedFile) assert.deepEqual(await openIssues(), [], "The fix was not checked.");
  return cost;
}

function coverageAt(citation: object | undefined): object {
  return {
    cleanAreas: [{ categories: CATEGORIES, reason: "Checked.", ...citation }],
    edgeCases: [{ scenario: "No input", handled: true, ...citation }],
  };
}
