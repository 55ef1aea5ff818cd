import * as z from "zod";
import { MAX_TEXT_BYTES } from "../../base/limits.ts";
import { Refusal } from "../../base/refusal.ts";
import { isOpen, type Issue } from "../../debate/state/issue.ts";
import { findIssue, noSuchIssue } from "../../debate/rules/new_issue.ts";
import { issuesOf, type Session } from "../../debate/state/session.ts";
import { maySpeak } from "../../debate/progress/turns.ts";
import { issueView } from "../../debate/views/views.ts";
import { GONE } from "../../plan/plan.ts";
import { sessionCommand, sessionQuery } from "../frame/session_tool.ts";
import { takeBytes } from "../frame/shrink.ts";
import { count, text } from "../frame/tool.ts";
import { diffText } from "../../review/evidence/fix_diff.ts";
import { changedFilesOf } from "../../review/evidence/check_fix.ts";

const FILTERS = {
  all: () => true,
  unresolved: isOpen,
  critical: (issue: Issue) => issue.severity === "CRITICAL",
};

export function requireIssue(session: Session, id: string): Issue {
  const issue = findIssue(session, id);
  if (issue) return issue;
  throw new Refusal("ISSUE_NOT_FOUND", {
    problem: noSuchIssue(session, id),
    next: "Call elenchus_get_issues for the ids.",
  });
}

export function requireOpenIssue(session: Session, id: string): Issue {
  const issue = requireIssue(session, id);
  if (isOpen(issue)) return issue;
  throw new Refusal("ISSUE_CLOSED", {
    problem: `${issue.id} is ${issue.status}.`,
    next: "Call elenchus_get_issues with status unresolved for the open ones.",
  });
}

export const getIssues = sessionQuery({
  name: "elenchus_get_issues",
  description: "List a session's findings, with their status and history.",
  input: { status: z.enum(["all", "unresolved", "critical"]).default("all"), offset: count.optional() },
  run({ session }, { status, offset = 0 }) {
    const issues = issuesOf(session).filter(FILTERS[status]).slice(offset);
    const page = takeBytes(issues.map(issueView), MAX_TEXT_BYTES);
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
  async run(review, input) {
    const { session, draft } = review;
    const { id } = requireOpenIssue(session, input.issueId);
    const changed = await changedFilesOf(review, session.issues.get(id)!, input.filesModified);
    const diff = diffText(review, changed);
    // Read again, because following the edit has moved it.
    const issue = session.issues.get(id)!;
    const description = review.withoutSecrets(input.fixDescription);
    const files = changed.map(({ path }) => path);
    const earlier = issue.fix?.unfixed ?? [];
    const unfixed = changed.filter(({ path }) => !earlier.some((file) => file.path === path))
      .map(({ path, before }) => ({ path, hash: before ?? GONE }));
    const fix = { ...issue.fix, description, files, unfixed: [...earlier, ...unfixed] };
    draft.move(issue, { action: "FIX", by: "client", reason: description }, { fix, unfixedAt: draft.at });

    const hasCritic = !session.ended && session.settings.mode !== "single-pass" && maySpeak(session, "critic");
    if (hasCritic && input.triggerReVerify) draft.record({ type: "turnHanded" });
    const check = hasCritic
      ? review.next
      : `Call elenchus_start_reverification with previousSessionId ${session.id}, once all your fixes are recorded.`;
    const next = input.triggerReVerify ? check : `Record any further fixes; then: ${check}`;
    const json = {
      success: true,
      issueId: id,
      status: issue.status,
      fixPending: true,
      filesChanged: files,
      reVerifyRequired: input.triggerReVerify,
      nextAction: next,
      next,
    };
    return { json, texts: [diff] };
  },
});
