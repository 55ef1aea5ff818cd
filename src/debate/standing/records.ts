// Findings as their sessions recorded them, and which of them outlive their session.
import type { Citation } from "../state/citation.ts";
import { isAtLeast, isOpen, isSevere, type Issue, isUpholding } from "../state/issue.ts";
import { issuesOf, type Session } from "../state/session.ts";

/** An issue as one session recorded it. */
export interface Recorded {
  issue: Issue;
  session: Session;
  /** When a rollback took it back. */
  undoneAt?: string;
}

/** A record that nobody has settled for some content. */
export interface Unsettled extends Recorded {
  /** Where the content has the flawed code. Absent if this branch changed that code, and no Critic has checked how. */
  place?: Citation;
  /** Whether it weighs on the content by itself, and not only through a review that relies on its session. */
  isHeld: boolean;
  /** Whether the flaw is older than the change that is judged. */
  isPreExisting: boolean;
}

/** What a rollback took back comes first. */
export function recordsOf(session: Session): Recorded[] {
  return [
    ...session.undone.flatMap(({ issues, at }) => issues.map((issue) => ({ issue, session, undoneAt: at }))),
    ...issuesOf(session).map((issue) => ({ issue, session })),
  ];
}

/** When a judge last upheld the issue. A challenge that nobody conceded does not take that back. */
export function confirmedAt({ transitions }: Issue): string | undefined {
  return transitions.findLast(isUpholding)?.at;
}

/** What was upheld outlives its session, and so does a reviewer's CRITICAL or HIGH that nobody refuted. */
export function isHeld(issue: Issue): boolean {
  if (issue.minor) return false;
  if (confirmedAt(issue)) return true;
  return isSevere(issue.severity) && !issue.source && (isOpen(issue) || issue.status === "RESOLVED");
}

/**
 * Each finding once: the records of the latest session that has its fingerprint, and an older one that weighs more.
 * The result is in the order of `records`, which run from oldest to newest.
 */
export function newestOfEach<Record extends Recorded>(records: readonly Record[]): Record[] {
  const chosen = new Set<Record>();
  for (const alike of Map.groupBy(records, ({ issue }) => issue.fingerprint).values()) {
    const taken: Record[] = [];
    for (const record of alike.reverse()) {
      const isSibling = record.session === taken[0]?.session &&
        taken.every(({ issue }) => issue.id !== record.issue.id);
      if (isSibling || !taken.some(({ issue }) => weighsAsMuch(issue, record.issue))) taken.push(record);
    }
    for (const record of taken) chosen.add(record);
  }
  return records.filter((record) => chosen.has(record));
}

function weighsAsMuch(issue: Issue, other: Issue): boolean {
  return isAtLeast(issue.severity, other.severity) && (isHeld(issue) || !isHeld(other)) &&
    (issue.introduced !== false || other.introduced === false);
}
