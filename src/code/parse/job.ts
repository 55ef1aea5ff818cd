import type { Definition, Lead } from "../../base/outline.ts";
import type { Mention } from "../../languages/shared/language.ts";
import type { Token } from "../shape/token.ts";

/** What one parse can tell about a file. */
export interface Analysis {
  /** Whatever the language's `extract` returns. */
  facts: unknown;
  outline: Definition[];
  leads: Lead[];
  shape: string;
  tokens: Token[];
  mentions: Mention[];
  syntaxErrors: number;
}

export type Aspect = keyof Analysis;

/** A message to a parser thread. */
export interface Job {
  language: string;
  text: string;
  aspects: readonly Aspect[];
  /** For "mentions". */
  names?: readonly string[];
}

/** Its answer. `spent` asks for the thread to be replaced: wasm never gives memory back, and cannot outlive a trap. */
export type Outcome = ({ analysis: Partial<Analysis> } | { failure: string; timedOut?: boolean }) & { spent?: boolean };
