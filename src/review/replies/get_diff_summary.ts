import { plural } from "../../base/text.ts";
import type { Change } from "../../git/repository.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Call } from "../call.ts";
import { changesSinceBaseline } from "../inspect/baseline_changes.ts";
import { baseFor, staleBaseNotice } from "../scope/find_base.ts";
import { withRepository } from "../scope/repository.ts";
import { readBaseline } from "../saved_baseline.ts";
import { type BaselineView, baselineView } from "./save_baseline.ts";

export interface DiffSummaryReply {
  hasDiff: boolean;
  canUseDifferential: boolean;
  summary: string;
  mergeBase?: string;
  warning?: string;
  baseline?: BaselineView;
  totalChanged?: number;
  changedFiles: Change[];
  next?: string;
}

const NO_BASELINE: DiffSummaryReply = {
  hasDiff: true,
  canUseDifferential: false,
  summary: "No baseline is saved, so all of the code counts as unreviewed.",
  changedFiles: [],
  next: "Call elenchus_get_diff_summary with a git ref as baseRef, or elenchus_start_session for a full review.",
};

export async function diffSummaryReply(call: Call, workspace: Workspace, baseRef?: string): Promise<DiffSummaryReply> {
  const { services, work } = call;
  const base = await baseFor({ services: call.services, workspace, work: call.work }, baseRef);
  if (base?.kind === "git") {
    const changes = await withRepository(workspace, (git) => git.changesSince(base.commit, work));
    return summaryOf(changes, `the merge base with ${base.ref}`, {
      mergeBase: base.commit,
      warning: staleBaseNotice(base),
    });
  }
  const baseline = readBaseline(services.store, workspace.root);
  if (!baseline) return NO_BASELINE;
  const changes = await changesSinceBaseline(work, workspace, baseline);
  return summaryOf(changes, "the baseline", { baseline: baselineView(baseline) });
}

function summaryOf(
  changedFiles: Change[],
  since: string,
  base: Pick<DiffSummaryReply, "mergeBase" | "warning" | "baseline">,
): DiffSummaryReply {
  return {
    hasDiff: changedFiles.length > 0,
    canUseDifferential: true,
    summary: `${plural(changedFiles.length, "file")} changed since ${since}.`,
    ...base,
    totalChanged: changedFiles.length,
    changedFiles,
  };
}
