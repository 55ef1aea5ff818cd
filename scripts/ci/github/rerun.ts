// A comment's own run can reach neither the pull request's cache nor its check. So it only starts the review's run
// again, and that run reads the comments.
import { blocks, inline } from "../../../src/report/markdown/escape.ts";
import { ONCE, pause, persist } from "../api.ts";
import { messageOf, warn } from "../log.ts";
import { commandLines, isMaintainers } from "./decisions.ts";
import type { Comment, PullRequest } from "./pull_request.ts";

/** This job has waited behind the review's, whose run takes a little longer to be marked as completed. */
const POLLS = 12;
const POLL_MS = 5_000;

/** Resolves to whether all is well. If not, the pull request has been told, where that is possible. */
export async function rerunReview(pullRequest: PullRequest, comment: Comment): Promise<boolean> {
  if (commandLines(comment).length === 0) return true;
  try {
    if (await persist(() => isMaintainers(pullRequest, comment))) await persist(() => rerun(pullRequest));
    else warn("Only someone with write permission decides.", "notice");
    return true;
  } catch (error) {
    warn(`The review could not be run again. ${messageOf(error)}`, "error");
    await reply(pullRequest, comment, messageOf(error));
    return false;
  }
}

async function rerun(pullRequest: PullRequest): Promise<void> {
  const pull = await pullRequest.read();
  for (let poll = 0; poll < POLLS; poll++) {
    const run = await pullRequest.newestRun(pull, { head_sha: pull.head.sha });
    if (!run) throw new Error("The workflow has no run for this commit.");
    if (run.status === "completed") return await pullRequest.request("POST", `actions/runs/${run.id}/rerun`, ONCE);
    if (run.status !== "in_progress") break;
    await pause(POLL_MS);
  }
  warn("A review of this commit has yet to finish, and reads the decision when it does.", "notice");
}

/** Nobody looks at the runs of a comment, so a failure that is only logged is silent. */
async function reply(pullRequest: PullRequest, comment: Comment, problem: string): Promise<void> {
  const marker = `<!-- elenchus:reply ${comment.id} -->`;
  const body = blocks(
    marker,
    `[This command](${comment.html_url}) has not been applied, because the review could not be run again.`,
    `> ${inline(problem)}`,
    "GitHub repeats a run for 30 days, and 50 times. Start a new one, which will read the command: edit the pull " +
      "request's description, push a commit, or close the pull request and reopen it.",
  );
  await persist(async () => {
    const comments = await pullRequest.ownComments();
    if (!comments.some((one) => one.body.startsWith(marker))) await pullRequest.create(body, ONCE);
  });
}
