// Lets a session see what people have decided, so that its verdict, its report and the gate agree.
import { attempt } from "../../base/attempt.ts";
import { Refusal } from "../../base/refusal.ts";
import { Draft } from "../../debate/state/draft.ts";
import { acceptedRiskOf } from "../../debate/state/decision.ts";
import { isOpen, type Issue } from "../../debate/state/issue.ts";
import { issuesOf, type Session } from "../../debate/state/session.ts";
import type { Decision } from "../../ledger/entries.ts";
import { claimOf } from "../../ledger/from_session.ts";
import { findingKey, pathKey } from "../../ledger/index.ts";
import { openSharedRecord } from "../record/open_record.ts";
import { openWorkspace, type Project } from "../open_project.ts";
import { finderIn } from "../follow/code_finder.ts";
import { DecisionsNow, noteOf, readDecisions } from "./decisions.ts";
import { copyIn } from "../follow/past_files.ts";

/** A copy of a stored session, with its decisions marked. If its folder is gone, it keeps the marks that it had. */
export async function withDecisions(
  { services, work }: Omit<Project, "workspace">,
  session: Session,
  root = session.workspace,
): Promise<Session> {
  const draft = new Draft(session, Date.now());
  const workspace = attempt(() => openWorkspace(services, root));
  if (workspace) await applyDecisions({ services, work, workspace }, draft);
  return draft.session;
}

/** Marks each open finding with the decision that holds for it now, and unmarks those for which none does. */
export async function applyDecisions(project: Project, draft: Draft): Promise<void> {
  const { session } = draft;
  const open = issuesOf(session).filter(isOpen);
  for (const issue of open) {
    // The settings accept a finding only up to some severity, and a ruling may have changed that.
    const acceptedRisk = acceptedRiskOf(session.project.accepted, issue);
    if (acceptedRisk === (issue.acceptedRisk ?? undefined)) continue;
    draft.record({ type: "issueChanged", id: issue.id, set: { acceptedRisk: acceptedRisk ?? null } });
  }
  const stored = open.length > 0 ? await readableDecisions(project, session, open) : [];
  if (stored.length === 0 && !open.some(({ decision }) => decision)) return;
  const finder = finderIn(project, []);
  const decisions = new DecisionsNow(stored, finder);
  for (const issue of open) {
    const { path, hash } = issue.citation;
    // A session that has ended is about the code that it saw, whatever is checked out now.
    const seen = issue.question || finder.content.read(path)?.hash === hash
      ? undefined
      : copyIn(project.services.store, [session.id], hash);
    const decision = await decisions.onFinding({ ...issue, claim: claimOf(issue) }, issue.citation, seen);
    if (decision?.at === issue.decision?.at) continue;
    draft.record({ type: "issueChanged", id: issue.id, set: { decision: decision ? noteOf(decision) : null } });
  }
}

/** A damaged log must not stop a review. Its findings then all count, and the gate names the damage. */
async function readableDecisions(project: Project, { base }: Session, open: readonly Issue[]): Promise<Decision[]> {
  try {
    const keys = open.flatMap(({ fingerprint, citation }) => [findingKey(fingerprint), pathKey(citation.path)]);
    return await readDecisions(project, await openSharedRecord(project, base), keys);
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}
