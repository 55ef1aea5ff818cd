import { counts, isAtLeast, isSevere, type Issue, wasUpheld } from "./issue.ts";
import { issuesOf, type Session } from "./session.ts";

/** The findings that a rollback took out of the debate and that still stand, since a rollback refutes nothing. */
export function heldAfterRollback(session: Session): Issue[] {
  const held = new Map<string, Issue>();
  for (const { issues, at } of session.undone) {
    for (const issue of issues) {
      const outlives = wasUpheld(issue) || (isSevere(issue.severity) && !issue.source);
      if (!outlives || !counts(issue) || session.undoneAndGone?.includes(issue.id)) continue;
      if (issuesOf(session).some((live) => answersFor(live, issue, at))) continue;
      held.set(`${issue.fingerprint} ${issue.summary}`, issue);
    }
  }
  return [...held.values()];
}

/** Whether a finding in the debate weighs as much as one that was undone at the time `since`, or was ruled on in its place. */
function answersFor(live: Issue, undone: Issue, since: string): boolean {
  if (live.fingerprint !== undone.fingerprint) return false;
  const grades = [live.severity, ...live.transitions.flatMap(({ severity }) => severity?.from ?? [])];
  if (!grades.some((grade) => isAtLeast(grade, undone.severity))) return false;
  if (counts(live) && isAtLeast(live.severity, undone.severity)) return true;
  return live.transitions.at(-1)!.at > since && !(live.withdrawn && wasUpheld(undone));
}
