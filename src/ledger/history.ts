// How each review's findings stand against those that earlier reviews left open.
import { isOpen } from "../debate/state/issue.ts";
import { fileIn, type FindingEntry, type ReviewEntry } from "./entries.ts";

export interface Trend {
  new: FindingEntry[];
  persisting: FindingEntry[];
  fixed: FindingEntry[];
  dismissed: FindingEntry[];
  /** Nobody ruled on it, and its definition is not known to be gone. Changed code alone is no fix. */
  notReexamined: FindingEntry[];
}

/** `reviews` run from oldest to newest. `isGone` says whether a review shows that a finding went with its definition. */
export async function trendsOf(
  reviews: readonly ReviewEntry[],
  isGone: (finding: FindingEntry, later: ReviewEntry) => Promise<boolean>,
): Promise<Trend[]> {
  // A triage is no review of the code, so each kind is compared with its own.
  const ofReviews = new Map<string, FindingEntry>();
  const ofTriages = new Map<string, FindingEntry>();
  const trends: Trend[] = [];
  for (const review of reviews) {
    const standing = review.isTriage ? ofTriages : ofReviews;
    const findings = review.findings.filter(({ isUndone }) => !isUndone);
    const seen = new Set(findings.map(({ fingerprint }) => fingerprint));
    const open = findings.filter(isOpen);
    const gone: FindingEntry[] = [];
    const notReexamined: FindingEntry[] = [];
    for (const finding of standing.values()) {
      if (seen.has(finding.fingerprint)) continue;
      const wasRead = review.ending?.blockers.length === 0 && fileIn(review, finding.code.citation.path)?.extent;
      if (wasRead && await isGone(finding, review)) gone.push(finding);
      else notReexamined.push(finding);
    }
    trends.push({
      new: open.filter(({ fingerprint }) => !standing.has(fingerprint)),
      persisting: open.filter(({ fingerprint }) => standing.has(fingerprint)),
      fixed: [...findings.filter(({ status }) => status === "RESOLVED"), ...gone],
      dismissed: findings.filter(({ status }) => status === "DISMISSED"),
      notReexamined,
    });
    for (const { fingerprint } of [...findings, ...gone]) standing.delete(fingerprint);
    for (const finding of open) standing.set(finding.fingerprint, finding);
  }
  return trends;
}
