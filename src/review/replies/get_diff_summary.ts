import { plural } from "../../base/text.ts";
import type { Change } from "../../git/repository.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Call } from "../call.ts";
import { changesSinceBaseline } from "../inspect/baseline_changes.ts";
import { baseFor, staleBaseNotice } from "../scope/find_base.ts";
import { withRepository } from "../scope/repository.ts";
import { type BaselineView, baselineView, readBaseline } from "../saved_baseline.ts";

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
  const base = await baseFor({ services, workspace, work }, baseRef);
  const summaryOf = (changedFiles: Change[], since: string, about: Partial<DiffSummaryReply>) => {
    const totalChanged = changedFiles.length;
    const summary = `${plural(totalChanged, "file")} changed since ${since}.`;
    return { hasDiff: totalChanged > 0, canUseDifferential: true, summary, ...about, totalChanged, changedFiles };
  };
  if (base?.kind === "git") {
    const changes = await withRepository(workspace, (git) => git.changesSince(base.commit, work));
    const about = { mergeBase: base.commit, warning: staleBaseNotice(base) };
    return summaryOf(changes, `the merge base with ${base.ref}`, about);
  }
  const baseline = readBaseline(services.store, workspace.root);
  if (!baseline) return NO_BASELINE;
  const changes = await changesSinceBaseline(work, workspace, baseline);
  return summaryOf(changes, "the baseline", { baseline: baselineView(baseline) });
}
