// Looks an issue up by the id that a caller wrote.
import { Refusal } from "../../base/refusal.ts";
import { listSome } from "../../base/text.ts";
import { isOpen, type Issue } from "../state/issue.ts";
import { issuesOf, type Session } from "../state/session.ts";
import { Rejected } from "./submission.ts";

/** Ids match in any case. */
export function findIssue(session: Session, id: string): Issue | undefined {
  const wanted = id.trim().toUpperCase();
  return session.issues.get(id) ?? issuesOf(session).find((issue) => issue.id.toUpperCase() === wanted);
}

function noSuchIssue(session: Session, id: string): string {
  const known = [...session.issues.keys()];
  return `There is no issue ${id}. ${known.length > 0 ? `The ids are ${listSome(known)}.` : "None has been raised."}`;
}

/** For one item of a round, which is rejected alone. */
export function openIssue(session: Session, id: string): Issue {
  const issue = findIssue(session, id);
  if (!issue) throw new Rejected(noSuchIssue(session, id));
  if (!isOpen(issue)) throw new Rejected(`${issue.id} is ${issue.status}, and takes no more rulings.`);
  return issue;
}

/** For a whole call, which is refused. */
export function requireIssue(session: Session, id: string, next = "Call elenchus_get_issues for the ids."): Issue {
  const issue = findIssue(session, id);
  if (issue) return issue;
  throw new Refusal("ISSUE_NOT_FOUND", { problem: noSuchIssue(session, id), next });
}

export function requireOpenIssue(session: Session, id: string): Issue {
  const issue = requireIssue(session, id);
  if (isOpen(issue)) return issue;
  throw new Refusal("ISSUE_CLOSED", {
    problem: `${issue.id} is ${issue.status}.`,
    next: "Call elenchus_get_issues with status unresolved for the open ones.",
  });
}
