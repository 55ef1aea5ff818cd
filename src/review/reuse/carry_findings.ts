import { flawedCode, type Issue } from "../../debate/state/issue.ts";
import { carryOver, IssueIds } from "../../debate/rules/new_issue.ts";
import { followIssues } from "../units/follow_findings.ts";
import type { Review } from "../review.ts";
import { track } from "../evidence/after_findings.ts";

/** A finding as the session with this id left it. */
export interface EarlierFinding {
  issue: Issue;
  sessionId: string;
}

/** Brings in open findings of earlier sessions, each once, and moves them to their code as it is now. */
export async function carryFindings(review: Review, findings: readonly EarlierFinding[]): Promise<void> {
  const ids = new IssueIds(review.session, findings.map(({ issue }) => issue.id));
  const carried = new Set<string>();
  for (const { issue, sessionId } of findings) {
    const key = JSON.stringify([issue.id, issue.fingerprint, issue.summary]);
    if (carried.has(key)) continue;
    carried.add(key);
    carryOver(review.draft, issue, sessionId, ids);
    const { path, hash, base } = issue.citation;
    const version = review.copyOf(hash, sessionId) ?? (base ? undefined : review.source(path));
    if (version) review.keep(path, version);
    for (const unfixed of [flawedCode(issue), ...issue.fix?.unfixed ?? []]) {
      const copy = review.copyOf(unfixed.hash, sessionId);
      if (copy) review.keep(unfixed.path, copy);
    }
    track(review, path);
  }
  await followIssues(review);
}
