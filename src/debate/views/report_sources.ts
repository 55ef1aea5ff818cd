// What a report draws on besides its session's log.
import type { DiffRanges } from "../../plan/git_hunks.ts";
import type { Citation } from "../state/citation.ts";
import type { Impact, Issue } from "../state/issue.ts";
import type { Session } from "../state/session.ts";
import type { GateView } from "./gate_view.ts";

/** Without a part, a report shows less and claims less. */
export interface ReportSources {
  copyOf?: CopyOf;
  checkout?: Checkout;
  today?: Today;
  /** `records` holds the issue behind each of `view.findings`, in the same order. */
  gate?: { view: GateView; records: readonly { issue: Issue; session: Session }[] };
}

/** The masked lines of the version of a file that has this hash, if they can still be had. */
export type CopyOf = (hash: string | undefined) => readonly string[] | undefined;

export interface ShownFile {
  /** As a reviewer is shown them. */
  lines: readonly string[];
  /** The numbers of the lines that the file itself has otherwise: masked, spelled out or not decoded. */
  altered: ReadonlySet<number>;
}

/** A file in the diff of a pull request. */
export interface DiffFile extends DiffRanges {
  before?: ShownFile;
  after?: ShownFile;
}

/** The code as it is now. Both maps hold only files with a finding, by their path in the workspace. */
export interface Checkout {
  /** From the top of the repository to the workspace: "" or "a/b/". */
  folder: string;
  /** The commit that `diff` leads to. */
  commit?: string;
  onDisk: ReadonlyMap<string, ShownFile>;
  diff: ReadonlyMap<string, DiffFile>;
}

/** The code as it is when a report is written, so that its line numbers are those in the reader's editor. */
export interface Today {
  /** Where the cited code is in its file. Undefined if it has been rewritten or removed. */
  follow(citation: Citation): Citation | undefined;
  /** Masked. */
  linesOf(path: string): readonly string[] | undefined;
  /** Of the open findings whose code is still there. */
  impacts: ReadonlyMap<Issue, Impact>;
}
