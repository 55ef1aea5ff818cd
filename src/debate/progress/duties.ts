// What the two roles still owe: on the findings, and on the code as a whole.
import {
  awaitsConcession,
  CATEGORIES,
  type Category,
  hasPendingFix,
  type Issue,
  judgeOf,
  type Role,
} from "../state/issue.ts";
import { issuesOf, type Session } from "../state/session.ts";

/** What one role owes on the issues. */
export interface Duties {
  rule: Issue[];
  answer: Issue[];
  verifyFix: Issue[];
}

export function dutiesOf(session: Session, role: Role): Duties {
  const issues = session.settings.mode === "single-pass" ? [] : issuesOf(session);
  return {
    rule: issues.filter((issue) => issue.status === "RAISED" && judgeOf(issue) === role),
    answer: issues.filter((issue) => awaitsAnswer(issue) && issue.raisedBy === role),
    verifyFix: role === "critic" ? issues.filter(hasPendingFix) : [],
  };
}

function awaitsAnswer(issue: Issue): boolean {
  return (issue.status === "CHALLENGED" && !issue.disputed) || awaitsConcession(issue);
}

export function idsOwed(session: Session, role: Role): string[] {
  const { rule, answer, verifyFix } = dutiesOf(session, role);
  return [...new Set([...rule, ...answer, ...verifyFix].map(({ id }) => id))];
}

export function missingCategories(session: Session): Category[] {
  const covered = new Set([...session.issues.values(), ...session.cleanAreas].map(({ category }) => category));
  return CATEGORIES.filter((category) => !covered.has(category));
}
