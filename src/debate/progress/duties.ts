// What the two roles still owe: on the findings, and on the code as a whole.
import { bytesOf, filesWith, isToRead, type PlannedFile } from "../../plan/plan.ts";
import {
  awaitsConcession,
  CATEGORIES,
  type Category,
  counts,
  hasPendingFix,
  isOpen,
  type Issue,
  judgeOf,
  type Role,
} from "../state/issue.ts";
import { answerTo, findingsOn, type Question } from "../state/question.ts";
import type { LostFinding } from "../state/debate.ts";
import { isDebated, isLaterPush, issuesOf, type Session } from "../state/session.ts";

const SMALL_PUSH_BYTES = 8_000;

/** What one role owes on the issues. */
export interface Duties {
  rule: Issue[];
  answer: Issue[];
  verifyFix: Issue[];
  resend: LostFinding[];
}

export type IssueDuty = Exclude<keyof Duties, "resend">;

export function dutiesOf(session: Session, role: Role, among: readonly Issue[] = issuesOf(session)): Duties {
  const issues = session.settings.mode === "single-pass" ? [] : among;
  return {
    rule: issues.filter((issue) => awaitsRuling(issue) && judgeOf(issue) === role),
    answer: issues.filter((issue) => awaitsAnswer(issue) && issue.raisedBy === role),
    verifyFix: role === "critic" ? issues.filter(hasPendingFix) : [],
    resend: session.lost.filter((lost) => lost.role === role),
  };
}

function awaitsRuling(issue: Issue): boolean {
  // A person has settled it since the review that raised it, and the gate asks for no more.
  if (issue.carriedFrom && (issue.decision || issue.acceptedRisk)) return false;
  return issue.status === "RAISED" || (issue.status === "CONFIRMED" && Boolean(issue.proposedSeverity));
}

function awaitsAnswer(issue: Issue): boolean {
  return (issue.status === "CHALLENGED" && !issue.disputed) || awaitsConcession(issue);
}

export function issuesOwed(session: Session, role: Role): Issue[] {
  const { rule, answer, verifyFix } = dutiesOf(session, role);
  return [...new Set([...rule, ...answer, ...verifyFix])];
}

export function idsOwed(session: Session, role: Role): string[] {
  return [...issuesOwed(session, role), ...dutiesOf(session, role, []).resend].map(({ id }) => id);
}

/** The files of which something was served after the last round. */
export function undebatedFiles(session: Session): PlannedFile[] {
  return filesWith(session.plan, ({ state }) => state === "served").filter(({ path }) => !isDebated(session, path));
}

export function missingCategories(session: Session): Category[] {
  const covered = new Set([...session.issues.values(), ...session.cleanAreas].map(({ category }) => category));
  return CATEGORIES.filter((category) => !covered.has(category));
}

/** A later push with so little to read that the whole procedure would outweigh it. */
export function isSmallPush(session: Session): boolean {
  return isLaterPush(session) && bytesOf(session.plan.files.values(), isToRead) <= SMALL_PUSH_BYTES;
}

/** One whose finding a person has accepted needs no new answer. */
export function unanswered(session: Session): Question[] {
  const isAccepted = (issue: Issue) => isOpen(issue) && !counts(issue);
  return session.questions.filter((question) =>
    !answerTo(session, question) && !findingsOn(session, question).some(isAccepted)
  );
}
