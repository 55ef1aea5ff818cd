import type { Issue, Severity } from "../state/issue.ts";
import { lapsesAt } from "./pre_existing.ts";

/** What a ruling, a regrade or a merge sets. Each undoes what was decided of the finding as a lesser one. */
export function graded(issue: Issue, severity: Severity): Partial<Issue> {
  const set: Partial<Issue> = { severity };
  if (issue.proposedSeverity) set.proposedSeverity = null;
  if (issue.minor) set.minor = false;
  if (lapsesAt(issue, severity)) set.introduced = true;
  return set;
}
