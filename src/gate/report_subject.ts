// Chooses the review that `report` is about, and gathers the gate's ruling and the code that go with it.
import { attempt } from "../base/attempt.ts";
import { distinct, remember } from "../base/collections.ts";
import { ignoreRefusal, Refusal } from "../base/refusal.ts";
import type { Work } from "../base/work.ts";
import { Draft } from "../debate/state/draft.ts";
import { gitBaseOf, issuesOf, type Session } from "../debate/state/session.ts";
import type { Issue } from "../debate/state/issue.ts";
import { seenBy } from "../debate/state/readers.ts";
import type { GateView } from "../debate/views/gate_view.ts";
import type { ReviewEntry } from "../ledger/entries.ts";
import { sessionFrom } from "../ledger/to_session.ts";
import type { ReportSources } from "../debate/views/report_sources.ts";
import { applyDecisions } from "../review/ledger/apply_decisions.ts";
import { type PullRequest, readCheckout } from "../review/inspect/read_checkout.ts";
import { copiesOf } from "../review/inspect/read_copies.ts";
import { readToday, recallSecretsOf } from "../review/inspect/read_today.ts";
import { openWorkspace, type Project } from "../review/open_project.ts";
import type { Services } from "../review/services.ts";
import { issueOf } from "../review/reuse/carry_findings.ts";
import { noReviewYet } from "./team_warnings.ts";
import { defaultBaseRef, latestReview, type ReviewedFolder, reviewedFolder } from "./reviewed_folder.ts";
import { type GateRequest, type GateResult, namedReview, refusedView, runGate } from "./run_gate.ts";

export interface ReportSubject {
  session: Session;
  sources: ReportSources;
}

export async function reportSubject(services: Services, request: GateRequest, work: Work): Promise<ReportSubject> {
  const { sessionId, cwd, content } = request;
  const tip = content && "commit" in content ? content.commit : undefined;
  const named = sessionId ? await storedReview(services, sessionId, cwd, work) : undefined;
  const folder = named ? named.folder : await reviewedFolder(services, cwd, work);
  const entry = named ? undefined : await latestReview(folder!, { orTriage: true });
  const latest = named?.session ?? (entry && await sessionOf(folder!, entry));
  const root = folder?.workspace.root ?? latest!.workspace;
  if (latest?.triage && (sessionId || !request.baseRef)) {
    // It is no review, so the gate is not asked.
    return await withCode({ services, work }, latest, { root, pullRequest: { baseRef: request.baseRef, tip } });
  }
  const isEmpty = !latest && folder!.ledger.rows.length === 0;
  if (isEmpty && !request.baseRef) throw await noReviewYet(folder!);

  // A shared review knows its base only as a commit, whose settings may be older than the trust in its key.
  const ownRef = gitBaseOf(latest)?.ref;
  const namedRef = latest?.withoutDebate === "shared" ? undefined : ownRef;
  const baseRef = request.baseRef ?? (sessionId ? namedRef : await defaultBaseRef(folder!, request.content));
  if (!latest && !baseRef) throw await noReviewYet(folder!);
  const byContent = !sessionId && baseRef !== undefined;
  const asked = {
    ...request,
    baseRef,
    cwd: request.baseRef ? cwd : root,
    sessionId: byContent ? undefined : latest!.id,
  };
  const gate = await rulingOn(services, asked, work, request.baseRef !== undefined || request.content !== undefined);
  let chosen = byContent && gate.review ? await sessionOf(folder!, gate.review, gate.view.base?.ref) : latest;
  // Another change's review says nothing of this one.
  if (byContent && !gate.review && (request.baseRef || gate.view.due?.length || !latest)) {
    if (isEmpty && gate.view.exitCode !== 0) throw await noReviewYet(folder!);
    chosen = emptyReview(root, gate.view);
  }
  const records: { issue: Issue; session: Session }[] = [];
  for (const standing of gate.standings) {
    const issue = await issueOf(folder!.ledger, standing);
    records.push({ issue, session: await sessionOf(folder!, standing.review) });
  }
  const pullRequest = { baseRef: gate.view.base?.ref ?? baseRef ?? (sessionId && ownRef), tip };
  if (!request.unseal) chosen = seenBy(chosen!);
  return await withCode({ services, work }, chosen!, { root, pullRequest, gate: { view: gate.view, records } });
}

/** A report outlives its folder, and a pruned session still has its entry. */
async function storedReview(
  services: Services,
  sessionId: string,
  cwd: string,
  work: Work,
): Promise<{ session: Session; folder?: ReviewedFolder }> {
  const named = await namedReview(services, { sessionId, cwd }, work).catch(ignoreRefusal);
  if (!named) return { session: (await services.sessions.load(sessionId)).session };
  return { folder: named.folder, session: await sessionOf(named.folder, named.review) };
}

async function sessionOf(
  { ledger, workspace }: ReviewedFolder,
  entry: ReviewEntry,
  baseRef?: string,
): Promise<Session> {
  const stored = await ledger.sessionOf(entry.id);
  if (stored) return stored;
  const row = ledger.rowOf(entry.id);
  const session = sessionFrom(entry, { workspace: workspace.root }, row?.baseRef ?? baseRef);
  return { ...session, withoutDebate: row?.shared ? "shared" : "pruned" };
}

/** Stands in where a change has no review: it passes if nothing needs reading, and is otherwise unfinished. */
function emptyReview(workspace: string, { base, exitCode, policy }: GateView): Session {
  const at = new Date().toISOString();
  const entry: ReviewEntry = {
    id: "none",
    startedAt: at,
    at,
    target: ".",
    base: base?.commit,
    ending: exitCode === 0 ? { verdict: "PASS", blockers: [] } : undefined,
    mode: policy!.minMode,
    tier: "exhaustive",
    requirements: "",
    rules: {},
    files: {},
    unread: [],
    findings: [],
  };
  return sessionFrom(entry, { workspace }, base?.ref);
}

async function withCode(
  { services, work }: Omit<Project, "workspace">,
  stored: Session,
  { root, pullRequest, gate }: { root: string; pullRequest: PullRequest; gate?: ReportSources["gate"] },
): Promise<ReportSubject> {
  const workspace = attempt(() => openWorkspace(services, root));
  const project = workspace && { services, workspace, work };
  const draft = new Draft(stored, Date.now());
  // If its folder is gone, it keeps the decisions that it had.
  if (project) await applyDecisions(project, draft);
  const { session } = draft;
  const sessions = new Map([[session.id, session]]);
  for (const record of gate?.records ?? []) remember(sessions, record.session.id, () => record.session);
  if (project) { for (const each of sessions.values()) await recallSecretsOf(project, each); }
  const cited = [...issuesOf(session).map(({ citation }) => citation), ...gate?.view.findings ?? []];
  const paths = distinct(cited.map(({ path }) => path));
  const checkout = project && await readCheckout(project, paths, pullRequest);
  const copyOf = copiesOf(services, [...sessions.values()], workspace);
  const issues = [...issuesOf(session), ...gate?.records.map(({ issue }) => issue) ?? []];
  const today = project && await readToday(project, session, issues, copyOf);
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
    return { view: refusedView(error), standings: [], heldPaths: [], uncovered: [], unlisted: 0 };
  }
}
