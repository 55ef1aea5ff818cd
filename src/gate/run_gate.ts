// Gathers what the gate rules on: the workspace's sessions, its files as they are now, and its merge base.
import { memoize } from "../base/collections.ts";
import { Refusal } from "../base/refusal.ts";
import type { Skipped } from "../base/skip.ts";
import type { Work } from "../base/work.ts";
import { dueFiles } from "./due_files.ts";
import { type GateFacts, type GateRuling, type Policy, ruleOn } from "./rules/decide.ts";
import { unsettledIn } from "../debate/standing/ledger.ts";
import { SEVERITIES } from "../debate/state/issue.ts";
import { type Base, MODES, type Session } from "../debate/state/session.ts";
import { GONE, TIERS } from "../plan/plan.ts";
import { realPathOf } from "../base/disk.ts";
import { pathWithin } from "../base/paths.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { openWorkspace } from "../review/open_project.ts";
import { commitOf, gitBaseFor } from "../review/scope/find_base.ts";
import { projectTermsOf } from "../review/scope/project_terms.ts";
import { headOf } from "../review/scope/repository.ts";
import { isSource } from "../review/review.ts";
import type { Services } from "../review/services.ts";
import { ContentEvidence } from "../review/standing/content_evidence.ts";
import { chosenSession } from "../review/stored_sessions.ts";

export const POLICY_CHOICES = { failOn: SEVERITIES, minMode: MODES, minTier: TIERS };

export interface GateRequest extends Policy {
  cwd: string;
  sessionId?: string;
  baseRef?: string;
}

export interface GateResult extends GateRuling {
  session: Session;
  base?: Base;
  /** The files that needed a review. */
  due: readonly string[];
  /** With a base: the changed files that need none. */
  exempt: Skipped[];
}

export async function runGate(services: Services, request: GateRequest, work: Work): Promise<GateResult> {
  const session = await chosenSession(services, request.sessionId, request.cwd);
  refuseUnlessGateable(session, request);
  const workspace = openWorkspace(services, session.workspace);
  const project = { services, workspace, work };
  const base = request.baseRef ? await gitBaseFor(project, request.baseRef) : undefined;
  const mergeBase = commitOf(base);
  const settings = await projectTermsOf(services, workspace, mergeBase ?? commitOf(session.base));
  const { due, exempt } = await dueFiles(project, session, base, settings.exclude);
  const { sessions, unreadable } = await services.sessions.history({ workspace: workspace.root, worktrees: true });
  const evidence = new ContentEvidence(project, {
    mergeBase,
    changedPaths: due,
    head: await headOf(services, workspace),
  });
  const preExisting = new Set<string>();
  for (const issue of session.issues.values()) {
    if (await evidence.isPreExisting({ issue, session })) preExisting.add(issue.id);
  }
  const facts: GateFacts = {
    session,
    others: sessions.filter(({ id }) => id !== session.id),
    unreadable: unreadable.map(({ id, refusal }) => (
      { code: "UNREADABLE", message: `${id} cannot be read, and may hold a finding. ${refusal.message}` }
    )),
    accepted: new Set(settings.accepted.map(({ fingerprint }) => fingerprint)),
    files: { hashOf: memoize((path) => hashNow(workspace, path)), due, mergeBase },
    unsettled: await unsettledIn(sessions, evidence),
    preExisting,
  };
  return { ...ruleOn(facts, request), session, base, due, exempt: base ? exempt : [] };
}

function refuseUnlessGateable({ id, legacy, workspace }: Session, { cwd, baseRef }: GateRequest): void {
  if (legacy) {
    throw new Refusal("SESSION_UNCHECKED", {
      problem: `${id} was saved by Elenchus 1.3, which checked no quote and did not record what was read.`,
      next: "Run the verify prompt again, and gate that session.",
    });
  }
  if (baseRef === "last-verified") {
    throw new Refusal("USAGE", {
      problem: `${baseRef} is not a git ref.`,
      next: "Write, for example, --base origin/main.",
    });
  }
  if (!baseRef || pathWithin(workspace, realPathOf(cwd) ?? cwd) !== undefined) return;
  throw new Refusal("WRONG_WORKSPACE", {
    problem: `${id} reviewed ${workspace}, so it says nothing of the changes in ${cwd}.`,
    next: "Run the gate in that folder, or leave out the id to use this folder's latest session.",
  });
}

function hashNow(workspace: Workspace, path: string): string | undefined {
  const read = workspace.read(path);
  return isSource(read) ? read.hash : read ? undefined : GONE;
}
