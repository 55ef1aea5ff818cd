import * as z from "zod";
import { MAX_RANGES } from "../../base/limits.ts";
import { reader } from "../../debate/state/options.ts";
import { isAtStart, pageReply } from "../../review/replies/get_context.ts";
import { roomForPage } from "../../review/serve/page_room.ts";
import { reachOfPage, servePage } from "../../review/serve/serve_page.ts";
import { sessionCommand } from "../frame/session_tool.ts";
import { text } from "../frame/tool.ts";

export const getContext = sessionCommand({
  name: "elenchus_get_context",
  description: "Serve the next page of unread code. Only served code counts as read.",
  input: {
    cursor: z.string().optional().describe("A nextCursor, or start to read again"),
    file: z.string().optional().describe("Serve this file or folder instead"),
    lines: z.string().optional().describe("Of file, like 40-80"),
    ranges: z.array(text).max(MAX_RANGES).optional().describe("Serve these path:10-40 instead"),
    part: z.number().int().min(1).optional(),
    reader,
    maxTokens: z.number().int().min(1).optional().describe("Page size, at most 20000"),
  },
  verbatim: ["ranges"],
  replays: false,
  afterEnd: "answers",
  reach: reachOfPage,
  readerOf: ({ reader = 1 }) => reader,
  async run(review, { maxTokens, ...request }) {
    const isFirst = isAtStart(review.session) || request.cursor?.toLowerCase() === "start";
    const room = roomForPage(review.call, { json: pageReply(review.session, { files: [] }, isFirst) }, maxTokens);
    const serving = await servePage(review, request, room);
    const json = pageReply(review.session, serving, isFirst);
    return { json, texts: serving.text ? [serving.text] : [], holdsPage: true };
  },
});
