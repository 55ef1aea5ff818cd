// From what the gate is asked to the content, the base and the session that it rules on.
import { join } from "node:path";
import { attempt } from "../base/attempt.ts";
import { realPathOf } from "../base/disk.ts";
import { pathWithin } from "../base/paths.ts";
import { Refusal } from "../base/refusal.ts";
import type { Work } from "../base/work.ts";
import { SEVERITIES } from "../debate/state/issue.ts";
import { MODES, type Session } from "../debate/state/session.ts";
import type { GateView, Policy } from "../debate/views/gate_view.ts";
import type { Snapshot } from "../git/repository.ts";
import { TIERS } from "../plan/plan.ts";
import type { Project } from "../review/open_project.ts";
import { gitBaseFor } from "../review/scope/find_base.ts";
import { headOf, withContent, withRepository } from "../review/scope/repository.ts";
import type { Services } from "../review/services.ts";
import { noReview } from "../review/stored_sessions.ts";
import type { GateCase } from "./case.ts";
import { type GateResult, judge } from "./judge.ts";
import { folderAt, type ReviewedFolder, reviewedFolder } from "./reviewed_folder.ts";
import { isReview } from "./rules/coverage.ts";
import { innerFolders, withInnerFindings } from "./inner_folders.ts";

export { describeDecision } from "../debate/state/decision.ts";
export { describeFinding } from "./rules/weigh_findings.ts";
export type { GateResult };

export const POLICY_CHOICES = { failOn: SEVERITIES, minMode: MODES, minTier: TIERS };

export interface GateRequest extends Partial<Policy> {
  cwd: string;
  sessionId?: string;
  baseRef?: string;
  /** A revision, or the index, to judge in place of the disk. */
  content?: Snapshot;
}

type FolderRequest = Omit<GateRequest, "cwd" | "sessionId"> & Pick<GateCase, "isSurvey">;

export async function runGate(services: Services, request: GateRequest, work: Work): Promise<GateResult> {
  const { sessionId, baseRef, cwd } = request;
  if (baseRef === "last-verified") {
    throw new Refusal("USAGE", {
      problem: `${baseRef} is not a git ref.`,
      next: "Write, for example, --base origin/main.",
    });
  }
  if (sessionId) {
    const { session } = await services.sessions.load(sessionId);
    refuseUnlessGateable(session, request);
    return await gateFolder(await folderAt(services, session.workspace, work), request, session);
  }
  if (baseRef) return await gateFolder(await reviewedFolder(services, cwd, work), request);
  const folder = await folderAt(services, cwd, work);
  const { root } = folder.workspace;
  const latest = folder.history.sessions.findLast((session) => session.workspace === root && isReview(session));
  if (!latest) throw await noReview(services, root);
  return await gateFolder(folder, request, latest);
}

/** Judges the `named` session, or with none the change since the base, by whichever reviews cover it. */
export async function gateFolder(folder: ReviewedFolder, request: FolderRequest, named?: Session): Promise<GateResult> {
  const result = await judgeFolder(folder, request, named);
  if (named || request.isSurvey) return result;
  for (const path of await innerFolders(folder)) {
    const inner = await folderAt(folder.services, join(folder.workspace.root, path), folder.work);
    const { view } = await judgeFolder(inner, { ...request, isSurvey: true });
    result.view = withInnerFindings(result.view, path, view);
  }
  return result;
}

async function judgeFolder(folder: ReviewedFolder, request: FolderRequest, named?: Session): Promise<GateResult> {
  const { baseRef, content, isSurvey } = request;
  const revision = content && "commit" in content ? content.commit : undefined;
  const head = revision ? await headAt(folder, revision) : await headOf(folder.services, folder.workspace);
  const snapshot = revision ? { commit: head.commit! } : content;
  const base = baseRef ? await gitBaseFor(folder, baseRef, revision && head.commit) : undefined;
  // The ledger tells sessions apart by identity, so the named one must be the same object as in the history.
  const sessions = folder.history.sessions.map((session) => session.id === named?.id ? named : session);
  const history = { ...folder.history, sessions };
  return await withContent(
    folder,
    snapshot,
    (project) => judge({ project, disk: folder, history, head, base, named, flags: request, isSurvey }),
  );
}

/** What `gate --json` prints when the gate cannot rule. */
export function refusedView({ code, message, next }: Refusal): GateView {
  const reasons = [{ code, message }];
  return { exitCode: 2, reasons, findings: [], decisions: [], exempt: [], sessions: [], warnings: [], next };
}

/** The commit that a revision names, and its branch if it names one or is what is checked out. */
function headAt({ services, workspace }: Project, revision: string): Promise<Session["head"]> {
  return withRepository(services, workspace, (git) => {
    const commit = git.resolve(revision);
    const branch = revision.replace(/^refs\/heads\//, "");
    if (!/[~^@]/.test(branch) && attempt(() => git.resolve(`refs/heads/${branch}`)) === commit) {
      return { commit, branch };
    }
    return git.head().commit === commit ? git.head() : { commit };
  });
}

function refuseUnlessGateable({ id, workspace }: Session, { cwd, baseRef }: GateRequest): void {
  if (!baseRef || pathWithin(workspace, realPathOf(cwd) ?? cwd) !== undefined) return;
  throw new Refusal("WRONG_WORKSPACE", {
    problem: `${id} reviewed ${workspace}, so it says nothing of the changes in ${cwd}.`,
    next: "Run the gate in that folder, or leave out the id to judge this folder's changes.",
  });
}
