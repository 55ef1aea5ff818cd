import { listSome } from "../../base/text.ts";
import { filesWith, isToRead, WORKSPACE_GONE } from "../../plan/plan.ts";
import { awaitingOutline, hasUnserved } from "../../plan/tiers.ts";
import { counts, isOpen, type Issue, type Role } from "../state/issue.ts";
import { hasUnread, isBlind, readersDue, readersOf } from "../state/readers.ts";
import type { EvaluationType } from "../state/debate.ts";
import { issuesOf, latestEvaluation, mayBeMended, type Session } from "../state/session.ts";
import type { RoundExample } from "./blocker_table.ts";
import { hasCodeToDebate, readersMissing } from "./blocker_checks.ts";
import { awaits, blockingRows, isConverged } from "./blockers.ts";
import { type Duties, dutiesOf } from "./duties.ts";
import { hasRoundsLeft, isStopped, maySpeak, nextRole } from "./turns.ts";
import { allowedVerdict } from "./verdict.ts";

/** `next` as a code, for programs. A role stands for its round. */
export type NextStep = "roles" | "read" | "tier" | Role | "evaluate" | "end" | "reverify" | "done";

/** The call that moves a session on. Following it always leads to the end. */
export interface Next {
  nextStep: NextStep;
  /** One sentence that names the call. */
  next: string;
}

/** Who speaks next, or `complete` once nobody need or can. */
export type Turn = Role | "complete";

export function nextOf(session: Session): Next {
  if (session.ended) return done(session);
  if (session.plan.skipped.some(({ path }) => path === WORKSPACE_GONE.path)) {
    return end(session, "The workspace can no longer be read");
  }
  const resender = session.lost.find(({ role }) => maySpeak(session, role))?.role;
  if (resender && session.rounds.length > 0) return askForRound(session, resender);
  if (isStopped(session)) return end(session, `All ${session.settings.maxRounds} rounds are used`);
  return fitRoles(session) ?? read(session) ?? leaveScreen(session) ?? hearReaders(session) ?? speak(session) ??
    evaluate(session) ??
    end(session, "The debate is complete");
}

/** The role that `next` is addressed to. Reading, and all else that leads up to a round, is the Verifier's work. */
export function turnOf(session: Session): Turn {
  const { nextStep } = nextOf(session);
  if (nextStep === "critic") return "critic";
  if (nextStep === "end" || nextStep === "done") return "complete";
  return nextStep === "evaluate" && isConverged(session) ? "complete" : "verifier";
}

/** The fields that would clear what prose cannot. */
export function exampleOf(session: Session): RoundExample | undefined {
  const example: RoundExample = {};
  for (const row of blockingRows(session)) Object.assign(example, row.example?.(session));
  return Object.keys(example).length > 0 ? example : undefined;
}

function done(session: Session): Next {
  if (session.whole) {
    const next = "The review ended before every reader had spoken, so what they found is sealed. Call " +
      "elenchus_start_session again to have it judged, or tell the user that the gate is closed.";
    return { nextStep: "done", next };
  }
  const fixing = issuesOf(session).some(counts)
    ? "; if you are to fix its findings, record each with elenchus_apply_fix"
    : "";
  return { nextStep: "done", next: `The review has ended: give the user its verdict and report${fixing}.` };
}

function end(session: Session, why: string): Next {
  const { verdict, reasons: [reason] } = allowedVerdict(session);
  const because = reason ? ` (${reason.replace(/\.$/, "")})` : "";
  const edited = issuesOf(session).filter((issue) => mayBeMended(session, issue));
  const unless = edited.length > 0 && verdict !== "PASS"
    ? `; but if your edits fixed ${listSome(edited.map(({ id }) => id), 5)}, first record that with elenchus_apply_fix`
    : "";
  const next = `${why}: call elenchus_end_session with verdict ${verdict}, the best allowed${because}${unless}.`;
  return { nextStep: "end", next };
}

function fitRoles({ settings, roles, rounds }: Session): Next | undefined {
  if (!settings.dynamicRoles || roles || rounds.length > 0) return undefined;
  return { nextStep: "roles", next: "Call elenchus_generate_roles with step detect_domain." };
}

function read(session: Session): Next | undefined {
  const { plan, triage } = session;
  if (triage || !hasUnserved(plan)) return undefined;
  if (readersOf(session) === 1 || awaitingOutline(plan).length > 0) {
    return { nextStep: "read", next: "Call elenchus_get_context to read what is still pending." };
  }
  // The screen tier is left only once all of it is served, and no reader is handed over to before that.
  const candidates = plan.tier === "screen" ? readersDue(session) : [session.reader];
  const reader = candidates.find((each) => each && hasUnread(session, each));
  if (!reader) return undefined;
  return { nextStep: "read", next: `Call elenchus_get_context with reader ${reader} to read what is still pending.` };
}

/** A reader finishes what it owes, and then the next one is sent for. */
function hearReaders(session: Session): Next | undefined {
  const due = maySpeak(session, "verifier") ? readersMissing(session) : [];
  if (due.length === 0) return undefined;
  const { reader } = session;
  const owesItems = isBlind(session) && blockingRows(session).some((row) => row.clearedBy === "item" && row.ask);
  if (reader && (due.includes(reader) || owesItems)) return askForRound(session, "verifier");
  const [other] = due;
  if (hasCodeToDebate(session) && !hasUnread(session, other)) {
    return askForRound({ ...session, reader: other }, "verifier");
  }
  const next = "Hand over to a fresh context (a subagent) that has seen no finding, with only the sessionId and this " +
    `task: ${briefFirst("verifier", `Call elenchus_get_context with reader ${other}, and go on as that reader`)}`;
  return { nextStep: "read", next };
}

