// A re-verification continues an earlier session: it inherits its plan, and reads only what has changed since.
import { globMatcher } from "../../base/glob.ts";
import { Refusal } from "../../base/refusal.ts";
import { pacer } from "../../base/work.ts";
import type { Session } from "../../debate/state/session.ts";
import { isRead, type PlannedFile, reopened } from "../../plan/plan.ts";
import { isWithin } from "../../base/is_within.ts";
import type { Call } from "../call.ts";
import { planWhole } from "../evidence/check_fix.ts";
import { openWorkspace } from "../open_project.ts";
import { workOfPrevious } from "../reuse/previous_session.ts";
import { takeOver } from "../reuse/take_over.ts";
import type { Review } from "../review.ts";
import { baseNow, commitOf } from "../scope/find_base.ts";
import { projectTermsOf } from "../scope/project_terms.ts";
import { catchUp, refresh } from "../units/catch_up.ts";
import { planFiles } from "../units/plan_files.ts";
import { openReview } from "./create_session.ts";
import { offerParts } from "./offer_parts.ts";

export async function startReverification(
  call: Call,
  request: { previousSessionId: string; workingDir: string; targetIssueIds?: string[]; maxRounds: number },
): Promise<Review> {
  const { session: previous } = await call.services.sessions.load(request.previousSessionId);
  const workspace = openWorkspace(call.services, request.workingDir);
  refuseUnlessSameWorkspace(previous, workspace.root);
  const earlierWork = workOfPrevious(previous, request.targetIssueIds ?? []);
  const base = await baseNow(call, workspace, previous.base);
  const { alwaysFullPatterns, ...project } = await projectTermsOf(call.services, workspace, commitOf(base));
  const { settings } = previous;
  const review = await openReview(call, workspace, previous.target, {
    requirements: previous.requirements,
    // Fixes need a Critic, which a single pass does not have.
    settings: {
      ...settings,
      maxRounds: request.maxRounds,
      mode: settings.mode === "single-pass" ? "fast-track" : settings.mode,
      alwaysFullPatterns: [...new Set([...settings.alwaysFullPatterns, ...alwaysFullPatterns])],
    },
    project,
    base,
    previous: previous.id,
    triage: previous.triage && { findingsFile: previous.triage.findingsFile },
    affectedOmitted: previous.affectedOmitted,
    leftOut: previous.leftOut,
    foundByName: previous.foundByName,
  });
  inheritPlan(review, previous);
  await takeOver(review, [earlierWork]);
  if (commitOf(base) !== commitOf(previous.base)) {
    const changed = [...previous.plan.files.values()].flatMap(({ path, change }) =>
      change ? [{ path, from: change.from }] : []
    );
    await refresh(review, changed, previous.plan.skipped);
  }
  await catchUp(review, "target");
  // A fix recorded after the end may lie in a file that the earlier plan never held.
  await planWhole(review, [...previous.edits].filter(([path]) => !previous.plan.files.has(path)).map(([path]) => path));
  await planAlwaysFull(review);
  await keepCopies(review);
  await offerParts(review);
  return review;
}

export function refuseUnlessSameWorkspace(session: Session, root: string): void {
  if (session.workspace === root) return;
  throw new Refusal("WRONG_WORKSPACE", {
    problem: `${session.id} reviewed ${session.workspace}, not ${root}.`,
    next: `Repeat the call with workingDir set to ${session.workspace}.`,
  });
}

/** The earlier plan, with what that session served pending again. */
function inheritPlan({ draft }: Review, previous: Session): void {
  const files = [...previous.plan.files.values()].map((file): PlannedFile => ({
    ...file,
    units: file.units.map((unit) => unit.state === "served" ? reopened(unit) : unit),
  }));
  draft.record({ type: "planned", files, skipped: previous.plan.skipped });
  if (previous.plan.tier) draft.record({ type: "tierSet", tier: previous.plan.tier });
  if (previous.roles) draft.record({ type: "rolesFitted", roles: previous.roles });
  draft.record({ type: "rolesConfigured", config: previous.roleConfig });
  for (const path of previous.secretFiles) draft.record({ type: "secretsSeen", path });
  for (const [path, edits] of previous.edits) for (const edit of edits) draft.record({ type: "edited", path, ...edit });
}

/** These files are read whole in every review, whatever the earlier one read of them. */
async function planAlwaysFull(review: Review): Promise<void> {
  const { plan, settings, target } = review.session;
  const isAlwaysFull = globMatcher(settings.alwaysFullPatterns);
  const subjects = [...plan.files.values()]
    .filter(({ path, lines }) => lines > 0 && isWithin(path, target) && isAlwaysFull(path))
    .map(({ path, change }) => ({ path, from: change?.from }));
  if (subjects.length > 0) review.draft.replan((await planFiles(review, subjects)).files);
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
