import * as z from "zod";
import { isSmallPush } from "../../debate/progress/duties.ts";
import { VERDICTS } from "../../debate/state/session.ts";
import { convergenceCheck } from "../../review/replies/check_convergence_allowed.ts";
import { endReview } from "../../review/replies/end_session.ts";
import { reportText } from "../frame/report_text.ts";
import { sessionCommand, sessionQuery } from "../frame/session_tool.ts";
import { flag } from "../frame/tool.ts";

/** The model pays for each name. The report resource and `elenchus report` have them all. */
const NAMED_UNTESTED = 3;

export const endSession = sessionCommand({
  name: "elenchus_end_session",
  description: "End the review and get its report.",
  input: { verdict: z.enum([...VERDICTS].reverse()) },
  reach: () => "target",
  async run(review, { verdict }) {
    const json = await endReview(review, verdict);
    const isSequel = isSmallPush(review.session);
    return { json, texts: [await reportText(review, { maxUntested: NAMED_UNTESTED, isSequel })] };
  },
});

export const checkConvergenceAllowed = sessionQuery({
  name: "elenchus_check_convergence_allowed",
  description: "Give the blockers, the best verdict allowed, and the next call.",
  input: { strictMode: flag.describe("Also count code that was skipped") },
  reach: () => "target",
  run: ({ session }, { strictMode }) => ({ json: convergenceCheck(session, { strict: strictMode }) }),
});
