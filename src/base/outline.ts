import { holdsLine, type LineRange } from "./range.ts";

/** Something that a reviewer would call a definition. Its range includes decorators and `export`. */
export interface Definition extends LineRange {
  name: string;
  /** Such as "function", "method", "class", "type", "constant" or "test". */
  kind: string;
}

/** A place that deserves a look. It is a hint for the reviewer, never a finding. */
export interface Lead {
  line: number;
  rule: string;
  message: string;
  /** From 1 (low) to 3. */
  weight: number;
}

/** Whether it is code that runs when it is called. */
export function isFunction({ kind }: Definition): boolean {
  return /^(?:function|method|constructor|macro|test|task)$/.test(kind);
}

/** The functions of a change that no test reaches. */
export interface Untested {
  /** `doubt` says how a test might reach it all the same. Without one, nothing suggests that any does. */
  functions: { path: string; line: number; name: string; doubt?: string }[];
  /** How many functions changed. */
  changed: number;
  /** Of those, how many there was no room to trace. They are neither listed nor known to be reached. */
  untraced: number;
}

/** Some languages keep their tests beside the code. */
export function isInTest(definitions: readonly Definition[], line: number): boolean {
  return definitions.some((definition) => definition.kind === "test" && holdsLine(definition, line));
}
