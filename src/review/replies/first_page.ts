// What a start answers with `serve`: the Verifier's brief and the first page of code.
import { shortList } from "../../base/short_list.ts";
import { nextOf } from "../../debate/progress/next.ts";
import { isLaterPush, type Session } from "../../debate/state/session.ts";
import { emphasisOf } from "../../briefs/questions.ts";
import { hasUnserved } from "../../plan/tiers.ts";
import type { Review } from "../review.ts";
import { roomForPage } from "../serve/page_room.ts";
import { servePage } from "../serve/serve_page.ts";
import { briefRole } from "./get_role_prompt.ts";
import { adviceOnSize, partsView } from "./parts.ts";
import type { DifferentialView, StartedReply } from "./start_session.ts";

const LISTED = 5;
const PARTS_BYTES = 1_000;

/** Where the Critic is first, or the roles have yet to be fitted, there is nothing to add. */
export async function withFirstPage(review: Review, started: StartedReply): Promise<{ json: object; texts: string[] }> {
  const { session } = review;
  const json = withoutRepeats(session, started);
  if (started.nextStep !== "read" && started.nextStep !== "verifier") return { json, texts: [] };
  const { texts: [brief] } = await briefRole(
    review,
    { role: "verifier", listsQuestions: !started.moreQuestions },
    review.call.size.textBytes,
  );
  if (!hasUnserved(session.plan)) return { json: { ...json, ...nextOf(review.session) }, texts: [brief] };

  const { files, text, nextCursor } = await servePage(review, {}, roomForPage(review.call, { json, brief }));
  const { nextStep, next } = nextOf(review.session);
  const advice = nextStep === "read" ? adviceOnSize(session) : undefined;
  return {
    json: { ...json, nextStep, next: advice ?? next, files, nextCursor },
    texts: text ? [brief, text] : [brief],
  };
}

/** Leaves out what the brief and the pages say themselves, and keeps the start of each list. */
function withoutRepeats(session: Session, started: StartedReply): object {
  const { status: _status, mediator: _mediator, roles: _roles, hint: _hint, ...kept } = started;
  const { totalLeads, leads } = started.preAnalysis;
  return {
    ...kept,
    emphasis: session.reader && emphasisOf(session.reader),
    parts: partsView(session, PARTS_BYTES),
    differential: started.differential && shortDifferential(session, started.differential),
    preAnalysis: totalLeads > 0 ? { totalLeads, leads: leads.slice(0, LISTED) } : undefined,
  };
}

function shortDifferential(session: Session, differential: DifferentialView): object {
  const { changedFiles, unchangedTests, affectedFiles: _affectedFiles, ...kept } = differential;
  // A later push is about what it changed, and the pages name that.
  if (isLaterPush(session)) return { baseRef: kept.baseRef, leftOut: kept.leftOut };
  // No page says that a file was renamed.
  const renamesFirst = changedFiles.toSorted((a, b) => Number(b.from !== undefined) - Number(a.from !== undefined));
  const lists = { changedFiles: renamesFirst, ...unchangedTests && { unchangedTests } };
  return { ...kept, ...shortList(lists, LISTED, "the pages name what is to be read") };
}
