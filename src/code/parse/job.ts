import type { Definition, Lead } from "../../base/outline.ts";
import type { Mention } from "../../languages/shared/language.ts";
import type { Token } from "../shape/token.ts";
import type { Symbols } from "../syntax/declaration.ts";
import type { FileEdits, Replacement } from "../syntax/edits.ts";

/** What one parse can tell about a file. */
export interface Analysis {
  /** Whatever the language's `extract` returns. */
  facts: unknown;
  outline: Definition[];
  leads: Lead[];
  shape: string;
  tokens: Token[];
  symbols: Symbols;
  /** For each of the job's names. */
  mentions: [name: string, mentions: Mention[]][];
  edits: FileEdits;
  syntaxErrors: number;
}

export type Aspect = keyof Analysis;

export interface TextChange {
  before: string;
  replacements: Replacement[];
}

/** A message to a parser thread. */
export interface Job {
  language: string;
  text: string;
  aspects: readonly Aspect[];
  /** For "mentions". */
  names?: readonly string[];
  /** For "edits": the earlier text, and what was replaced in it. */
  change?: TextChange;
}

/** Its answer. `spent` asks for the thread to be replaced: wasm never gives memory back, and cannot outlive a trap. */
export type Outcome = ({ analysis: Partial<Analysis> } | { failure: string; timedOut?: boolean }) & { spent?: boolean };
