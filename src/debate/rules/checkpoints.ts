import { Refusal } from "../../base/refusal.ts";
import type { Draft } from "../state/draft.ts";
import { refuseWhileSealed } from "./readers.ts";

export function rollBack(draft: Draft, toRound: number): void {
  refuseWhileSealed(draft.session, "A rollback is possible");
  const saved = draft.session.checkpoints.map(({ round }) => round);
  if (saved.includes(toRound)) return draft.record({ type: "rolledBack", toRound });
  throw new Refusal("NO_CHECKPOINT", {
    problem: `Round ${toRound} has no checkpoint.`,
    next: saved.length > 0
      ? `Call elenchus_rollback with toRound set to one of: ${saved.join(", ")}.`
      : "Call elenchus_checkpoint to save the current round for later.",
  });
}
