import { issuesOf } from "../../debate/state/session.ts";
import { type MarkdownOptions, markdownReport } from "../../report/markdown/markdown.ts";
import { reportOf } from "../../report/model/report.ts";
import { readToday } from "../../review/inspect/read_today.ts";
import type { Review } from "../../review/review.ts";
import { memoize } from "../../base/collections.ts";

/** The report in Markdown, of a size that the client passes on to its model. */
export async function reportText(review: Review, options: MarkdownOptions = {}): Promise<string> {
  const { session, hasWorkspace } = review;
  const copyOf = memoize((hash: string | undefined) => review.copyOf(hash)?.lines);
  const today = hasWorkspace ? await readToday(review, session, issuesOf(session), copyOf) : undefined;
  const report = reportOf(session, { copyOf, today });
  return markdownReport(report, { maxBytes: review.call.size.textBytes, ...options });
}
