import type { Blocker, BlockerCode } from "../state/blocker.ts";
import type { Session } from "../state/session.ts";
import { hasCodeToDebate } from "./blocker_checks.ts";
import { type BlockerRow, BLOCKERS, type Remedy } from "./blocker_table.ts";

/** The one source of convergence, `next`, the allowed verdict and the CI gate. */
export function blockers(session: Session): Blocker[] {
  if (session.ended) return session.ended.blockers;
  const hasCode = hasCodeToDebate(session);
  const found: Blocker[] = [];
  for (const [code, row] of Object.entries(BLOCKERS) as [BlockerCode, BlockerRow][]) {
    if (row.needsCode && !hasCode) continue;
    // A triage vouches for no code, so it owes only rulings and answers.
    if (session.triage && row.clearedBy !== "duty") continue;
    for (const message of row.check(session)) found.push({ code, message });
  }
  return found;
}

export function isConverged(session: Session): boolean {
  return blockers(session).length === 0;
}

/** The rows of the blockers that hold the session up, each once. */
export function blockingRows(session: Session): BlockerRow[] {
  return [...new Set(blockers(session).map(({ code }) => BLOCKERS[code]))].filter(Boolean);
}

export function awaits(session: Session, remedy: Remedy): boolean {
  return blockingRows(session).some(({ clearedBy }) => clearedBy === remedy);
}

/** Whether a session that relies on this one's reading has to hold the debate that this one did not finish. */
export function leavesDebateOwed(session: Session): boolean {
  return blockingRows(session).some((row) => row.leavesDebateOwed);
}
