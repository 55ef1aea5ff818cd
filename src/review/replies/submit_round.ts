// Plays one call of a role, and says what became of each item in it.
import type { RoundExample } from "../../debate/progress/blocker_table.ts";
import { type Intervention, interventions } from "../../debate/progress/interventions.ts";
import { exampleOf, type Next, nextOf, type NextStep, type Turn, turnOf } from "../../debate/progress/next.ts";
import { roundFor } from "../../debate/progress/turns.ts";
import type { Compliance } from "../../debate/rules/compliance.ts";
import type { Accepted } from "../../debate/rules/raise.ts";
import { refuseOutOfTurn, uniteIfAllHeard } from "../../debate/rules/readers.ts";
import { playRound, type RoundOutcome } from "../../debate/rules/round.ts";
import type { Submission } from "../../debate/rules/submission.ts";
import type { Draft } from "../../debate/state/draft.ts";
import type { Issue, Role, Status, Transition } from "../../debate/state/issue.ts";
import type { Session } from "../../debate/state/session.ts";
import { type PrecedentView, precedentView } from "../../debate/views/finding_view.ts";
import { type ConvergenceView, convergenceView } from "../../debate/views/views.ts";
import { settle } from "../evidence/after_findings.ts";
import { checkSubmission } from "../evidence/check_citations.ts";
import { dropEmptyFixes } from "../evidence/check_fix.ts";
import type { Review } from "../review.ts";
import { followIssues } from "../units/follow_findings.ts";

export interface RoundReply extends Next {
  roundNumber: number;
  role: Role;
  issuesRaised: number;
  issuesResolved: number;
  accepted: AcceptedView[];
  /** What this call's rulings and answers did. */
  moved?: Moved[];
  rejectedItems: RoundOutcome["rejectedItems"];
  convergence: ConvergenceView;
  nextRole: Turn;
  roleCompliance: Compliance;
  mediatorInterventions: Intervention[];
  example?: RoundExample;
  hint?: string;
}

interface AcceptedView extends Accepted {
  earlierRuling?: PrecedentView;
  acceptedRisk?: string;
}

interface Moved {
  id: string;
  /** MINOR, UNPROVEN and PRE_EXISTING are findings that are confirmed, and say as what. */
  status: Status | "MINOR" | "UNPROVEN" | "PRE_EXISTING";
  severity?: Transition["severity"];
}

export async function takeTurn(review: Review, submission: Submission): Promise<RoundReply> {
  const { session, draft } = review;
  // Refuses a call out of turn before any file is read for it.
  refuseOutOfTurn(session, submission);
  roundFor(session, submission.role);
  await dropEmptyFixes(review.draft, review);
  const checked = await checkSubmission(review, submission);
  const { accepted, resolved, rejectedItems, compliance } = playRound(draft, review.withoutSecrets(checked));
  // The other readers' findings were hidden while this call caught up with the disk.
  if (uniteIfAllHeard(draft) && review.hasWorkspace) await followIssues(review);
  await settle(review);
  const moved = movedIn(draft);
  const onward = nextOf(session);
  return {
    roundNumber: session.rounds.length,
    role: submission.role,
    issuesRaised: accepted.length,
    issuesResolved: resolved.length,
    accepted: accepted.map((item) => acceptedView(session, item)),
    moved: moved.length > 0 ? moved : undefined,
    rejectedItems,
    convergence: convergenceView(session),
    nextRole: turnOf(session),
    roleCompliance: compliance,
    // A finding's callers go to its judge, so its raiser is not sent to read them.
    mediatorInterventions: interventions(session).filter(({ type }) => type !== "UNREAD_DEPENDENTS"),
    example: isProseOnly(submission) ? exampleOf(session) : undefined,
    hint: hintFor(submission, onward.nextStep, rejectedItems.length > 0),
    ...onward,
  };
}

function acceptedView(session: Session, item: Accepted): AcceptedView {
  const { precedent, acceptedRisk } = session.issues.get(item.id)!;
  return { ...item, earlierRuling: precedent && precedentView(precedent), acceptedRisk: acceptedRisk ?? undefined };
}

function movedIn({ events, session }: Draft): Moved[] {
  const moved: Moved[] = [];
  for (const event of events) {
    if (event.type !== "issueChanged" || !event.step || event.step.by === "server") continue;
    const { id, step: { to, severity } } = event;
    moved.push({ id, status: to === "CONFIRMED" ? confirmedAs(session.issues.get(id)!) : to, severity });
  }
  return moved;
}

function confirmedAs({ introduced, minor, unproven }: Issue): Moved["status"] {
  if (introduced === false) return "PRE_EXISTING";
  if (minor) return "MINOR";
  return unproven ? "UNPROVEN" : "CONFIRMED";
}

function isProseOnly({ verdicts, responses, cleanAreas, edgeCases, answers }: Submission): boolean {
  return [verdicts, responses, cleanAreas, edgeCases, answers].every((items) => !items?.length);
}

/** It only explains `next`, and never names another call or another role. */
function hintFor({ role, reader }: Submission, nextStep: NextStep, hasRejections: boolean): string | undefined {
  if (hasRejections && nextStep === role) return "The rest is recorded, so send again only what was rejected, mended.";
  if (hasRejections) return "The rest is recorded. What was rejected has no effect unless it is mended and sent again.";
  if ((role === "critic" || reader) && nextStep !== role) return "If you were handed only this turn, stop here.";
}
