// Posts each finding on its lines, once.
import { SEVERITIES } from "../../../src/debate/state/issue.ts";
import type { GithubReview } from "../../../src/report/hosts/github.ts";
import { hasStatus, ONCE, persist } from "../api.ts";
import type { Comment, PullRequest } from "./pull_request.ts";

type Inline = GithubReview["comments"][number];

/** GitHub has answered 502 to reviews of 30 comments. */
const COMMENTS_A_REVIEW = 10;
const REVIEW_BODY = "Elenchus has new findings. Its summary comment says whether the change may merge.";
const OPENING = /^<!-- elenchus:finding (\w+) -->\s+\*\*([A-Z]+) /;

/** Resolves to how many GitHub would not place. */
export async function postInlineComments(pullRequest: PullRequest, review: GithubReview): Promise<number> {
  const readDue = async () => {
    await discardPendingReview(pullRequest);
    const posted = (await pullRequest.comments("pulls")).filter((comment) => pullRequest.isOurs(comment));
    return notYetPosted(review.comments, posted);
  };
  const due = await persist(readDue);
  const batches: Inline[][] = [];
  while (due.length > 0) batches.push(due.splice(0, COMMENTS_A_REVIEW));

  let unplaced = 0;
  for (const batch of batches) {
    try {
      await persist(async () => {
        const comments = (await readDue()).filter((comment) => batch.includes(comment));
        if (comments.length === 0) return;
        const parameters = { ...review, body: REVIEW_BODY, comments, ...ONCE };
        await pullRequest.request("POST", `pulls/${pullRequest.number}/reviews`, parameters);
      });
    } catch (error) {
      if (!hasStatus(error, 422)) throw error;
      // One line outside GitHub's own diff fails them all, as does a file whose diff is too large for it to show.
      if (batch.length === 1) unplaced++;
      else batches.push(...batch.map((comment) => [comment]));
    }
  }
  return unplaced;
}

/** A review that failed half way may be left pending, and GitHub takes no other from its author until it is gone. */
async function discardPendingReview(pullRequest: PullRequest): Promise<void> {
  const path = `pulls/${pullRequest.number}/reviews`;
  for (const review of await pullRequest.list<Comment & { state: string }>(path)) {
    const isLeftOver = review.state === "PENDING" && pullRequest.isOurs(review) && review.body === REVIEW_BODY;
    if (isLeftOver) await pullRequest.request("DELETE", `${path}/${review.id}`, ONCE);
  }
}

/** Claims on the same code share a fingerprint. Each posted comment stands for one of them that is no graver. */
function notYetPosted(comments: readonly Inline[], posted: readonly Comment[]): Inline[] {
  const unclaimed = posted.map(claimOf).sort((a, b) => b.mildness - a.mildness);
  const due: Inline[] = [];
  for (const comment of comments) {
    const { fingerprint, mildness } = claimOf(comment);
    const at = unclaimed.findIndex((old) => old.fingerprint === fingerprint && old.mildness <= mildness);
    if (at < 0) due.push(comment);
    else unclaimed.splice(at, 1);
  }
  return due;
}

function claimOf({ body }: { body: string }): { fingerprint?: string; mildness: number } {
  const [, fingerprint, severity] = OPENING.exec(body) ?? [];
  return { fingerprint, mildness: SEVERITIES.findIndex((one) => one === severity) };
}
