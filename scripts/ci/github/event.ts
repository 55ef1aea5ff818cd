// What the event that started the workflow asks for.
import { readFileSync } from "node:fs";
import { remoteBranch, variable } from "../job.ts";
import type { Comment, Pull } from "./pull_request.ts";

/** `pull` is as it was at the event, which for a run that is repeated may be weeks ago. A merge queue gives none. */
export type ReviewEvent = { job: "review"; number: number; base: string; head: string; pull?: Pull };
export type CommentEvent = { job: "rerun"; number: number; comment: Comment };

export function readEvent(): ReviewEvent | CommentEvent | { job: "none" } {
  const name = variable("GITHUB_EVENT_NAME");
  const event = JSON.parse(readFileSync(variable("GITHUB_EVENT_PATH"), "utf8"));
  switch (name) {
    case "pull_request": {
      const pull = event.pull_request;
      return { job: "review", number: pull.number, base: remoteBranch(pull.base.ref), head: pull.head.sha, pull };
    }
    case "merge_group": {
      const { head_ref, base_sha, head_sha } = event.merge_group;
      const number = Number(/\/pr-(\d+)-\w+$/.exec(head_ref)?.[1]);
      if (!number) throw new Error(`The merge queue's branch ${head_ref} names no pull request.`);
      return { job: "review", number, base: base_sha, head: head_sha };
    }
    case "issue_comment":
      if (!event.issue.pull_request) return { job: "none" };
      return { job: "rerun", number: event.issue.number, comment: event.comment };
    case "pull_request_review_comment":
      return { job: "rerun", number: event.pull_request.number, comment: event.comment };
    default:
      throw new Error(
        `The action cannot run on ${name}. Use pull_request or merge_group to review, and issue_comment or ` +
          "pull_request_review_comment for decisions.",
      );
  }
}
