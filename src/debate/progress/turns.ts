import { Refusal } from "../../base/refusal.ts";
import { awaits, isConverged } from "./blockers.ts";
import { idsOwed, isSmallPush } from "./duties.ts";
import { otherRole, type Role } from "../state/issue.ts";
import { isSealed } from "../state/readers.ts";
import type { Session } from "../state/session.ts";

export type SessionStatus = "initialized" | "verifying" | "converged" | "stopped" | "ended";

export function refuseIfEnded(session: Session): void {
  if (!session.ended) return;
  throw new Refusal("SESSION_ENDED", {
    problem: `This session ended with the verdict ${session.ended.verdict}, and its debate is closed.`,
    next: "Call elenchus_start_reverification with it as previousSessionId to carry its open issues into a new one.",
  });
}

export function hasRoundsLeft({ rounds, settings }: Session): boolean {
  return rounds.length < settings.maxRounds;
}

/** Whether a call by `role` opens a round, as against adding to the current one. */
function opensRound(session: Session, role: Role): boolean {
  const { mode, minRounds, stableRounds } = session.settings;
  if (isSealed(session)) return role === "critic" || session.rounds.length === 0;
  if (session.rounds.at(-1)?.role !== role || !session.roleConfig.requireAlternation) return true;
  // With no Critic to alternate with, extra rounds can only be further calls.
  const lonePasses = mode === "single-pass" && (minRounds > 1 || stableRounds > 0);
  return (lonePasses || (role === "critic" && session.criticsTurn)) && hasRoundsLeft(session);
}

export function maySpeak(session: Session, role: Role): boolean {
  return hasRoundsLeft(session) || !opensRound(session, role);
}

function firstRole(session: Session): Role {
  // Whoever read a small push and recorded it as a fix has had their say.
  if (session.criticsTurn && isSmallPush(session)) return "critic";
  return session.triage && idsOwed(session, "critic").length > 0 ? "critic" : "verifier";
}

/** The number of the round that a call by `role` belongs to. */
export function roundFor(session: Session, role: Role): number {
  if (role === "critic" && session.settings.mode === "single-pass") {
    throw new Refusal("NO_CRITIC", {
      problem: "A single-pass review has no Critic: its findings are reported as unchallenged.",
      next: "Call elenchus_start_reverification on this session to put its findings and fixes before a Critic.",
    });
  }
  if (role === "verifier" && session.rounds.length === 0 && session.triage && firstRole(session) === "critic") {
    throw new Refusal("CRITIC_FIRST", {
      problem: "In a triage the tool has made the claims, so the Critic speaks first.",
      next: "Call elenchus_get_role_prompt with role critic, and do what it says.",
    });
  }
  if (role === "critic" && session.rounds.length === 0 && !session.triage && firstRole(session) !== "critic") {
    throw new Refusal("VERIFIER_FIRST", {
      problem: "The Verifier speaks first.",
      next: "Call elenchus_submit_round as verifier.",
    });
  }
  if (!maySpeak(session, role)) {
    throw new Refusal("MAX_ROUNDS", {
      problem: `The debate has used all ${session.settings.maxRounds} of its rounds.`,
      next: "Call elenchus_end_session; a re-verification can take up what is still open.",
    });
  }
  return session.rounds.length + Number(opensRound(session, role));
}

/** Whether a call by `role` would open a round that the session is waiting for. */
export function isNextRound(session: Session, role: Role): boolean {
  if (session.ended || !hasRoundsLeft(session)) return false;
  return opensRound(session, role) && nextRole(session) === role && awaits(session, "new-round");
}

/** Who should speak next. A role finishes what it owes before the other takes over. */
export function nextRole(session: Session): Role {
  const last = session.rounds.at(-1)?.role;
  if (!last) return firstRole(session);
  if (session.settings.mode === "single-pass") return "verifier";
  if (session.criticsTurn) return "critic";
  if (idsOwed(session, last).length > 0) return last;
  if (idsOwed(session, otherRole(last)).length > 0 || awaits(session, "new-round")) return otherRole(last);
  return hasRoundsLeft(session) ? "verifier" : last;
}

/** The rounds are used up, and what is left cannot be done within the last one. */
export function isStopped(session: Session): boolean {
  if (hasRoundsLeft(session) || session.ended || isSealed(session)) return false;
  const cannotDeliver = (role: Role) => idsOwed(session, role).length > 0 && !maySpeak(session, role);
  if (awaits(session, "new-round") || cannotDeliver("verifier") || cannotDeliver("critic")) return true;
  return awaits(session, "item") && !maySpeak(session, nextRole(session));
}

export function statusOf(session: Session): SessionStatus {
  if (session.ended) return "ended";
  if (isStopped(session)) return "stopped";
  if (isConverged(session)) return "converged";
  return session.rounds.length === 0 ? "initialized" : "verifying";
}
