// Plays one call of a role, and says what became of each item in it.
import type { RoundExample } from "../../debate/progress/blocker_table.ts";
import { type Intervention, interventions } from "../../debate/progress/interventions.ts";
import { exampleOf, type Next } from "../../debate/progress/next.ts";
import { roundFor, type Turn, turnOf } from "../../debate/progress/turns.ts";
import type { Compliance } from "../../debate/rules/compliance.ts";
import { type Accepted, playRound, type RoundOutcome } from "../../debate/rules/round.ts";
import type { Submission } from "../../debate/rules/submission.ts";
import type { Draft } from "../../debate/state/draft.ts";
import type { Role, Status, Transition } from "../../debate/state/issue.ts";
import type { Session } from "../../debate/state/session.ts";
import { type PrecedentView, precedentView } from "../../debate/views/finding_view.ts";
import { type ConvergenceView, convergenceView } from "../../debate/views/views.ts";
import { settle } from "../evidence/after_findings.ts";
import { checkSubmission } from "../evidence/check_citations.ts";
import type { Review } from "../review.ts";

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
  status: Status;
  severity?: Transition["severity"];
}

export async function takeTurn(review: Review, submission: Submission): Promise<RoundReply> {
  const { session, draft } = review;
  // Refuses a call out of turn before any file is read for it.
  roundFor(session, submission.role);
  const checked = await checkSubmission(review, submission);
  const { accepted, resolved, rejectedItems, compliance } = playRound(draft, review.withoutSecrets(checked));
  await settle(review);
  const moved = movedIn(draft);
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
    mediatorInterventions: interventions(session),
    example: isProseOnly(submission) ? exampleOf(session) : undefined,
    hint: hintFor(session, submission.role, rejectedItems.length > 0),
    ...review.onward,
  };
}

function acceptedView(session: Session, item: Accepted): AcceptedView {
  const { precedent, acceptedRisk } = session.issues.get(item.id)!;
  return { ...item, earlierRuling: precedent && precedentView(precedent), acceptedRisk };
}

function movedIn({ events }: Draft): Moved[] {
  const moved: Moved[] = [];
  for (const event of events) {
    if (event.type !== "issueChanged" || !event.step || event.step.by === "server") continue;
    moved.push({ id: event.id, status: event.step.to, severity: event.step.severity });
  }
  return moved;
}

function isProseOnly({ verdicts, responses, cleanAreas, edgeCases }: Submission): boolean {
  return [verdicts, responses, cleanAreas, edgeCases].every((items) => !items?.length);
}

function hintFor(session: Session, role: Role, hasRejections: boolean): string | undefined {
  if (hasRejections) {
    return `The rest is recorded. To mend a rejected item, send it alone as ${role}, before the other role.`;
  }
  if (role === "critic" || turnOf(session) !== "critic") return undefined;
  return "The Critic works from its own brief, in a fresh context if you have one: elenchus_get_role_prompt gives it.";
}
