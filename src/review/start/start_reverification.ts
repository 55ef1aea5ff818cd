// A re-verification continues an earlier session: it inherits its plan, and reads only what has changed since.
import { Refusal } from "../../base/refusal.ts";
import { pacer } from "../../base/work.ts";
import { blockers } from "../../debate/progress/blockers.ts";
import type { BlockerCode } from "../../debate/state/blocker.ts";
import { isOpen, type Issue } from "../../debate/state/issue.ts";
import { findIssue, noSuchIssue } from "../../debate/rules/new_issue.ts";
import { issuesOf, rigourOf, type Session } from "../../debate/state/session.ts";
import { isRead, type PlannedFile, reopened, spared } from "../../plan/plan.ts";
import type { Call } from "../call.ts";
import { openWorkspace } from "../open_project.ts";
import { baseNow, commitOf } from "../scope/find_base.ts";
import { carryFindings } from "../reuse/carry_findings.ts";
import { openReview } from "./create_session.ts";
import { planWhole } from "../evidence/check_fix.ts";
import { projectTermsOf } from "../scope/project_terms.ts";
import type { Review } from "../review.ts";
import { catchUp, refresh } from "../units/catch_up.ts";

const DEBATE_OWED: readonly BlockerCode[] = [
  "MIN_ROUNDS",
  "UNSTABLE",
  "CRITIC_REQUIRED",
  "CATEGORY_MISSING",
  "NO_EDGE_CASES",
  "EVALUATION",
];

export async function startReverification(
  call: Call,
  request: { previousSessionId: string; workingDir: string; targetIssueIds?: string[]; maxRounds: number },
): Promise<Review> {
  const { session: previous } = await call.services.sessions.load(request.previousSessionId);
  const workspace = openWorkspace(call.services, request.workingDir);
  refuseUnlessSameWorkspace(previous, workspace.root);
  const findings = openFindings(previous, request.targetIssueIds ?? []);
  const base = await baseNow(call, workspace, previous.base);
  const { exclude, accepted, guidance } = await projectTermsOf(call.services, workspace, commitOf(base));
  const { settings } = previous;
  const review = await openReview(call, workspace, previous.target, {
    requirements: previous.requirements,
    // Fixes need a Critic, which a single pass does not have.
    settings: {
      ...settings,
      maxRounds: request.maxRounds,
      mode: settings.mode === "single-pass" ? "fast-track" : settings.mode,
    },
    project: { exclude, accepted, guidance },
    base,
    previous: previous.id,
    owesDebate: blockers(previous).some(({ code }) => DEBATE_OWED.includes(code)) || undefined,
    inheritedMode: rigourOf(previous),
    affectedOmitted: previous.affectedOmitted,
  });
  inherit(review, previous);
  if (commitOf(base) !== commitOf(previous.base)) {
    const changed = [...previous.plan.files.values()].flatMap(({ path, change }) =>
      change ? [{ path, from: change.from }] : []
    );
    await refresh(review, changed, previous.plan.skipped);
  }
  await catchUp(review, "target");
  // A fix recorded after the end may lie in a file that the earlier plan never held.
  await planWhole(review, [...previous.edits].filter(([path]) => !previous.plan.files.has(path)).map(([path]) => path));
  await keepCopies(review);
  carryFindings(review, findings.map((issue) => ({ issue, sessionId: previous.id })));
  return review;
}

export function refuseUnlessSameWorkspace(session: Session, root: string): void {
  if (session.legacy) {
    throw new Refusal("SESSION_READ_ONLY", {
      problem: `${session.id} was saved by Elenchus 1.3, which did not record what was read.`,
      next: "Call elenchus_start_session to review that code again.",
    });
  }
  if (session.workspace === root) return;
  throw new Refusal("WRONG_WORKSPACE", {
    problem: `${session.id} reviewed ${session.workspace}, not ${root}.`,
    next: `Repeat the call with workingDir set to ${session.workspace}.`,
  });
}

function openFindings(previous: Session, targetIds: readonly string[]): Issue[] {
  const first = targetIds.map((id) => {
    const issue = findIssue(previous, id);
    if (issue) return issue;
    throw new Refusal("ISSUE_NOT_FOUND", {
      problem: noSuchIssue(previous, id),
      next: "Call elenchus_start_reverification with ids of that session, or with no targetIssueIds.",
    });
  });
  return [...new Set([...first, ...issuesOf(previous)])].filter(isOpen);
}

function inherit({ draft }: Review, previous: Session): void {
  // Code that was served and never spoken of has not been reviewed.
  const debated = previous.rounds.length > 0;
  const files = [...previous.plan.files.values()].map((file): PlannedFile => ({
    ...file,
    units: file.units.map((unit) =>
      unit.state !== "served" ? unit : debated ? spared(unit, "previous") : reopened(unit)
    ),
  }));
  draft.record({ type: "planned", files, skipped: previous.plan.skipped });
  if (previous.plan.tier) draft.record({ type: "tierSet", tier: previous.plan.tier });
  if (previous.roles) draft.record({ type: "rolesFitted", roles: previous.roles });
  draft.record({ type: "rolesConfigured", config: previous.roleConfig });
  for (const path of previous.secretFiles) draft.record({ type: "secretsSeen", path });
  for (const [path, edits] of previous.edits) for (const edit of edits) draft.record({ type: "edited", path, ...edit });
}

/** The earlier session may be deleted, so this one holds its own copies of what it relies on. */
async function keepCopies(review: Review): Promise<void> {
  const pace = pacer(review.work);
  for (const { path, hash, units, change } of review.session.plan.files.values()) {
    await pace();
    for (const copy of [review.copyOf(units.some(isRead) ? hash : undefined), review.copyOf(change?.baseHash)]) {
      if (copy) review.keep(path, copy);
    }
  }
}
