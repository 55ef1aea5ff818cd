// Puts a ruling on the pull request: the summary first, since nothing that follows may leave it untrue.
import type { GithubReview } from "../../../src/report/hosts/github.ts";
import { messageOf, warn } from "../log.ts";
import { type SummaryParts, summaryText, writeSummary } from "../summary.ts";
import { postInlineComments } from "./inline_comments.ts";
import type { PullRequest } from "./pull_request.ts";

/** It never throws. Only the gate decides the job. */
export async function publish(pullRequest: PullRequest, parts: SummaryParts, review?: GithubReview): Promise<void> {
  try {
    await writeSummary(pullRequest, summaryText(parts));
  } catch (error) {
    warn(`The summary comment could not be written, so read the job's summary. ${messageOf(error)}`, "error");
  }
  if (!review || review.comments.length === 0) return;
  try {
    const unplaced = await postInlineComments(pullRequest, review);
    if (unplaced > 0) return warn(`GitHub would not place ${unplaced} of the findings on lines. The summary has them.`);
    // The review's body leaves out the details that are now on the lines.
    await writeSummary(pullRequest, summaryText({ ...parts, report: review.body }));
  } catch (error) {
    warn(`Not every finding was posted on its lines. The summary has them. ${messageOf(error)}`);
  }
}
