// Which reviews speak for the content, and what they leave open.
import type { Session } from "../debate/state/session.ts";
import type { GateReason } from "../debate/views/gate_view.ts";
import type { ContentEvidence } from "../review/standing/content_evidence.ts";
import { noReview } from "../review/stored_sessions.ts";
import type { OpenCase } from "./case.ts";
import { sessionsOfBranch } from "./reviewed_folder.ts";
import { chooseReview } from "./rules/choose_review.ts";
import { driftOf, isReview, jointCoverage, sawThisChange, weaknessesOf } from "./rules/coverage.ts";

export interface SpeakingReviews {
  /** Absent if no review has seen this change or this branch. */
  main?: Session;
  /** The others that cover part of the change. */
  helpers: Session[];
  /** Those whose verdict is about this very content. */
  verdicts: Session[];
  /** Those whose open findings count, confirmed or not. */
  speakers: Set<Session>;
  gaps: GateReason[];
}

export async function speakingReviews(theCase: OpenCase, evidence: ContentEvidence): Promise<SpeakingReviews> {
  const { history, head, base, named, files, policy } = theCase;
  const newestFirst = history.sessions.filter(isReview).reverse();
  const main = named ??
    chooseReview(newestFirst, await sessionsOfBranch(newestFirst, head, evidence.isOfBranch), files, policy);
  const { gaps, helpers } = base
    ? jointCoverage(main, newestFirst.filter((session) => session !== main), files, policy)
    : { gaps: driftOf(named!, files), helpers: [] };
  gaps.unshift(...main ? weaknessesOf(main, policy) : [await noReviewReason(theCase)]);
  if (named) return { main, helpers, gaps, verdicts: [named].filter(isReview), speakers: new Set([named, ...helpers]) };

  // A later look at the same content may be too weak to vouch for it, and still have found it flawed.
  const current = newestFirst.filter((session) => sawThisChange(session, files));
  const latest = [current[0], current.find(({ ended }) => ended)];
  const speakers = new Set([main, ...helpers, ...latest].filter((session) => session !== undefined));
  return { main, helpers, gaps, speakers, verdicts: current.filter((session) => speakers.has(session)) };
}

async function noReviewReason({ project: { services, workspace }, history }: OpenCase): Promise<GateReason> {
  if (history.sessions.length > 0) return { code: "NO_REVIEW", message: "No review has seen this branch." };
  const { code, message, next } = await noReview(services, workspace.root);
  return { code, message: `${message} ${next}` };
}
