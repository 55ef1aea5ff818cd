// A person lets a change merge unreviewed.
import { hashOf } from "../base/hash.ts";
import { withoutSecretsOf } from "../review/scope/recall_secrets.ts";
import { Refusal } from "../base/refusal.ts";
import { oneLine } from "../base/text.ts";
import type { DecisionNote } from "../debate/state/decision.ts";
import type { GateDecision } from "../debate/views/gate_view.ts";
import type { Snapshot } from "../git/repository.ts";
import { appendDecision, gateDecision } from "../review/ledger/decisions.ts";
import { fullRepositoryIdOf } from "../review/ledger/repository_id.ts";
import { projectTermsOf } from "../review/scope/project_terms.ts";
import { withContent } from "../review/scope/repository.ts";
import { dueFiles } from "./due_files.ts";
import type { ReviewedFolder } from "./reviewed_folder.ts";
import { waivedFiles } from "./waivers.ts";
import { comparisonOf, gateFolder } from "./run_gate.ts";

/** `left` is what closes the gate all the same. */
export async function waiveChange(
  folder: ReviewedFolder,
  request: { baseRef: string; content?: Snapshot },
  note: DecisionNote,
): Promise<{ decision: GateDecision; left: string[] }> {
  const { base, snapshot } = await comparisonOf(folder, request);
  const files = await withContent(folder, snapshot, async (project) => {
    const { exclude } = await projectTermsOf(project, base);
    return await waivedFiles(project, await dueFiles(project, { target: ".", base, exclude }));
  });
  if (Object.keys(files).length === 0) {
    throw new Refusal("NOTHING_TO_WAIVE", {
      problem: `Nothing differs from ${oneLine(base!.ref)}, so there is no review to waive.`,
      next: "Check the change out, or name it with --commit.",
    });
  }
  const anchor = (await fullRepositoryIdOf(folder, base!.commit))?.anchor;
  const reason = await withoutSecretsOf(folder, Object.keys(files), note.reason);
  const waiver = { ...note, reason, waiver: hashOf(JSON.stringify(files)).slice(0, 16), files, anchor };
  await appendDecision(folder, waiver);
  const { view } = await gateFolder(folder, { ...request, isDiskAlone: true, listed: 0 });
  return { decision: gateDecision(waiver), left: view.reasons.map(({ message }) => message) };
}
