// From what the gate is asked to the content, the base and the session that it rules on.
import { join } from "node:path";
import { attempt } from "../base/attempt.ts";
import { Refusal } from "../base/refusal.ts";
import { oneLine } from "../base/text.ts";
import type { Work } from "../base/work.ts";
import { SEVERITIES } from "../debate/state/issue.ts";
import { type GitBase, MODES } from "../debate/state/session.ts";
import type { GateView, Policy } from "../debate/views/gate_view.ts";
import type { Snapshot } from "../git/repository.ts";
import type { ReviewEntry } from "../ledger/entries.ts";
import { TIERS } from "../plan/plan.ts";
import { isBelowRepositoryTop } from "../review/inspect/changed_files.ts";
import { currentCatalog, KEPT } from "../review/ledger/catalog.ts";
import { hashesIn } from "../review/ledger/judged.ts";
import { openWorkspace, type Project } from "../review/open_project.ts";
import { gitBaseFor } from "../review/scope/find_base.ts";
import { headOf, withContent, withRepository } from "../review/scope/repository.ts";
import type { Services } from "../review/services.ts";
import { doubtsInGit } from "./in_git.ts";
import { withNestedFindings } from "./nested_folders.ts";
import { type GateCase, type GateResult, judge } from "./judge.ts";
import {
  climbFrom,
  differsFromDefault,
  folderAt,
  latestReview,
  type ReviewedFolder,
  reviewedFolder,
} from "./reviewed_folder.ts";
import { adviceOn } from "./rules/advice.ts";
import { withoutSealed } from "./sealed.ts";
import { noReviewYet, teamWarnings } from "./team_warnings.ts";

export { describeDecision } from "../debate/state/decision.ts";
export { subjectOf } from "../debate/views/gate_view.ts";
export { describeFinding } from "./rules/weigh_findings.ts";
export type { GateResult };

export const POLICY_CHOICES = { failOn: SEVERITIES, minMode: MODES, minTier: TIERS };

export interface GateRequest extends Partial<Policy> {
  cwd: string;
  sessionId?: string;
  baseRef?: string;
  /** A revision, or the index, to judge in place of the disk. */
  content?: Snapshot;
  /** What a review must have been asked. */
  criteria?: readonly string[];
  /** The caller is no reader, and may see what readers are still blind to. */
  unseal?: boolean;
}

interface FolderRequest extends Omit<GateRequest, "cwd" | "sessionId">, Pick<GateCase, "listed"> {
  /** HEAD and the index are not looked at. */
  isDiskAlone?: boolean;
  /** It is judged for the sake of a folder above or below it. */
  isNested?: boolean;
}

/** Findings in code that a change leaves alone are listed from so many reviews, since each costs a few files. */
const LISTED_REVIEWS = 10;

export async function runGate(services: Services, request: GateRequest, work: Work): Promise<GateResult> {
  const { sessionId, baseRef, cwd } = request;
  if (baseRef === "last-verified") {
    throw new Refusal("USAGE", {
      problem: `${baseRef} is not a git ref.`,
      next: "Write, for example, --base origin/main.",
    });
  }
  if (sessionId) {
    const { folder, review } = await namedReview(services, { ...request, sessionId }, work);
    return await gateFolder(folder, request, review);
  }
  if (baseRef) return await gateFolder(await reviewedFolder(services, cwd, work), request);
  const folder = await folderAt(services, cwd, work);
  if (await differsFromDefault(folder, request.content)) {
    return await gateFolder(await climbFrom(folder), { ...request, baseRef: "auto" });
  }
  const review = await latestReview(folder);
  if (!review) throw await noReviewYet(folder);
  return await gateFolder(folder, request, review);
}

/** With a base it is judged here, and otherwise in the folder that it reviewed, unless that has moved here. */
export async function namedReview(
  services: Services,
  { sessionId, baseRef, cwd }: Pick<GateRequest, "baseRef" | "cwd"> & { sessionId: string },
  work: Work,
): Promise<{ folder: ReviewedFolder; review: ReviewEntry }> {
  const catalog = await currentCatalog(services, work);
  const row = catalog.rows.find(({ id }) => id === sessionId);
  const here = row
    ? undefined
    : attempt(() => openWorkspace(services, cwd)) && await reviewedFolder(services, cwd, work);
  const shared = here && await here.ledger.entryOf(sessionId);
  if (shared) return { folder: here, review: shared };
  // It has no row if it is missing or cannot be read, and loading it says which.
  const { workspace } = row?.origin ?? (await services.sessions.load(sessionId)).session;
  const isHere = baseRef !== undefined || !attempt(() => openWorkspace(services, workspace));
  const folder = isHere
    ? await climbFrom(await folderAt(services, cwd, work, catalog))
    : await folderAt(services, workspace, work, catalog);
  const review = await folder.ledger.entryOf(sessionId);
  if (review) return { folder, review };
  // If its folder cannot be opened, that is the cause.
  openWorkspace(services, workspace);
  throw new Refusal("WRONG_WORKSPACE", {
    problem: `${sessionId} reviewed ${workspace}, so it says nothing of the changes in ${cwd}.`,
    next: "Run the gate in that folder, or leave out the id to judge this folder's changes.",
  });
}

