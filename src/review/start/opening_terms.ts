// What a new review is about and under which terms, before any code is planned.
import { Refusal } from "../../base/refusal.ts";
import type { StartOptions } from "../../debate/state/options.ts";
import type { Base, Settings, Terms } from "../../debate/state/session.ts";
import { atLeast, ifOn, settingsOf } from "../../debate/state/settings.ts";
import { type Ledger, openLedger } from "../ledger/open_ledger.ts";
import type { Project } from "../open_project.ts";
import { whyBaselineLapsed } from "../reuse/baseline.ts";
import { demandsOf } from "../reuse/past.ts";
import { fullReviewDue } from "../reuse/periodic.ts";
import { baseFor } from "../scope/find_base.ts";
import { policyOf, strictest } from "../scope/policy.ts";
import { type FolderTerms, folderTermsOf, projectTermsOf, rulesIn } from "../scope/project_terms.ts";
import { type Baseline, readBaseline } from "../saved_baseline.ts";
import { type FilesInScope, filesInScope } from "../scope/scope.ts";

export interface StartRequest extends StartOptions {
  target: string;
  /** Empty if they were omitted. */
  requirements: string;
  workingDir: string;
}

export interface Opening {
  terms: Omit<Terms, "head">;
  scope: FilesInScope;
  ledger: Ledger;
  folders: FolderTerms;
  /** The one that was asked for. Its findings count even if its reading does not. */
  baseline?: Baseline;
}

export async function openingOf(
  project: Project,
  target: string,
  request: StartRequest,
): Promise<Opening> {
  const { services: { store }, workspace } = project;
  const differential = ifOn(request.differentialConfig);
  const asked = differential && await baseFor(project, differential.baseRef);
  if (differential?.fallbackToFullIfNoBaseline === false && !asked) throw noBaseline();
  const { scope, folders, ...ofProject } = await underProjectTerms(project, target, asked, settingsOf(request));
  const { settings } = ofProject;

  const ledger = await openLedger(project, { base: asked });
  const baseline = asked?.kind === "baseline" ? readBaseline(store, workspace.root) : undefined;
  const leansOnEarlier = baseline || ((settings.cache || differential?.resume) && asked?.kind !== "git");
  let due = leansOnEarlier ? fullReviewDue(store, { workspace: workspace.root, target, settings }) : undefined;
  let { requirements } = request;
  if (baseline && !due) {
    const demandOn = demandsOf(undefined, requirements || undefined, folders);
    due = await whyBaselineLapsed(baseline, scope.subjects.map(({ path }) => path), ledger, demandOn);
    requirements ||= (await ledger.entryOf(baseline.sessionId))?.requirements ?? "";
  }
  const base = due ? undefined : asked;
  const terms = {
    requirements,
    settings: { ...settings, differential: base && settings.differential },
    project: ofProject.project,
    base,
    fullReviewDue: due,
  };
  return { terms, scope, ledger, folders, baseline };
}

/** The files in scope, and the settings as the project and the folders above those files have them. */
export async function underProjectTerms(
  project: Project,
  target: string,
  base: Base | undefined,
  chosen: Settings,
): Promise<Pick<Opening, "scope" | "folders"> & Pick<Terms, "settings" | "project">> {
  const { alwaysFullPatterns: always, trust: _, ...top } = await projectTermsOf(project, base);
  const alwaysFullPatterns = [...new Set([...chosen.alwaysFullPatterns, ...always])];
  const scope = await filesInScope(project, { target, base, exclude: top.exclude, alwaysFullPatterns });
  const folders = await folderTermsOf(project, base, scope.subjects.flatMap(({ path, from }) => [path, from ?? path]));
  const { minMode, readers } = strictest([{ readers: chosen.readers }, top, ...folders.policies.values()]);
  const { failOn } = policyOf([top], [...folders.policies.values()]);
  return {
    scope,
    folders,
    settings: atLeast(minMode, { ...chosen, alwaysFullPatterns, readers }),
    project: { ...top, failOn: folders.policies.size > 0 ? failOn : top.failOn, rules: rulesIn(folders) },
  };
}

function noBaseline(): Refusal {
  return new Refusal("NO_BASELINE", {
    problem: "This workspace has no saved baseline to compare with.",
    next:
      "Call elenchus_start_session with a git ref as baseRef, or review everything and call elenchus_save_baseline.",
  });
}
