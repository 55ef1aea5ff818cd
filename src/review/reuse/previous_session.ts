// What a session offers to its re-verification.
import { Refusal } from "../../base/refusal.ts";
import { leavesDebateOwed } from "../../debate/progress/blockers.ts";
import { findIssue, noSuchIssue } from "../../debate/rules/find_issue.ts";
import { heldAfterRollback } from "../../debate/standing/rolled_back.ts";
import { isOpen, type Issue } from "../../debate/state/issue.ts";
import { isDebated, issuesOf, rigourOf, type Session } from "../../debate/state/session.ts";
import type { Place } from "../../plan/plan.ts";
import type { EarlierWork } from "./take_over.ts";

/** The places are those of the session's own plan. The findings with `firstIds` come first. */
export function workOfPrevious(previous: Session, firstIds: readonly string[]): EarlierWork {
  const debated = !leavesDebateOwed(previous);
  return {
    saving: "previous",
    read: servedIn(previous).filter(({ path }) => isDebated(previous, path)),
    rigours: [{ mode: rigourOf(previous), debated }],
    findings: openFindings(previous, firstIds).map((issue) => ({ issue, sessionId: previous.id })),
  };
}

function servedIn({ plan }: Session): Place[] {
  const places: Place[] = [];
  for (const { path, units } of plan.files.values()) {
    for (const { state, startLine, endLine } of units) {
      if (state === "served") places.push({ path, startLine, endLine });
    }
  }
  return places;
}

function openFindings(previous: Session, firstIds: readonly string[]): Issue[] {
  const first = firstIds.map((id) => {
    const issue = findIssue(previous, id);
    if (issue) return issue;
    throw new Refusal("ISSUE_NOT_FOUND", {
      problem: noSuchIssue(previous, id),
      next: "Call elenchus_start_reverification with ids of that session, or with no targetIssueIds.",
    });
  });
  return [...new Set([...first, ...issuesOf(previous), ...heldAfterRollback(previous)])].filter(isOpen);
}
