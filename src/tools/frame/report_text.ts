import { markdownReport } from "../../report/markdown/markdown.ts";
import { reportOf } from "../../report/model/report.ts";
import type { Review } from "../../review/review.ts";
import { memoize } from "../../base/collections.ts";

/** The report in Markdown, of a size that the client passes on to its model. */
export function reportText(review: Review): string {
  const copyOf = memoize((hash: string | undefined) => review.copyOf(hash)?.lines);
  const report = reportOf(review.session, { copyOf });
  return markdownReport(report, { maxBytes: review.call.size.textBytes });
}
