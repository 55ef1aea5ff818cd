// What may be done while readers are blind to each other, and when that ends.
import { Refusal } from "../../base/refusal.ts";
import { readersMissing } from "../progress/blocker_checks.ts";
import { nextOf } from "../progress/next.ts";
import type { Draft } from "../state/draft.ts";
import type { Role } from "../state/issue.ts";
import { isBlind, isSealed, readersOf } from "../state/readers.ts";
import type { Session } from "../state/session.ts";

export function refuseUnknownReader(session: Session, reader: number | undefined): void {
  const count = readersOf(session);
  if (reader === undefined || reader <= count) return;
  throw new Refusal("READER_NOT_FOUND", {
    problem: count === 1 ? "This review has one reader." : `This review has ${count} readers.`,
    next: `Repeat the call with ${count === 1 ? "no reader" : `a reader from 1 to ${count}`}, or start a session ` +
      "with more readers.",
  });
}

/** A call that names no reader is the first one's, until it could be taken for another's. */
export function refuseOutOfTurn(session: Session, { role, reader }: { role: Role; reader?: number }): void {
  if (role === "critic") return refuseWhileSealed(session, "The Critic speaks");
  if (reader !== undefined || !isSealed(session)) return;
  throw new Refusal("INVALID_INPUT", {
    problem: `This review has ${readersOf(session)} readers, and the round does not say whose it is.`,
    next: "Call elenchus_submit_round again with reader set to your number.",
  });
}

/** `what` would show one reader's findings to another, or take them away. */
export function refuseWhileSealed(session: Session, what: string): void {
  if (!isSealed(session)) return;
  throw new Refusal("READERS_FIRST", {
    problem: `${what} once all ${readersOf(session)} readers have read the change and spoken.`,
    next: nextOf(session).next,
  });
}

/** Once the last reader has spoken, the findings of all are one debate. Returns whether that is now. */
export function uniteIfAllHeard(draft: Draft): boolean {
  const { session } = draft;
  if (!isBlind(session) || session.plan.tier === "screen") return false;
  if (readersMissing(session).length > 0) return false;
  draft.reveal();
  draft.record({ type: "readersUnited" });
  return true;
}
