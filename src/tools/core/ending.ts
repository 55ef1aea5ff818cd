import * as z from "zod";
import { MAX_TEXT_BYTES } from "../../base/limits.ts";
import { listSome } from "../../base/text.ts";
import { blockers } from "../../debate/progress/blockers.ts";
import type { Blocker } from "../../debate/state/blocker.ts";
import { nextOf } from "../../debate/progress/next.ts";
import { type Session, VERDICTS } from "../../debate/state/session.ts";
import { allowedVerdict, checkVerdict } from "../../debate/progress/verdict.ts";
import { summaryView } from "../../debate/views/views.ts";
import { filesWith, unreadSource } from "../../plan/plan.ts";
import { markdownReport } from "../../report/markdown/markdown.ts";
import { sessionCommand, sessionQuery } from "../frame/session_tool.ts";
import { flag } from "../frame/tool.ts";
import { updateCache } from "../../review/reuse/cache.ts";
import { countIfFull } from "../../review/reuse/periodic.ts";
import { commitAtEnd } from "../../review/scope/repository.ts";
import { turnView } from "./rounds.ts";

export const endSession = sessionCommand({
  name: "elenchus_end_session",
  description: "End the review and get its report. A verdict better than the record supports is refused.",
  input: { verdict: z.enum([...VERDICTS].reverse()) },
  reach: () => "target",
  async run(review, { verdict }) {
    const { session, draft, services } = review;
    const next = nextOf(session);
    checkVerdict(session, verdict, next.step === "end" ? undefined : next.sentence);
    const present = review.hasWorkspace;
    const reviewed = present ? await commitAtEnd(review) : {};
    draft.record({ type: "ended", ending: { verdict, at: draft.at, blockers: blockers(session), ...reviewed } });
    if (present) review.afterwards(() => updateCache(review));
    review.afterwards(() => countIfFull(services.store, session));
    const converged = session.ended!.blockers.length === 0;
    return {
      json: { sessionId: session.id, verdict, converged, summary: summaryView(session), next: review.next },
      texts: [markdownReport(session, { maxBytes: MAX_TEXT_BYTES })],
    };
  },
});

export const checkConvergenceAllowed = sessionQuery({
  name: "elenchus_check_convergence_allowed",
  description: "Say what still blocks convergence, the best verdict allowed, and the next call.",
  input: { strictMode: flag.describe("Also count code that was skipped") },
  reach: () => "target",
  run({ session, next }, { strictMode }) {
    const found = [...blockers(session), ...(strictMode ? skippedCode(session) : [])];
    const { verdict, reasons } = allowedVerdict(session);
    const json = { allowed: found.length === 0, blockers: found, allowedVerdict: verdict, reasons };
    return { json: { ...json, nextRole: turnView(session), next } };
  },
});

function skippedCode({ plan }: Session): Blocker[] {
  const skipped = [...filesWith(plan, ({ state }) => state === "skipped"), ...unreadSource(plan)];
  const paths = [...new Set(skipped.map(({ path }) => path))];
  return paths.length > 0
    ? [{ code: "UNREAD_CODE", message: `Strictly, skipped code is unread: ${listSome(paths)}.` }]
    : [];
}
