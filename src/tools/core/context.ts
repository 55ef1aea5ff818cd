import * as z from "zod";
import { MAX_RANGES } from "../../base/limits.ts";
import { pageReply } from "../../review/replies/get_context.ts";
import { pageBytesOf, reachOfPage, servePage } from "../../review/serve/serve_page.ts";
import { sessionCommand } from "../frame/session_tool.ts";
import { text } from "../frame/tool.ts";

export const getContext = sessionCommand({
  name: "elenchus_get_context",
  description: "Serve the next page of unread code, numbered and riskiest first. Only served code counts as read.",
  input: {
    cursor: z.string().optional().describe("A nextCursor, or start to read again from the top"),
    file: z.string().optional().describe("Serve this workspace file instead, or list this folder"),
    lines: z.string().optional().describe("Of file, like 40-80"),
    ranges: z.array(text).max(MAX_RANGES).optional().describe("Serve these instead, each path or path:10-40"),
    part: z.number().int().min(1).optional().describe("Read only this one of the plan's parts"),
    maxTokens: z.number().int().min(1).optional().describe("Page size: 6000, at most 20000"),
  },
  verbatim: ["ranges"],
  replays: false,
  afterEnd: "answers",
  reach: reachOfPage,
  async run(review, { maxTokens, ...request }) {
    const pageBytes = pageBytesOf(review.call, maxTokens);
    const serving = await servePage(review, request, pageBytes);
    return {
      json: pageReply(review, serving),
      texts: serving.text ? [serving.text] : [],
      pageBytes,
    };
  },
});
