// Posts what `elenchus report` prints: each finding's inline comment once, and one summary that is kept up to date.
import { clip, fenced } from "../../src/base/text.ts";
import { readProgress } from "./decisions.ts";
import type { ReviewJob } from "./event.ts";
import { ApiError, commentsOf, isOurs, request } from "./github.ts";
import { annotate, elenchus } from "./runner.ts";

/** The part of `report --format github` that matters here. */
interface PullReview {
  body: string;
  comments: { body: string }[];
}

const SUMMARY_MARKER = "<!-- elenchus:summary -->";
const FINDING_MARKER = /^<!-- elenchus:finding \w+ -->/;
const MAX_COMMENT_CHARS = 65_536;
const HOW_TO_DECIDE = "<sub>To overrule a finding, someone with write permission comments " +
  "`/elenchus dismiss FINGERPRINT reason`, or `accept` for a risk that the team takes.</sub>";

export async function postComments({ number, base }: ReviewJob): Promise<void> {
  const report = await postInlineComments(number, base);
  const refusals = readProgress().refused.slice(-3).map(({ url, why }) =>
    `[A decision](${url}) was not applied:\n\n${fenced(clip(why, 300))}`
  );
  const whole = [SUMMARY_MARKER, ...refusals, report, HOW_TO_DECIDE].join("\n\n");
  const body = whole.length <= MAX_COMMENT_CHARS ? whole : `${SUMMARY_MARKER}\n${report}`;
  const comments = await commentsOf("issues", number);
  const summary = comments.find((comment) => isOurs(comment) && comment.body.startsWith(SUMMARY_MARKER));
  if (!summary) await request("POST", `issues/${number}/comments`, { body });
  else if (summary.body !== body) await request("PATCH", `issues/comments/${summary.id}`, { body });
}

/** Returns the text for the summary, which holds in full each finding that has no inline comment. */
async function postInlineComments(number: number, base: string): Promise<string> {
  const printed = await elenchus("report", "--base", base, "--format", "github");
  if (!printed.success) return `## Elenchus: not reviewed, so do not merge\n\n${fenced(printed.stderr.trim())}`;
  const review: PullReview = JSON.parse(printed.stdout);
  const markerOf = ({ body }: { body: string }) => FINDING_MARKER.exec(body)?.[0];
  const posted = new Set((await commentsOf("pulls", number)).filter(isOurs).map(markerOf));
  const comments = review.comments.filter((comment) => !posted.has(markerOf(comment)));
  if (comments.length === 0) return review.body;
  try {
    const body = "Elenchus has new findings. Its summary comment says whether the change may merge.";
    await request("POST", `pulls/${number}/reviews`, { ...review, body, comments });
    return review.body;
  } catch (error) {
    // One line outside GitHub's own diff fails them all, as does a file whose diff is too large for it to show.
    if (!(error instanceof ApiError) || error.status !== 422) throw error;
    annotate("warning", `The inline comments are in the summary instead. ${error.message}`);
    return (await elenchus("report", "--base", base)).stdout;
  }
}
