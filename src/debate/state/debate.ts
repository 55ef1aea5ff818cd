// What the roles have said in a session.
import type { Citation } from "./citation.ts";
import type { Category, Issue, Role, Severity } from "./issue.ts";
import type { Answer } from "./question.ts";

export const EVALUATION_TYPES = ["convergence", "severity", "edgeCases", "falsePositive"] as const;

export type EvaluationType = typeof EVALUATION_TYPES[number];

/** The facts behind a compliance score. */
export interface Tally {
  citationsOffered: number;
  citationsHeld: number;
  /** Rulings and answers given. */
  dutiesDone: number;
  /** Ids still waiting for this role when it last spoke. */
  dutiesLeft: string[];
}

export interface Round {
  number: number;
  role: Role;
  at: string;
  output: string;
  issuesRaised: string[];
  issuesResolved: string[];
  /** As the client reported it. */
  independent?: boolean;
  tally: Tally;
}

export interface CleanArea {
  category: Category;
  reason: string;
  citation: Citation;
  round: number;
  reader?: number;
}

export interface EdgeCase {
  scenario: string;
  handled: boolean;
  citation: Citation;
  round: number;
  reader?: number;
}

export interface Evaluation {
  type: EvaluationType;
  issueId?: string;
  /** What the model found lacking. Anything here is a blocker. */
  missing: string[];
  reason: string;
  /** It challenged a finding, or lowered its severity. */
  softened?: boolean;
  /** How many issues there were, so that a waiver lapses with the next one. */
  issueCount: number;
}

/** An item of a call that the server did not accept. */
export interface Rejection {
  /** Where it stood in the call, like `issuesRaised[1]`. */
  item: string;
  id?: string;
  /** Of a finding. */
  severity?: Severity;
  summary?: string;
  location?: string;
  reason: string;
  reader?: number;
}

/** A grave finding that was rejected, and has been neither resent nor withdrawn. */
export interface LostFinding extends Rejection {
  id: string;
  role: Role;
  /** From a log of format 1, which asked for it only until its role spoke again. */
  lapses?: boolean;
}

/** The part of a session that a rollback restores. */
export interface Debate {
  rounds: Round[];
  issues: Map<string, Issue>;
  cleanAreas: CleanArea[];
  edgeCases: EdgeCase[];
  evaluations: Evaluation[];
  /** Each reader's latest to each question, oldest first. */
  answers: Answer[];
  /** Of several readers, those that have spoken since they were last served new code. */
  heard: number[];
  /** A fix has handed the turn to the Critic. */
  criticsTurn: boolean;
  /** When a role last spoke. */
  spokeAt?: string;
}
