// Which review speaks for a change, when none is named. A review belongs to the code that it saw, whenever and wherever.
import type { Session } from "../../debate/state/session.ts";
import type { Policy } from "../../debate/views/gate_view.ts";
import { unreadSource } from "../../plan/plan.ts";
import { type FilesNow, sawThisChange, shareOut, weaknessesOf } from "./coverage.ts";

/**
 * The newest of those that cover the change together. If they leave some of it out, the branch's latest review, whose
 * shortfalls explain why. `reviews` run from newest to oldest.
 */
export function chooseReview(
  reviews: readonly Session[],
  ofBranch: ReadonlySet<Session>,
  files: FilesNow,
  policy: Policy,
): Session | undefined {
  const hasUnread = (session: Session) => Number(unreadSource(session.plan).length > 0);
  const candidates = reviews.toSorted((a, b) => hasUnread(a) - hasUnread(b));
  const { covering, uncovered } = shareOut(files.due, candidates, files, policy);
  const isSound = (session: Session) => sawThisChange(session, files) && weaknessesOf(session, policy).length === 0;
  const vouching = files.due.length === 0 ? candidates.find(isSound) : covering[0];
  if (vouching && uncovered.length === 0) return vouching;
  return reviews.find((session) => ofBranch.has(session) || sawThisChange(session, files)) ?? vouching;
}
