// Saves the debate as it stands, and goes back to it.
import { type Next, nextOf, type Turn, turnOf } from "../../debate/progress/next.ts";
import { rollBack } from "../../debate/rules/checkpoints.ts";
import type { Draft } from "../../debate/state/draft.ts";
import { settle } from "../evidence/after_findings.ts";
import type { Review } from "../review.ts";
import { followIssues } from "../units/follow_findings.ts";

export interface CheckpointReply extends Next {
  success: true;
  roundNumber: number;
}

export interface RollbackReply extends Next {
  success: true;
  restoredToRound: number;
  nextRole: Turn;
}

export function saveCheckpoint(draft: Draft): CheckpointReply {
  draft.record({ type: "checkpointed" });
  return { success: true, roundNumber: draft.session.rounds.length, ...nextOf(draft.session) };
}

export async function returnToCheckpoint(review: Review, toRound: number): Promise<RollbackReply> {
  rollBack(review.draft, toRound);
  if (review.hasWorkspace) await followIssues(review);
  await settle(review);
  return { success: true, restoredToRound: toRound, nextRole: turnOf(review.session), ...nextOf(review.session) };
}
