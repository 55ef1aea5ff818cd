import type { Skipped } from "../../base/skip.ts";
import type { Place, PlannedFile, Tier } from "../../plan/plan.ts";
import type { Citation } from "./citation.ts";
import type { Issue, Role, Transition } from "./issue.ts";
import type { Answer, Question } from "./question.ts";
import type { CleanArea, EdgeCase, Evaluation, Rejection, Tally } from "./debate.ts";
import type { Cost, DynamicRoles, Ending, RoleConfig, Terms } from "./session.ts";

/**
 * A decision, as the log keeps it. Folding applies decisions and never makes them again, so a later change of the
 * rules cannot rewrite history. Stored sessions depend on these shapes: add to them, and change none.
 */
export type SessionEvent =
  | { type: "started"; terms: Terms }
  /** Only in format 1, whose `started` came before some of the terms were known. */
  | { type: "termsSettled"; terms: Partial<Terms> }
  | { type: "planned"; files: PlannedFile[]; dropped?: string[]; skipped?: Skipped[] }
  | { type: "tierSet"; tier: Tier; reason?: string; scope?: string[] }
  | { type: "served"; places: Place[]; outlines?: string[]; bytes: number; reader?: number }
  | { type: "edited"; path: string; before?: string; after: string; at?: string }
  | { type: "secretsSeen"; path: string }
  | { type: "spoke"; round: number; role: Role; output: string; independent?: boolean; reader?: number }
  | { type: "readersUnited" }
  | { type: "asked"; questions: Question[]; description?: string }
  | { type: "answered"; answer: Answer }
  /** The code that an answer cites has moved to `citation`, or with none has changed, and the answer lapses. */
  | { type: "answerFollowed"; questionId: string; reader?: number; citation?: Citation }
  | { type: "tallied"; tally: Tally }
  | { type: "raised"; issue: Issue }
  | { type: "issueChanged"; id: string; set: Partial<Issue>; step?: Transition }
  | { type: "cleared"; area: CleanArea }
  | { type: "edgeCaseWalked"; edgeCase: EdgeCase }
  /** `isLost` makes it a blocker, under the rejection's id. Format 1 had `askAgain` in its place. */
  | { type: "rejected"; rejection: Rejection; isLost?: boolean; askAgain?: boolean }
  | { type: "lostSettled"; id: string; resentAs?: string; withdrawnBecause?: string }
  | { type: "turnHanded" }
  | { type: "evaluated"; evaluation: Evaluation }
  | { type: "sampleClosed"; path: string; issuesFound: number }
  | { type: "rolesConfigured"; config: RoleConfig }
  | { type: "rolesFitted"; roles: DynamicRoles }
  | { type: "undoneFollowed"; gone: string[] }
  | { type: "checkpointed" }
  | { type: "rolledBack"; toRound: number }
  | { type: "ended"; ending: Ending };

/** One line of the log: what one call decided. */
export interface Entry {
  at: string;
  tool: string;
  events: SessionEvent[];
  /** Lets an identical retry of the call get the same reply. */
  retry?: { key: string; reply: unknown };
  /** Of this call, and of those since the line before that recorded nothing. */
  cost?: Cost;
}
