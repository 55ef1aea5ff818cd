import type { Recorded } from "../standing/records.ts";
import { isOpen, type Issue } from "../state/issue.ts";
import { issuesOf, type Session } from "../state/session.ts";

/** How a session's findings stand against those that earlier sessions left open. */
export interface Trend {
  new: Issue[];
  persisting: Issue[];
  fixed: Issue[];
  dismissed: Issue[];
  /** Nobody ruled on it, and its definition is not known to be gone. Changed code alone is no fix. */
  notReexamined: Issue[];
}

/** `sessions` run from oldest to newest. `isGone` says whether a session shows that a finding went with its code. */
export async function trendsOf(
  sessions: readonly Session[],
  isGone: (recorded: Recorded, later: Session) => Promise<boolean>,
): Promise<Trend[]> {
  // A triage is no review of the code, so each kind of session is compared with its own kind.
  const ofReviews = new Map<string, Recorded>();
  const ofTriages = new Map<string, Recorded>();
  const trends: Trend[] = [];
  for (const session of sessions) {
    const standing = session.triage ? ofTriages : ofReviews;
    const issues = issuesOf(session);
    const seen = new Set(issues.map(({ fingerprint }) => fingerprint));
    const open = issues.filter(isOpen);
    const gone: Issue[] = [];
    const notReexamined: Issue[] = [];
    for (const recorded of standing.values()) {
      if (seen.has(recorded.issue.fingerprint)) continue;
      if (await isGone(recorded, session)) gone.push(recorded.issue);
      else notReexamined.push(recorded.issue);
    }
    trends.push({
      new: open.filter(({ fingerprint }) => !standing.has(fingerprint)),
      persisting: open.filter(({ fingerprint }) => standing.has(fingerprint)),
      fixed: [...issues.filter(({ status }) => status === "RESOLVED"), ...gone],
      dismissed: issues.filter(({ status }) => status === "DISMISSED"),
      notReexamined,
    });
    for (const { fingerprint } of [...issues, ...gone]) standing.delete(fingerprint);
    for (const issue of open) standing.set(issue.fingerprint, { issue, session });
  }
  return trends;
}
