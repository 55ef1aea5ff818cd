import * as z from "zod";
import { nextOf } from "../../debate/progress/next.ts";
import { SEVERITIES } from "../../debate/state/issue.ts";
import { lowerConfidence, recordSample } from "../../review/actions/apply_safeguards.ts";
import { confidenceView, safeguardsReply } from "../../review/replies/safeguards.ts";
import { sessionCommand, sessionQuery } from "../frame/session_tool.ts";
import { count, text } from "../frame/tool.ts";

export const getSafeguardsStatus = sessionQuery({
  name: "elenchus_get_safeguards_status",
  description: "The session's samples and confidence, and whether a full review is due.",
  input: { projectId: z.string().optional() },
  run(review, { projectId }) {
    return {
      json: safeguardsReply(review.session, review.services.store),
      ignored: projectId === undefined ? [] : ["projectId"],
    };
  },
});

export const updateConfidence = sessionCommand({
  name: "elenchus_update_confidence",
  description: "Lower confidence (0-1) in files. One under the minimum must be served again.",
  input: {
    fileConfidences: z.array(z.object({ file: text, source: z.string().optional(), score: z.number().min(0).max(1) })),
  },
  run(review, { fileConfidences }) {
    const lowered = lowerConfidence(review.draft, review, fileConfidences);
    return {
      json: { success: true, confidence: confidenceView(review.session), ...lowered, ...nextOf(review.session) },
    };
  },
});

export const recordSamplingResult = sessionCommand({
  name: "elenchus_record_sampling_result",
  description: "Close a served sample. Any issue found in it widens the plan.",
  input: { filePath: text, issuesFound: count, severities: z.array(z.enum(SEVERITIES)).optional() },
  run(review, input) {
    const closed = recordSample(review.draft, review, input);
    return { json: { success: true, ...closed, ...nextOf(review.session) } };
  },
});
