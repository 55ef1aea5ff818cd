import { GONE, isRead } from "../../plan/plan.ts";
import { locate } from "../state/citation.ts";
import { flawedCode, isOpen, type Issue } from "../state/issue.ts";
import { issuesOf, type Session } from "../state/session.ts";

/** How a session's findings stand against those that earlier sessions left open. */
export interface Trend {
  new: Issue[];
  persisting: Issue[];
  fixed: Issue[];
  dismissed: Issue[];
  /** Nobody ruled on it and its code is not known to have changed. It is not fixed. */
  notReexamined: Issue[];
}

/** `sessions` run from oldest to newest. `linesOf` gives a file as a session read it. */
export function trendsOf(
  sessions: readonly Session[],
  linesOf: (session: Session, hash: string) => readonly string[] | undefined,
): Trend[] {
  const standing = new Map<string, Issue>();
  return sessions.map((session) => {
    const issues = issuesOf(session);
    const seen = new Set(issues.map(({ fingerprint }) => fingerprint));
    const open = issues.filter(isOpen);
    const unseen = [...standing.values()].filter(({ fingerprint }) => !seen.has(fingerprint));
    const gone = unseen.filter((issue) => isGone(issue, session, linesOf));
    const trend = {
      new: open.filter(({ fingerprint }) => !standing.has(fingerprint)),
      persisting: open.filter(({ fingerprint }) => standing.has(fingerprint)),
      fixed: [...issues.filter(({ status }) => status === "RESOLVED"), ...gone],
      dismissed: issues.filter(({ status }) => status === "DISMISSED"),
      notReexamined: unseen.filter((issue) => !gone.includes(issue)),
    };
    for (const { fingerprint } of [...issues, ...gone]) standing.delete(fingerprint);
    for (const issue of open) standing.set(issue.fingerprint, issue);
    return trend;
  });
}

/** Whether a finished review read the finding's file, and the flawed code was no longer in it. */
function isGone(issue: Issue, session: Session, linesOf: Parameters<typeof trendsOf>[1]): boolean {
  const flawed = flawedCode(issue);
  const file = session.plan.files.get(flawed.path);
  if (flawed.base || !file || session.ended?.blockers.length !== 0) return false;
  if (file.hash === GONE) return true;
  const lines = file.units.some(isRead) ? linesOf(session, file.hash) : undefined;
  return lines !== undefined && !locate(flawed, lines);
}
