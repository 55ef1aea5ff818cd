import { counts, isAtLeast, type Issue } from "../state/issue.ts";
import { issuesOf, type Session } from "../state/session.ts";
import { Rulings } from "./answers.ts";
import { isHeld, newestOfEach, recordsOf } from "./records.ts";

/** The findings that a rollback took out of the debate and that still stand, since a rollback refutes nothing. */
export function heldAfterRollback(session: Session): Issue[] {
  if (session.undone.length === 0) return [];
  const records = recordsOf(session);
  const rulings = new Rulings(records);
  const isInDebate = ({ fingerprint, severity }: Issue) =>
    issuesOf(session).some((live) =>
      live.fingerprint === fingerprint && counts(live) && isAtLeast(live.severity, severity)
    );
  const held = records.filter((recorded) => {
    const { issue, undoneAt } = recorded;
    if (!undoneAt || !isHeld(issue) || !counts(issue) || isInDebate(issue)) return false;
    const { isSettled, fixed, preExisting } = rulings.answersTo(recorded);
    return !isSettled && fixed.length + preExisting.length === 0 && !session.undoneAndGone?.includes(issue.id);
  });
  return newestOfEach(held).map(({ issue }) => issue);
}
