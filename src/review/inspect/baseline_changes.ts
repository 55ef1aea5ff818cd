import { MAX_TARGET_FILES } from "../../base/limits.ts";
import { costsVerdict } from "../../base/skip.ts";
import { pacer, type Work } from "../../base/work.ts";
import type { Change } from "../../git/repository.ts";
import { skipReasonOf } from "../../workspace/source.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { isSource } from "../../workspace/read_content.ts";
import { projectTermsOf } from "../scope/project_terms.ts";
import { type Baseline, baselineEntry } from "../saved_baseline.ts";
import { reviewableFiles } from "../scope/scope.ts";

/** The files that differ from a baseline, within the targets that it was saved from. */
export async function changesSinceBaseline(
  work: Work,
  workspace: Workspace,
  baseline: Baseline,
): Promise<Change[]> {
  const { exclude } = await projectTermsOf({ workspace });
  const paths = new Set(Object.keys(baseline.files));
  for (const target of baseline.targets) {
    const { files } = await reviewableFiles(workspace, target, { ...work, exclude, maxFiles: MAX_TARGET_FILES });
    for (const path of files) paths.add(path);
  }
  const pace = pacer(work);
  const changes: Change[] = [];
  for (const path of [...paths].sort()) {
    await pace();
    const read = workspace.read(path);
    const known = baselineEntry(baseline, path);
    if (!known) {
      const isCode = isSource(read) ? !skipReasonOf(path, read) : read && costsVerdict({ path, reason: read.skipped });
      if (isCode) changes.push({ path, status: "added" });
    } else if (!read) changes.push({ path, status: "deleted" });
    else if (!isSource(read) || read.hash !== known.hash) changes.push({ path, status: "modified" });
  }
  return changes;
}
