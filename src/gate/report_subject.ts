// Chooses the review that `report` is about, and gathers the gate's ruling and the code that go with it.
import { attempt } from "../base/attempt.ts";
import { distinct } from "../base/collections.ts";
import { Refusal } from "../base/refusal.ts";
import type { Work } from "../base/work.ts";
import { gitBaseOf, issuesOf, type Session } from "../debate/state/session.ts";
import type { ReportSources } from "../debate/views/report_sources.ts";
import { withDecisions } from "../review/decisions/apply_decisions.ts";
import { type PullRequest, readCheckout } from "../review/inspect/read_checkout.ts";
import { copiesOf } from "../review/inspect/read_copies.ts";
import { readToday } from "../review/inspect/read_today.ts";
import { openWorkspace, type Project } from "../review/open_project.ts";
import type { Services } from "../review/services.ts";
import { reviewedFolder, sessionToReport } from "./reviewed_folder.ts";
import { type GateRequest, type GateResult, refusedView, runGate } from "./run_gate.ts";

export interface ReportSubject {
  session: Session;
  sources: ReportSources;
}

export async function reportSubject(services: Services, request: GateRequest, work: Work): Promise<ReportSubject> {
  const { sessionId, cwd } = request;
  const stored = sessionId
    ? (await services.sessions.load(sessionId)).session
    : await sessionToReport(services, cwd, work);
  if (stored.triage) {
    // It is no review, so the gate is not asked.
    const pullRequest = { baseRef: request.baseRef, tip: tipOf(request) };
    return await withCode({ services, work }, stored, { root: stored.workspace, pullRequest });
  }
  const baseRef = request.baseRef ?? gitBaseOf(stored)?.ref;
  const byContent = !sessionId && baseRef !== undefined;
  // The review may have run in another worktree than the one that is asked about.
  const root = byContent ? (await reviewedFolder(services, cwd, work)).workspace.root : stored.workspace;

  const asked = {
    ...request,
    baseRef,
    cwd: request.baseRef ? cwd : root,
    sessionId: byContent ? undefined : stored.id,
  };
  const gate = await rulingOn(services, asked, work, request.baseRef !== undefined || request.content !== undefined);
  const chosen = byContent && request.baseRef ? gate.session ?? stored : stored;
  const pullRequest = { baseRef: gate.view.base?.ref ?? baseRef, tip: tipOf(request) };
  return await withCode({ services, work }, chosen, { root, pullRequest, gate });
}

function tipOf({ content }: GateRequest): string | undefined {
  return content && "commit" in content ? content.commit : undefined;
}

async function withCode(
  { services, work }: Omit<Project, "workspace">,
  stored: Session,
  { root, pullRequest, gate }: { root: string; pullRequest: PullRequest; gate?: GateResult },
): Promise<ReportSubject> {
  const session = await withDecisions({ services, work }, stored);
  const workspace = attempt(() => openWorkspace(services, root));
  const cited = [...issuesOf(session).map(({ citation }) => citation), ...gate?.view.findings ?? []];
  const paths = distinct(cited.map(({ path }) => path));
  const checkout = workspace && await readCheckout({ services, workspace, work }, paths, pullRequest);
  const sessions = new Set([session, ...gate?.records.map((record) => record.session) ?? []]);
  const copyOf = copiesOf(services, [...sessions], workspace);
  const issues = [...issuesOf(session), ...gate?.records.map(({ issue }) => issue) ?? []];
  const today = workspace && await readToday({ services, workspace, work }, session, issues, copyOf);
  return { session, sources: { gate, checkout, copyOf, today } };
}

/** A report outlives its folder and its base, and then says why the gate cannot rule. A wrong flag stays an error. */
async function rulingOn(
  services: Services,
  request: GateRequest,
  work: Work,
  hasOwnRefs: boolean,
): Promise<GateResult> {
  try {
    return await runGate(services, request, work);
  } catch (error) {
    if (!(error instanceof Refusal) || hasOwnRefs) throw error;
    return { view: refusedView(error), records: [], strictPaths: [] };
  }
}
