import { Refusal } from "../../base/refusal.ts";
import { blockers } from "../../debate/progress/blockers.ts";
import { type Next, nextOf } from "../../debate/progress/next.ts";
import { allowedVerdict, checkVerdict } from "../../debate/progress/verdict.ts";
import { uniteIfAllHeard } from "../../debate/rules/readers.ts";
import type { Verdict } from "../../debate/state/session.ts";
import { type SummaryView, summaryView } from "../../debate/views/views.ts";
import { untestedIn } from "../context/untested.ts";
import { imprintsOf } from "../ledger/imprint.ts";
import { updateCache } from "../reuse/cache.ts";
import { countIfFull } from "../reuse/periodic.ts";
import type { Review } from "../review.ts";
import { commitAtEnd } from "../scope/repository.ts";

export interface EndReply extends Next {
  sessionId: string;
  verdict: Verdict;
  converged: boolean;
  summary: SummaryView;
}

/** Ends the session, unless the verdict is better than its record supports. */
export async function endReview(review: Review, verdict: Verdict): Promise<EndReply> {
  const { session, draft, services, hasWorkspace } = review;
  if (session.whole) uniteIfAllHeard(draft);
  const { nextStep, next } = nextOf(review.session);
  checkVerdict(session, verdict, nextStep === "end" ? undefined : next);
  // Says no more than it must of what a reader has raised.
  if (session.whole && verdict !== "FAIL" && allowedVerdict(session.whole).verdict === "FAIL") {
    const problem = `With readers still to speak, this review cannot end as ${verdict}.`;
    throw new Refusal("VERDICT_NOT_ALLOWED", { problem, next: "Let them speak, or end it with verdict FAIL." });
  }
  const reviewed = hasWorkspace ? await commitAtEnd(review, session.plan) : {};
  const untested = hasWorkspace ? await untestedIn(review) : undefined;
  const left = blockers(session);
  const imprints = hasWorkspace && left.length === 0 ? await imprintsOf(review) : {};
  draft.record({
    type: "ended",
    ending: { verdict, at: draft.at, blockers: left, ...reviewed, ...imprints, untested },
  });
  if (hasWorkspace) review.afterwards(() => updateCache(review, services.store));
  review.afterwards(() => countIfFull(services.store, session));
  const converged = left.length === 0;
  return { sessionId: session.id, verdict, converged, summary: summaryView(session), ...nextOf(review.session) };
}