/** Judges the `named` review, or with none the change since the base, by whichever reviews cover it. */
export async function gateFolder(
  folder: ReviewedFolder,
  request: FolderRequest,
  named?: ReviewEntry,
): Promise<GateResult> {
  const { services, workspace, work } = folder;
  const { baseRef, content, isDiskAlone, listed = LISTED_REVIEWS } = request;
  const { snapshot, base: given } = await comparisonOf(folder, request);
  const own = named && !baseRef ? ownTermsOf(folder, named) : undefined;
  const base = given ?? own?.base;
  const ledger = given ? await folder.ledger.under(given) : folder.ledger;
  if (named && !ledger.rowOf(named.id)) throw notTrusted(named.id, base!.ref);
  const asked: GateCase = { project: folder, ledger, named, flags: request, listed, ...own, base };

  const { result, differsFromDisk } = await withContent(folder, snapshot, async (project) => {
    const result = await judge({ ...asked, project });
    const [inContent, onDisk] = [hashesIn(project.workspace), hashesIn(workspace)];
    const paths = content && result.view.exitCode !== 0
      ? [...result.view.due!, ...Object.keys(result.review?.files ?? {})]
      : [];
    return { result, differsFromDisk: paths.some((path) => inContent(path) !== onDisk(path)) };
  });
  const { view } = result;
  if (baseRef && isBelowRepositoryTop(workspace)) {
    view.warnings.push({
      code: "SUBFOLDER",
      message: `Only ${workspace.root} was judged, and not the rest of its repository.`,
    });
  }
  if (listed > 0) {
    view.warnings.push(...await ledger.record?.warnings() ?? [], ...await teamWarnings(folder, view, given));
  }
  const head = content || isDiskAlone ? undefined : (await headOf(workspace)).commit;
  if (head) {
    const { reasons, warnings } = await doubtsInGit(asked, result, head);
    view.reasons.push(...reasons);
    view.warnings.push(...warnings);
    if (reasons.length > 0) view.exitCode ||= 2;
  }
  const holderId = result.standings.find(({ excuse }) => !excuse)?.review.id ?? result.review?.id;
  const holder = holderId && ledger.rowOf(holderId);
  const canReverify = holder && holder.stamp !== KEPT && holder.origin.workspace === workspace.root;
  view.next = adviceOn({
    ...view,
    ref: base?.ref,
    review: result.review,
    holderId,
    canReverify: Boolean(canReverify),
    differsFromDisk,
    unreadable: ledger.unreadable[0]?.refusal,
  });

  for (const path of named || request.isNested ? [] : ledger.nestedFolders) {
    const dir = join(workspace.root, path);
    // It may be gone, or outside the roots.
    if (!attempt(() => openWorkspace(services, dir))) continue;
    const nested = await folderAt(services, dir, work, ledger.catalog);
    if (!nested.ledger.rows.some(({ hasFindings }) => hasFindings)) continue;
    try {
      const ruling = await gateFolder(nested, { ...request, isDiskAlone: true, isNested: true, listed: 0 });
      result.view = withNestedFindings(result.view, ruling.view, { here: workspace.root, there: dir });
    } catch (error) {
      // A folder with settings of its own, such as `exclude`, is a project that no review from above takes on.
      const isOwnProject = error instanceof Refusal && error.code === "BAD_SETTINGS" && path.startsWith("..");
      if (!isOwnProject) throw error;
    }
  }
  return request.unseal || request.isNested ? result : withoutSealed(result);
}

/** The content with its revision resolved, and its merge base with the ref, if there is one. */
export async function comparisonOf(
  project: Project,
  { baseRef, content }: Pick<GateRequest, "baseRef" | "content">,
): Promise<{ snapshot?: Snapshot; base?: GitBase }> {
  const revision = content && "commit" in content ? content.commit : undefined;
  const commit = revision && await withRepository(project.workspace, (git) => git.resolve(revision));
  return {
    snapshot: commit ? { commit } : content,
    base: baseRef ? await gitBaseFor(project, baseRef, commit) : undefined,
  };
}

function ownTermsOf({ ledger }: ReviewedFolder, { id, base: commit }: ReviewEntry): Partial<GateCase> {
  const { baseRef, baseTip: tip, excluded } = ledger.rowOf(id)!;
  const base: GitBase | undefined = commit ? { kind: "git", ref: baseRef ?? commit, commit, tip } : undefined;
  return { base, isOwnTarget: true, excludedThen: excluded };
}

function notTrusted(id: string, ref: string): Refusal {
  return new Refusal("UNTRUSTED_RECORD", {
    problem: `${id} was shared with a key that ${oneLine(ref)} does not trust.`,
    next: "Leave out the id, to judge the change by the reviews that count there.",
  });
}

/** What `gate --json` prints when the gate cannot rule. */
export function refusedView({ code, message, next }: Refusal): GateView {
  const reasons = [{ code, message }];
  return { exitCode: 2, reasons, findings: [], decisions: [], exempt: [], sessions: [], warnings: [], next };
}
