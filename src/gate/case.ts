import type { GitBase } from "../debate/state/session.ts";
import type { Policy } from "../debate/views/gate_view.ts";
import type { ReviewEntry } from "../ledger/entries.ts";
import type { Ledger } from "../review/ledger/open_ledger.ts";
import type { Project } from "../review/open_project.ts";

/** What the gate is asked to rule on. */
export interface GateCase {
  /** The content that is judged. */
  project: Project;
  ledger: Ledger;
  /** That of `--base`, or else that of the named review. */
  base?: GitBase;
  /** The review that is gated. Without one there is a base, and the content chooses. */
  named?: ReviewEntry;
  /** Only the named review's own target is judged, and by that review alone. */
  isOwnTarget?: boolean;
  /** What the named review's settings excluded. An exclusion that came later does not hide a file that came with it. */
  excludedThen?: readonly string[];
  flags: Partial<Policy> & { criteria?: readonly string[] };
  /** How many reviews' findings in the rest of the code are listed. */
  listed?: number;
}
