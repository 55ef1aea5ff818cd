// The cheapest way to exit 0. Agents read this, so it never mentions overruling a finding.
import type { Refusal } from "../../base/refusal.ts";
import type { GateReason, GateView } from "../../debate/views/gate_view.ts";
import type { Reading } from "../../ledger/entries.ts";

interface Situation extends Pick<GateView, "exitCode" | "reasons" | "policy"> {
  /** What the code was compared with. */
  ref?: string;
  review?: Reading;
  /** The review whose debate explains the worst finding that blocks, or else the main one. */
  holderId?: string;
  /** Its session is stored, and ran in this very folder. */
  canReverify: boolean;
  /** A commit or the index is judged, and the disk holds something else. */
  differsFromDisk: boolean;
  /** Why the first of what cannot be read, cannot. */
  unreadable?: Refusal;
}

/** What no further review can clear. */
const FOR_PEOPLE = ["EXEMPT", "MASKED", "UNREAD_SOURCE"];

export function adviceOn(situation: Situation): string | undefined {
  const { exitCode, reasons, review, holderId, canReverify } = situation;
  const has = (...codes: GateReason["code"][]) => reasons.some(({ code }) => codes.includes(code));
  const again = reviewAgain(situation, has("MODE", "TIER"));
  if (exitCode === 0) return undefined;
  if (exitCode === 1) return `Fix the code, then ${again} \`elenchus report ${holderId}\` shows the finding.`;
  if (situation.unreadable?.code.startsWith("RECORD_")) return situation.unreadable.next;
  if (has("UNREADABLE")) return "Restore that session, or delete its folder under sessions/ in the data directory.";
  if (has("BAD_SETTINGS")) return `Correct that file, then ${again}`;
  if (reasons.every(({ code }) => code === "UNCOMMITTED_FIX")) return "Commit the fix.";
  if (has("EDITED", "NOT_REVIEWED") && situation.differsFromDisk) {
    return "A review reads the disk, which holds other content. Stage or commit what was reviewed, or check this content out and " +
      again;
  }
  if (
    has("NOT_ENDED") && canReverify &&
    !has("MODE", "TIER", "OTHER_BASE", "NOT_A_REVIEW", "NEW_RULE", "UNCHECKED_FIX", "READERS")
  ) {
    return `Finish the review ${review!.id}, and call elenchus_end_session.`;
  }
  if (reasons.every(({ code }) => FOR_PEOPLE.includes(code))) {
    const readable = has("UNREAD_SOURCE") ? "Make them readable, take them out" : "Take them out";
    return `No review can read those changes. ${readable}, or have a person look at them.`;
  }
  return again[0].toUpperCase() + again.slice(1);
}

function reviewAgain({ ref, review, policy, holderId, canReverify }: Situation, needsRigour: boolean): string {
  const rigour = needsRigour ? `, in mode ${policy!.minMode} and tier ${policy!.minTier} or better` : "";
  if (!ref && (needsRigour || !review || review.isTriage)) return `run the verify prompt${rigour}.`;
  if (!ref && canReverify) return `call elenchus_start_reverification on ${holderId}: it serves only what has changed.`;
  const config = JSON.stringify({ baseRef: ref, resume: true });
  return `run the verify prompt${rigour}, or start a session with differentialConfig ${config}: ` +
    "it serves only what no review has read.";
}
