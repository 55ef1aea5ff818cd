import * as z from "zod";
import { MAX_PAGE_TOKENS, MAX_REPLY_BYTES, MAX_TEXT_BYTES } from "../../base/limits.ts";
import { Refusal } from "../../base/refusal.ts";
import { clip } from "../../base/text.ts";
import { BYTES_PER_TOKEN } from "../../base/tokens.ts";
import { missingCategories } from "../../debate/progress/duties.ts";
import { interventions } from "../../debate/progress/interventions.ts";
import { isOpen } from "../../debate/state/issue.ts";
import { issuesOf, type Session } from "../../debate/state/session.ts";
import { statusOf } from "../../debate/progress/turns.ts";
import { coverageOf, filesWith, inServingOrder, isPending } from "../../plan/plan.ts";
import { awaitingOutline } from "../../plan/tiers.ts";
import { sessionCommand } from "../frame/session_tool.ts";
import { shortList } from "../frame/shrink.ts";
import { serveOutlines } from "../../review/serve/serve_outlines.ts";
import { serveCode } from "../../review/serve/serve_code.ts";

export const getContext = sessionCommand({
  name: "elenchus_get_context",
  description: "Serve the next page of unread code, numbered and riskiest first. Only served code counts as read.",
  input: {
    cursor: z.string().optional().describe("A nextCursor, or start to read again from the top"),
    file: z.string().optional().describe("Serve this workspace file instead"),
    lines: z.string().optional().describe("Of file, like 40-80"),
    maxTokens: z.number().int().min(1).optional().describe("Page size: 6000, at most 20000"),
  },
  replays: false,
  afterEnd: "answers",
  // Once all is read, a file added since is the only thing left to find.
  reach: ({ plan }) => filesWith(plan, isPending).length > 0 ? "plan" : "target",
  async run(review, { cursor, file, lines, maxTokens }) {
    const { session, call } = review;
    if (lines && !file && !cursor) {
      throw new Refusal("INVALID_INPUT", {
        problem: "lines needs a file.",
        next: "Call elenchus_get_context with both.",
      });
    }
    const pageBytes = BYTES_PER_TOKEN *
      Math.min(MAX_PAGE_TOKENS, maxTokens ?? call.optimization.context.maxContextTokens);
    const outlines = !file && !session.ended && awaitingOutline(session.plan).length > 0;
    const request = { cursor: cursor === "outlines" ? undefined : cursor, file, lines: lines || undefined };
    const { files, text, nextCursor } = outlines
      ? await serveOutlines(review, pageBytes)
      : await serveCode(review, request, pageBytes);
    const issues = issuesOf(session);
    const json = {
      sessionId: session.id,
      target: session.target,
      requirements: clip(session.requirements, 1_000),
      status: statusOf(session),
      currentRound: session.rounds.length,
      issuesSummary: { total: issues.length, open: issues.filter(isOpen).length },
      proactiveSummary: proactiveSummary(session),
      files,
      coverage: coverageOf(session.plan.files.values()),
      nextCursor,
      ...review.onward,
    };
    return { json, texts: text ? [text] : [], maxBytes: MAX_REPLY_BYTES + Math.max(0, pageBytes - MAX_TEXT_BYTES) };
  },
});

function proactiveSummary(session: Session): object {
  const unread = inServingOrder(filesWith(session.plan, isPending)).map(({ path }) => path);
  return {
    focusAreas: missingCategories(session),
    ...shortList({ unreviewedFiles: unread }, 5, "later pages serve them"),
    recommendations: interventions(session).map(({ message }) => message),
  };
}
