import type { Citation } from "../state/citation.ts";
import type { Impact, Issue } from "../state/issue.ts";

/** The code as it is when a report is written, so that its line numbers are those in the reader's editor. */
export interface Today {
  /** Where the cited code is in its file. Undefined if it has been rewritten or removed. */
  follow(citation: Citation): Citation | undefined;
  /** Masked. */
  linesOf(path: string): readonly string[] | undefined;
  /** Of the open findings whose code is still there. */
  impacts: ReadonlyMap<Issue, Impact>;
}
