import * as z from "zod";
import { takeBytes } from "../../base/short_list.ts";
import { isOpen, type Issue } from "../../debate/state/issue.ts";
import { issuesOf } from "../../debate/state/session.ts";
import { issueView } from "../../debate/views/finding_view.ts";
import { recordFix } from "../../review/replies/apply_fix.ts";
import { uncheckedSession } from "../../review/unchecked_sessions.ts";
import { sessionCommand, viewSession } from "../frame/session_tool.ts";
import { count, text, tool } from "../frame/tool.ts";

const FILTERS = {
  all: () => true,
  unresolved: isOpen,
  critical: (issue: Issue) => issue.severity === "CRITICAL",
};

export const getIssues = tool({
  name: "elenchus_get_issues",
  description: "List a session's findings, with their status and history.",
  effect: "reads",
  input: {
    sessionId: text,
    status: z.enum(["all", "unresolved", "critical"]).default("all"),
    offset: count.optional(),
  },
  async run({ sessionId, status, offset = 0 }, call) {
    const { session } = await uncheckedSession(call.services, sessionId) ?? await viewSession(call, sessionId);
    const issues = issuesOf(session).filter(FILTERS[status]).slice(offset);
    const page = takeBytes(issues.map(issueView), call.size.textBytes);
    const left = issues.length - page.length;
    const rest = `${left} more left out: call elenchus_get_issues with offset ${offset + page.length}.`;
    return { json: page, texts: left > 0 ? [rest] : [] };
  },
});

export const applyFix = sessionCommand({
  name: "elenchus_apply_fix",
  description:
    "Record a fix that you have already saved to disk, and see its diff. Only the Critic resolves the issue.",
  input: {
    issueId: text,
    fixDescription: text,
    filesModified: z.array(text).min(1),
    triggerReVerify: z.boolean().default(true).describe("False keeps the turn, for further fixes"),
  },
  afterEnd: "records",
  async run(review, request) {
    const { reply, diff } = await recordFix(review, request);
    return { json: reply, texts: diff ? [diff] : [] };
  },
});
