import type { Lead } from "../../base/outline.ts";
import { costsVerdict, type Skipped } from "../../base/skip.ts";
import { pacer, type Work } from "../../base/work.ts";
import { LEAD_KINDS } from "../../languages/shared/leads/catalogue.ts";
import { riskOf } from "../../plan/risk.ts";
import { skipReasonOf } from "../../workspace/source.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { openIndex } from "../open_project.ts";
import { projectTermsOf } from "../scope/project_terms.ts";
import type { Services } from "../services.ts";
import { reviewableFiles } from "../scope/scope.ts";

export { LEAD_KINDS };

export interface ScreenedFile {
  path: string;
  risk: number;
  lines: number;
  /** How many of the screened files import it. */
  dependents: number;
  leads: Lead[];
}

export interface Screening {
  /** Riskiest first. */
  files: ScreenedFile[];
  /** Source that could not be screened, which is not the same as having no leads. */
  unscreened: { path: string; reason: string }[];
}

/** Finds the leads in a file or folder of the workspace, passing over what a review would pass over. */
export async function screenTarget(
  services: Services,
  workspace: Workspace,
  target: string,
  work: Work,
): Promise<Screening> {
  const { exclude } = await projectTermsOf({ workspace });
  const walked = await reviewableFiles(workspace, target, { ...work, exclude });
  const skipped: Skipped[] = [...walked.skipped];
  const lineCounts = new Map<string, number>();
  const pace = pacer(work);
  for (const path of walked.files) {
    await pace();
    const source = workspace.read(path);
    if (!source) continue;
    if ("skipped" in source) skipped.push({ path, reason: source.skipped });
    else if (!skipReasonOf(path, source)) lineCounts.set(path, source.text.replace(/\n$/, "").split("\n").length);
  }

  const index = openIndex(services, workspace);
  const leads = await index.leads([...lineCounts.keys()], work);
  const { unanalysed } = await index.graph([...leads.keys()], work);
  const importCounts = await index.importCounts([...leads.keys()], work);
  const files = [...leads].map(([path, leads]) => {
    const file = { path, lines: lineCounts.get(path)!, dependents: importCounts.get(path) ?? 0, leads };
    return { ...file, risk: riskOf(file) };
  });
  return {
    files: files.sort((a, b) => b.risk - a.risk),
    unscreened: [...skipped.filter(costsVerdict), ...unanalysed.filter(({ path }) => lineCounts.has(path))],
  };
}
