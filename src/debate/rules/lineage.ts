import type { Issue } from "../state/issue.ts";
import { issuesOf, type Session } from "../state/session.ts";

/**
 * The finding, then all of this session that it stands for: those merged into it, and the one that it was split from.
 * What may not be done to one of them may not be done to it.
 */
export function lineageOf(session: Session, issue: Issue): Issue[] {
  const lineage = new Set([issue]);
  for (const { id, transitions } of lineage) {
    if (!transitions.some(({ action }) => action === "MERGE" || action === "SPLIT")) continue;
    for (const other of issuesOf(session)) {
      if (other.mergedInto === id || other.splitInto?.includes(id)) lineage.add(other);
    }
  }
  return [...lineage];
}
