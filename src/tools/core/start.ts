import * as z from "zod";
import { rounds, START_OPTIONS } from "../../debate/state/options.ts";
import { ifOn } from "../../debate/state/settings.ts";
import { applyDecisions } from "../../review/decisions/apply_decisions.ts";
import { reverificationReply, startedReply } from "../../review/replies/start_session.ts";
import { storeReview } from "../../review/start/create_session.ts";
import { startReverification } from "../../review/start/start_reverification.ts";
import { startReview } from "../../review/start/start_review.ts";
import { text, tool, workingDir } from "../frame/tool.ts";
import { startTriage } from "../../review/start/start_triage.ts";

export const startSession = tool({
  name: "elenchus_start_session",
  description:
    "Start a refereed review of a file, a folder or a branch's changes. Then do what `next` says in each reply.",
  effect: "records",
  input: {
    target: text.describe("File or folder in workingDir; . for all"),
    requirements: z.string().default("").describe("What to check, in the user's words"),
    workingDir,
    findingsFile: z.string().optional().describe("Triage this SARIF, rdjson or GitLab Code Quality file instead"),
    ...START_OPTIONS,
  },
  async run(input, call) {
    if (input.findingsFile) {
      const review = await startTriage(call, { ...input, findingsFile: input.findingsFile });
      await applyDecisions(review);
      const json = await startedReply(review, { isDifferential: false });
      await storeReview(review, this.name);
      return { json, ignored: Object.keys(START_OPTIONS).filter((name) => name in input && name !== "maxRounds") };
    }
    const { review, changes, notice } = await startReview(call, input);
    await applyDecisions(review);
    const json = await startedReply(review, {
      isDifferential: ifOn(input.differentialConfig) !== undefined,
      changes,
      notice,
    });
    await storeReview(review, this.name);
    return { json };
  },
});

export const startReverificationTool = tool({
  name: "elenchus_start_reverification",
  description:
    "After fixes, start a session that carries over the open issues and serves only what changed or is affected.",
  effect: "records",
  input: {
    previousSessionId: text,
    workingDir,
    targetIssueIds: z.array(text).optional(),
    maxRounds: rounds.default(6),
  },
  async run(input, call) {
    const review = await startReverification(call, input);
    await applyDecisions(review);
    const json = await reverificationReply(review, input.previousSessionId);
    await storeReview(review, this.name);
    return { json };
  },
});