function leaveScreen({ plan }: Session): Next | undefined {
  if (plan.tier !== "screen") return undefined;
  return { nextStep: "tier", next: "Call elenchus_complete_tier to go on from the screen to the focused tier." };
}

function speak(session: Session): Next | undefined {
  const isDue = blockingRows(session).some(({ clearedBy }) => clearedBy !== "evaluation");
  return isDue ? askForRound(session, nextRole(session)) : undefined;
}

function askForRound(session: Session, role: Role): Next {
  const call = roundCall(session, role);
  // In a triage the Verifier has read nothing yet.
  const needsBrief = session.triage && session.rounds.at(-1)?.role !== role;
  if (role === "verifier") return { nextStep: role, next: needsBrief ? briefFirst(role, call) : `${call}.` };
  const hasBegun = session.rounds.at(-1)?.role === "critic" && !session.criticsTurn;
  if (hasBegun) return criticsOwnStep(session);
  const next = "Hand over to a fresh context (a subagent) if you can, with only the sessionId and this task: " +
    briefFirst(role, call);
  return { nextStep: role, next };
}

function criticsOwnStep(session: Session): Next {
  const next = `${
    roundCall(session, "critic")
  }; elenchus_get_role_prompt with role critic shows any claim you have not seen.`;
  return { nextStep: "critic", next };
}

/** `next` for a call that only looked code up. In the Critic's turn that is the Critic, which has nobody to hand over to. */
export function nextAfterLookUp(session: Session): Next {
  const next = nextOf(session);
  return next.nextStep === "critic" ? criticsOwnStep(session) : next;
}

/** Puts reading the brief before a call. That call stays the first tool named, which clients of 2.0.0 may go by. */
export function briefFirst(role: Role, call: string): string {
  const then = call.replace(/^Call/, "call").replace(/\.$/, "");
  return `First read your brief, and only then ${then}; elenchus_get_role_prompt with role ${role} gives the brief.`;
}

/** The call that a role owes, without a full stop. With `among`, it names only those issues. */
export function roundCall(session: Session, role: Role, among?: readonly Issue[]): string {
  const fields = fieldsAskedOf(session, role, dutiesOf(session, role, among));
  const reader = role === "verifier" && session.reader ? `(reader ${session.reader}) ` : "";
  let call = `Call elenchus_submit_round as ${role} ${reader}`;
  call += fields.length > 0 ? `with ${fields.join("; ")}` : idleRound(session, role);
  if (awaits(session, "item") && filesWith(session.plan, isToRead).length === 0) {
    call += " (no code is planned, so get some to cite from get_context with file)";
  }
  if (!hasRoundsLeft(session)) call += " (no further round can open, so after that, elenchus_end_session)";
  return call;
}

function fieldsAskedOf(session: Session, role: Role, duties: Duties): string[] {
  const hasNotSpoken = session.rounds.length === 0 ||
    (role === "verifier" && readersDue(session).includes(session.reader!));
  const fields = hasNotSpoken && !session.triage ? ["issuesRaised for any flaws you found"] : [];
  const givesItems = role === "verifier" || !hasRoundsLeft(session);
  for (const row of blockingRows(session)) {
    const field = row.clearedBy !== "item" || givesItems ? row.ask?.(session, duties) : undefined;
    if (field) fields.push(field);
  }
  return fields;
}

function idleRound({ rounds }: Session, role: Role): string {
  const task = role === "critic" ? "test the clean areas and edge cases" : "weigh the rulings so far";
  return `for round ${rounds.length + 1}: ${task}, and if that shows no new flaw, send only output`;
}

function evaluate(session: Session): Next | undefined {
  const call = evaluationDue(session);
  return call ? { nextStep: "evaluate", next: `Call ${call}.` } : undefined;
}

function evaluationDue(session: Session): string | undefined {
  const doubtful = firstUnevaluated(session, "falsePositive", ({ status }) => status === "CONFIRMED");
  if (doubtful) return `elenchus_get_role_prompt with role critic and issueId ${doubtful.id}`;
  const ungraded = firstUnevaluated(session, "severity", isOpen);
  if (ungraded) return `elenchus_evaluate_severity with issueId ${ungraded.id}`;
  return gapsDue(session, "edgeCases", "elenchus_evaluate_edge_cases") ??
    gapsDue(session, "convergence", "elenchus_evaluate_convergence");
}

function firstUnevaluated(
  session: Session,
  type: EvaluationType,
  eligible: (issue: Issue) => boolean,
): Issue | undefined {
  if (!session.settings.evaluations.includes(type)) return undefined;
  const evaluated = new Set(session.evaluations.filter((known) => known.type === type).map(({ issueId }) => issueId));
  return issuesOf(session).find((issue) => eligible(issue) && !evaluated.has(issue.id));
}

function gapsDue(session: Session, type: EvaluationType, tool: string): string | undefined {
  const latest = latestEvaluation(session, type);
  if (!latest) return session.settings.evaluations.includes(type) ? tool : undefined;
  if (latest.missing.length === 0) return undefined;
  return `${tool}, once you have covered what it found missing through elenchus_submit_round`;
}
