import * as z from "zod";
import { rounds, START_OPTIONS } from "../../debate/state/options.ts";
import { ifOn } from "../../debate/state/settings.ts";
import { applyDecisions } from "../../review/ledger/apply_decisions.ts";
import { withFirstPage } from "../../review/replies/first_page.ts";
import { startedReply } from "../../review/replies/start_session.ts";
import { carryFindings } from "../../review/reuse/carry_findings.ts";
import { NO_READER } from "../../debate/state/readers.ts";
import { storeReview } from "../../review/start/create_session.ts";
import { startReverification } from "../../review/start/start_reverification.ts";
import { type Started, startReview } from "../../review/start/start_review.ts";
import { flag, type Reply, text, tool, workingDir } from "../frame/tool.ts";
import { startTriage } from "../../review/start/start_triage.ts";

const serve = flag.describe("Reply with the brief and the first page");

/** The page is recorded in the session's first entry, so it is served before that is stored. */
async function answer(
  started: Started,
  request: { tool: string; serve?: boolean; asksForDiff?: boolean },
): Promise<Reply> {
  const { review, sealed } = started;
  await applyDecisions(review, review.draft);
  const json = await startedReply(review, review.call.size.textBytes, { ...started, ...request });
  const reply = request.serve ? { ...await withFirstPage(review, json), holdsPage: true } : { json };
  await carryFindings(review, sealed, NO_READER);
  await storeReview(review, request.tool);
  return reply;
}

export const startSession = tool({
  name: "elenchus_start_session",
  description: "Start a review of a file, a folder or a branch's changes. Then do what `next` says in each reply.",
  effect: "records",
  input: {
    target: text.describe("File or folder in workingDir; . for all"),
    requirements: z.string().default("").describe("What to check, in the user's words. Omitted: as last time"),
    workingDir,
    serve,
    findingsFile: z.string().optional().describe("Triage this SARIF, rdjson or Code Quality file instead"),
    ...START_OPTIONS,
  },
  async run(input, call) {
    if (input.findingsFile) {
      const review = await startTriage(call, { ...input, findingsFile: input.findingsFile });
      const ignored = ["serve", ...Object.keys(START_OPTIONS)].filter((name) => name in input && name !== "maxRounds");
      return { ...await answer({ review, sealed: [] }, { tool: this.name }), ignored };
    }
    const asksForDiff = ifOn(input.differentialConfig) !== undefined;
    return await answer(await startReview(call, input), { tool: this.name, serve: input.serve, asksForDiff });
  },
});

export const startReverificationTool = tool({
  name: "elenchus_start_reverification",
  description: "After fixes, start a session with the open issues and only the code that changed.",
  effect: "records",
  input: {
    previousSessionId: text,
    workingDir,
    serve,
    targetIssueIds: z.array(text).optional(),
    maxRounds: rounds.default(6),
  },
  async run(input, call) {
    return await answer(await startReverification(call, input), { tool: this.name, serve: input.serve });
  },
});
