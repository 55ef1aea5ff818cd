// The cheapest way to exit 0. Agents read this, so it never mentions overruling a finding.
import { gitBaseOf, type Session } from "../../debate/state/session.ts";
import type { GateReason, GateView, Policy } from "../../debate/views/gate_view.ts";
import { isReview } from "./coverage.ts";

interface Situation extends Pick<GateView, "exitCode" | "reasons" | "base"> {
  policy: Policy;
  session?: Session;
  /** The session whose debate explains the worst finding that blocks. */
  holderId?: string;
  /** A commit or the index is judged, and the disk holds something else. */
  differsFromDisk: boolean;
}

export function adviceOn(situation: Situation): string | undefined {
  const { exitCode, reasons, session, holderId = session?.id } = situation;
  const has = (...codes: GateReason["code"][]) => reasons.some(({ code }) => codes.includes(code));
  const again = reviewAgain(situation, has("MODE", "TIER"));
  if (exitCode === 0) return undefined;
  if (exitCode === 1) return `Fix the code, then ${again} \`elenchus report ${holderId}\` shows the debate.`;
  if (has("UNREADABLE")) return "Restore that session, or delete its folder under sessions/ in the data directory.";
  if (has("UNREAD_SOURCE")) {
    return `Make that source readable, or exclude it in the base's .elenchus.json. Then ${again}`;
  }
  if (has("EDITED", "NOT_REVIEWED") && situation.differsFromDisk) {
    return "A review reads the disk, which holds other content. Stage or commit what was reviewed, or check this content out and " +
      again;
  }
  if (has("NOT_ENDED") && !has("MODE", "TIER", "OTHER_BASE", "NOT_A_REVIEW")) {
    return `Finish the review ${session!.id}, and call elenchus_end_session.`;
  }
  if (reasons.every(({ code }) => code === "EXEMPT" || code === "MASKED")) {
    return "No review can read those changes. Take them out, or have a person look at them.";
  }
  return again[0].toUpperCase() + again.slice(1);
}

function reviewAgain({ base, session, policy, holderId }: Situation, needsRigour: boolean): string {
  const rigour = needsRigour ? `, in mode ${policy.minMode} and tier ${policy.minTier} or better` : "";
  const ref = base?.ref ?? gitBaseOf(session)?.ref;
  if (ref) {
    const config = JSON.stringify({ baseRef: ref, resume: true });
    return `run the verify prompt${rigour}, or start a session with differentialConfig ${config}: ` +
      "it serves only what no review has read.";
  }
  if (needsRigour || !session || !isReview(session)) return `run the verify prompt${rigour}.`;
  return `call elenchus_start_reverification on ${holderId ?? session.id}: it serves only what has changed.`;
}
