import { isTestPath } from "../../base/file_kinds.ts";
import { listSome } from "../../base/text.ts";
import { isRead } from "../../plan/plan.ts";
import { isWithin } from "../../base/is_within.ts";
import { counts, isOpen, type Issue } from "../state/issue.ts";
import { issuesOf, type Session } from "../state/session.ts";

/** Advice from the mediator. Unlike a blocker, it holds nothing up. */
export interface Intervention {
  type: "UNREAD_DEPENDENTS" | "SCOPE_DRIFT" | "CIRCULAR_DEBATE";
  message: string;
}

export function interventions(session: Session): Intervention[] {
  const issues = issuesOf(session);
  const note = (type: Intervention["type"], items: string[], say: (list: string) => string): Intervention[] =>
    items.length > 0 ? [{ type, message: say(listSome([...new Set(items)], 5)) }] : [];
  return [
    ...note(
      "UNREAD_DEPENDENTS",
      issues.filter(counts).flatMap((issue) => unreadDependents(session, issue)),
      (list) => `Code with an open finding is used by files that nobody has read: ${list}.`,
    ),
    ...note(
      "SCOPE_DRIFT",
      issues.filter((issue) => isOpen(issue) && isOutOfScope(session, issue)).map(({ id }) => id),
      (list) => `These findings lie outside the code that was asked for: ${list}.`,
    ),
    ...note(
      "CIRCULAR_DEBATE",
      goingInCircles(issues),
      (list) => `These findings have been argued before, so add new evidence or let them rest: ${list}.`,
    ),
  ];
}

function unreadDependents({ plan, consulted }: Session, { impact }: Issue): string[] {
  const direct =
    impact?.affected.filter(({ path, depth }) => depth === 1 && !isTestPath(path)).map(({ path }) => path) ?? [];
  return direct.filter((path) => !consulted.has(path) && !plan.files.get(path)?.units.some(isRead));
}

export function isOutOfScope({ plan, target, base }: Session, { citation, usesScope }: Issue): boolean {
  if (usesScope || citation.base || citation.path === "" || plan.files.get(citation.path)?.units.length) return false;
  return base !== undefined || !isWithin(citation.path, target);
}

function goingInCircles(issues: readonly Issue[]): string[] {
  const dismissed = new Set(issues.filter(({ status }) => status === "DISMISSED").map((issue) => issue.fingerprint));
  return issues
    .filter((issue) =>
      isOpen(issue) && (issue.disputed || (issue.status === "RAISED" && dismissed.has(issue.fingerprint)))
    )
    .map(({ id }) => id);
}
