// What the event that started the workflow asks for.
import type { Comment } from "./github.ts";
import { variable } from "./runner.ts";

export type ReviewJob = { job: "review"; number: number; base: string; head: string };
export type RerunJob = { job: "rerun"; number: number; comment: Comment };

export function readEvent(): ReviewJob | RerunJob | { job: "none" } {
  const name = variable("GITHUB_EVENT_NAME");
  const event = JSON.parse(Deno.readTextFileSync(variable("GITHUB_EVENT_PATH")));
  switch (name) {
    case "pull_request": {
      const { number, base, head } = event.pull_request;
      return { job: "review", number, base: `origin/${base.ref}`, head: head.sha };
    }
    case "merge_group": {
      const { head_ref, base_sha, head_sha } = event.merge_group;
      const number = Number(/\/pr-(\d+)-\w+$/.exec(head_ref)?.[1]);
      if (!number) throw new Error(`The merge queue's branch ${head_ref} names no pull request.`);
      return { job: "review", number, base: base_sha, head: head_sha };
    }
    case "issue_comment":
      return event.issue.pull_request
        ? { job: "rerun", number: event.issue.number, comment: event.comment }
        : { job: "none" };
    case "pull_request_review_comment":
      return { job: "rerun", number: event.pull_request.number, comment: event.comment };
    default:
      throw new Error(
        `The action cannot run on ${name}. Use pull_request or merge_group to review, and issue_comment or ` +
          "pull_request_review_comment for decisions.",
      );
  }
}
