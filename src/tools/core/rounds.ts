import * as z from "zod";
import { blockers, dutiesOf, missingCategories } from "../../debate/progress/blockers.ts";
import { rollBack } from "../../debate/rules/checkpoints.ts";
import type { Draft } from "../../debate/state/draft.ts";
import { interventions } from "../../debate/progress/interventions.ts";
import { CATEGORIES, type Role, ROLES, RULINGS, SEVERITIES } from "../../debate/state/issue.ts";
import { playRound } from "../../debate/rules/round.ts";
import type { Session } from "../../debate/state/session.ts";
import { citingItems, type Submission } from "../../debate/rules/submission.ts";
import { nextRole, roundFor, statusOf } from "../../debate/progress/turns.ts";
import { convergenceView, precedentView } from "../../debate/views/views.ts";
import { sessionCommand } from "../frame/session_tool.ts";
import { count, flag, text } from "../frame/tool.ts";
import { checkCitations } from "../../review/evidence/check_citations.ts";
import { followIssues } from "../../review/units/follow_findings.ts";
import { settle } from "../../review/evidence/after_findings.ts";

const prose = z.string().optional();
const category = z.enum(CATEGORIES);
const severity = z.enum(SEVERITIES);
const cited = { location: text, evidence: text };
const mayCite = { location: prose, evidence: prose };
const list = <Item extends z.ZodType>(item: Item, description: string) =>
  z.array(item).optional().describe(description);

export const submitRound = sessionCommand({
  name: "elenchus_submit_round",
  description: "Speak as Verifier or Critic. Only the fields count, not the prose. Every location is path:line, and " +
    "every evidence is the code there, verbatim: the server checks it. Bad items come back in rejectedItems; the rest are kept.",
  input: {
    role: z.enum(ROLES),
    output: z.string().default("").describe("A short account of the round"),
    issuesRaised: list(
      z.object({
        id: prose,
        category,
        severity,
        summary: text,
        ...cited,
        description: prose,
        why: prose,
        repro: prose,
      }),
      "New findings. Leave id out to be given one",
    ),
    verdicts: list(
      z.object({
        issueId: text,
        verdict: z.enum(RULINGS).optional(),
        reason: prose,
        ...mayCite,
        severity: severity.optional(),
        preExisting: flag,
        duplicateOf: prose,
        splitInto: z.array(
          z.object({
            id: prose,
            category: category.optional(),
            severity: severity.optional(),
            summary: text,
            description: prose,
            ...mayCite,
          }),
        ).optional(),
      }),
      "Rulings on the other role's findings. INVALID, or a lower severity, needs location and evidence",
    ),
    responses: list(
      z.object({ issueId: text, action: z.enum(["CONCEDE", "REBUT"]), reason: prose, ...mayCite }),
      "Answers to INVALID rulings on your findings",
    ),
    issuesResolved: list(text, "Critic only: ids whose pending fix works"),
    cleanAreas: list(z.object({ category, reason: text, ...cited }), "One for each category with no finding"),
    edgeCases: list(z.object({ scenario: text, handled: z.boolean(), ...cited }), "At least one in a review"),
    independent: flag.describe("True if you have not seen the other role's reasoning"),
  },
  itemwise: ["issuesRaised", "verdicts", "responses", "issuesResolved", "cleanAreas", "edgeCases"],
  async run(review, input) {
    const { session, draft } = review;
    // Refuses a call out of turn before any file is read for it.
    roundFor(session, input.role);
    await checkCitations(review, citingItems(input));
    const { accepted, resolved, rejectedItems, compliance } = playRound(draft, review.withoutSecrets(input));
    await settle(review);
    const json = {
      roundNumber: session.rounds.length,
      role: input.role,
      issuesRaised: accepted.length,
      issuesResolved: resolved.length,
      accepted: accepted.map((item) => {
        const { precedent, acceptedRisk } = session.issues.get(item.id)!;
        return { ...item, earlierRuling: precedent && precedentView(precedent), acceptedRisk };
      }),
      moved: movedIn(draft),
      rejectedItems,
      convergence: convergenceView(session),
      nextRole: turnView(session),
      roleCompliance: compliance,
      mediatorInterventions: interventions(session),
      example: isProseOnly(input) ? exampleFor(session) : undefined,
      hint: hintFor(session, input.role, rejectedItems.length > 0),
      next: review.next,
    };
    return { json };
  },
});

/** What this call's rulings and answers did. */
function movedIn({ events }: Draft): object[] | undefined {
  const steps = events.flatMap((event) =>
    event.type === "issueChanged" && event.step && event.step.by !== "server"
      ? [{ id: event.id, status: event.step.to, severity: event.step.severity }]
      : []
  );
  return steps.length > 0 ? steps : undefined;
}

function hintFor(session: Session, role: Role, hasRejections: boolean): string | undefined {
  if (hasRejections) {
    return `The rest is recorded. To mend a rejected item, send it alone as ${role}, before the other role.`;
  }
  if (role === "critic" || turnView(session) !== "critic") return undefined;
  return "The Critic works from its own brief, in a fresh context if you have one: elenchus_get_role_prompt gives it.";
}

export function turnView(session: Session): string {
  return ["converged", "stopped", "ended"].includes(statusOf(session)) ? "complete" : nextRole(session);
}

function isProseOnly({ verdicts, responses, cleanAreas, edgeCases }: Submission): boolean {
  return [verdicts, responses, cleanAreas, edgeCases].every((items) => !items?.length);
}

/** The fields that would clear what prose cannot. */
function exampleFor(session: Session): object | undefined {
  const codes = blockers(session).map(({ code }) => code);
  const duties = [dutiesOf(session, "critic"), dutiesOf(session, "verifier")];
  const [unruled] = duties.flatMap(({ rule }) => rule);
  const [challenged] = duties.flatMap(({ answer }) => answer);
  const citation = { location: "path:line", evidence: "the code there, verbatim" };
  const example = {
    verdicts: unruled && [{ issueId: unruled.id, verdict: "VALID, INVALID or PARTIAL", reason: "why", ...citation }],
    responses: challenged && [{ issueId: challenged.id, action: "CONCEDE or REBUT", reason: "why" }],
    cleanAreas: codes.includes("CATEGORY_MISSING")
      ? [{ category: missingCategories(session)[0], reason: "what you checked", ...citation }]
      : undefined,
    edgeCases: codes.includes("NO_EDGE_CASES")
      ? [{ scenario: "an empty list", handled: true, ...citation }]
      : undefined,
  };
  return Object.values(example).some(Boolean) ? example : undefined;
}

export const checkpoint = sessionCommand({
  name: "elenchus_checkpoint",
  description: "Save the debate as it stands, for elenchus_rollback.",
  input: {},
  run(review) {
    review.draft.record({ type: "checkpointed" });
    return { json: { success: true, roundNumber: review.session.rounds.length, next: review.next } };
  },
});

export const rollback = sessionCommand({
  name: "elenchus_rollback",
  description: "Return the debate to a checkpoint. Undone rounds stay in the audit trail; files are not touched.",
  input: { toRound: count },
  async run(review, { toRound }) {
    rollBack(review.draft, toRound);
    if (review.hasWorkspace) followIssues(review);
    await settle(review);
    return { json: { success: true, restoredToRound: toRound, nextRole: turnView(review.session), next: review.next } };
  },
});
