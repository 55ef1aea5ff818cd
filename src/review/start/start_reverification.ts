// A re-verification continues an earlier session: it inherits its plan, and reads only what has changed since.
import { globMatcher } from "../../base/glob.ts";
import { Refusal } from "../../base/refusal.ts";
import { pacer } from "../../base/work.ts";
import { leavesDebateOwed } from "../../debate/progress/blockers.ts";
import { requireIssue } from "../../debate/rules/find_issue.ts";
import { heldAfterRollback } from "../../debate/state/rolled_back.ts";
import type { Draft } from "../../debate/state/draft.ts";
import { isOpen, type Issue } from "../../debate/state/issue.ts";
import { isDebated, issuesOf, rigourOf, type Session } from "../../debate/state/session.ts";
import { holding } from "../../ledger/reading.ts";
import { isRead, type PlannedFile, reopened, spared } from "../../plan/plan.ts";
import { isWithin } from "../../base/is_within.ts";
import type { Call } from "../call.ts";
import { planWhole } from "../evidence/check_fix.ts";
import { judging } from "../ledger/judged.ts";
import { type Ledger, openLedger } from "../ledger/open_ledger.ts";
import { standingIn } from "../ledger/standing_in.ts";
import { openWorkspace } from "../open_project.ts";
import { carryFindings, carryStandings, type EarlierFinding } from "../reuse/carry_findings.ts";
import { nearDecisions } from "../reuse/near_decisions.ts";
import { changeOf, demandsOf } from "../reuse/past.ts";
import { isSparable } from "../reuse/take_over.ts";
import { baseNow, commitOf } from "../scope/find_base.ts";
import type { FolderTerms } from "../scope/project_terms.ts";
import type { SessionCode } from "../session_code.ts";
import { catchUp, refresh } from "../units/catch_up.ts";
import { planFiles } from "../units/plan_files.ts";
import { openReview } from "./create_session.ts";
import { offerParts } from "./offer_parts.ts";
import { underProjectTerms } from "./opening_terms.ts";
import { refuseWhileSealed } from "../../debate/rules/readers.ts";
import { readersOf, seenBy } from "../../debate/state/readers.ts";
import type { Started } from "./start_review.ts";
import { askQuestions } from "./ask_questions.ts";

export async function startReverification(
  call: Call,
  request: { previousSessionId: string; workingDir: string; targetIssueIds?: string[]; maxRounds: number },
): Promise<Started> {
  const { session: previous } = await call.services.sessions.load(request.previousSessionId);
  const workspace = openWorkspace(call.services, request.workingDir);
  refuseUnlessSameWorkspace(previous, workspace.root);
  refuseWhileSealed(seenBy(previous), "It can be re-verified");
  const open = openFindings(previous, request.targetIssueIds ?? []);
  const project = { services: call.services, workspace, work: call.work };
  const base = await baseNow(project, previous.base);
  const ledger = await openLedger(project, { base });
  // Fixes need a Critic, which a single pass does not have.
  const mode = previous.settings.mode === "single-pass" ? "fast-track" : previous.settings.mode;
  const chosen = { ...previous.settings, maxRounds: request.maxRounds, mode };
  const { folders, settings, project: ofProject } = await underProjectTerms(project, previous.target, base, chosen);
  const review = await openReview(call, workspace, previous.target, {
    requirements: previous.requirements,
    settings: previous.triage ? { ...settings, readers: undefined } : settings,
    project: ofProject,
    base,
    previous: previous.id,
    triage: previous.triage && { findingsFile: previous.triage.findingsFile },
    affectedOmitted: previous.affectedOmitted,
    leftOut: previous.leftOut,
    foundByName: previous.foundByName,
    inheritedMode: rigourOf(previous),
    vouchers: (await ledger.entryOf(previous.id))?.hasLostVoucher ? undefined : previous.vouchers,
    owesDebate: leavesDebateOwed(previous) || undefined,
  });
  const needsMoreReaders = !previous.triage && readersOf({ settings }) > readersOf(previous);
  inheritPlan(
    review.draft,
    previous,
    needsMoreReaders ? () => false : await readingThatHolds(previous, ledger, folders),
  );
  await carryFindings(review, open.map((issue) => ({ issue, sessionId: previous.id })));
  if (commitOf(base) !== commitOf(previous.base)) {
    const changed = [...previous.plan.files.values()].flatMap(({ path, change }) =>
      change ? [{ path, from: change.from }] : []
    );
    await refresh(review, changed, previous.plan.skipped);
  }
  await catchUp(review, "target");
  // A fix recorded after the end may lie in a file that the earlier plan never held.
  await planWhole(
    review.draft,
    review,
    [...previous.edits].filter(([path]) => !previous.plan.files.has(path)).map(([path]) => path),
  );
  await planAlwaysFull(review.draft, review);
  await keepCopies(review);
  let sealed: EarlierFinding[] = [];
  if (!previous.triage) {
    await judging(project, ledger, changeOf(review), async (judged) => {
      sealed = await carryStandings(review, judged, await standingIn(judged), true);
      await askQuestions(review.draft, review, judged, {
        folders,
        earlier: await ledger.entryOf(previous.id),
        keepsAnswers: true,
      });
    });
  }
  review.draft.amendTerms({ nearDecisions: await nearDecisions(project, review, ledger) });
  await offerParts(review.draft, review.index, call.work);
  return { review, sealed };
}

export function refuseUnlessSameWorkspace(session: Session, root: string): void {
  if (session.workspace === root) return;
  throw new Refusal("WRONG_WORKSPACE", {
    problem: `${session.id} reviewed ${session.workspace}, not ${root}.`,
    next: `Repeat the call with workingDir set to ${session.workspace}.`,
  });
}

/** The findings with `firstIds` come first. */
function openFindings(previous: Session, firstIds: readonly string[]): Issue[] {
  const next = "Call elenchus_start_reverification with ids of that session, or with no targetIssueIds.";
  const first = firstIds.map((id) => requireIssue(previous, id, next));
  return [...new Set([...first, ...issuesOf(previous), ...heldAfterRollback(previous)])].filter(isOpen);
}

/** A test of the earlier plan's paths. A triage has no reading to lose. */
async function readingThatHolds(
  previous: Session,
  ledger: Ledger,
  folders: FolderTerms,
): Promise<(path: string) => boolean> {
  const own = await ledger.entryOf(previous.id);
  if (!own || own.isTriage) return () => true;
  const readings = [own, ...await ledger.readingsOfVersions([...previous.plan.files.values()])];
  const demandOn = demandsOf(undefined, undefined, folders);
  return (path) => holding(readings, path, demandOn(path)).includes(own);
}

/** The earlier plan. What it served is spared, if a round followed that and the reading holds. */
function inheritPlan(draft: Draft, previous: Session, holds: (path: string) => boolean): void {
  const files: PlannedFile[] = [];
  for (const file of previous.plan.files.values()) {
    const isHeld = holds(file.path);
    const units = file.units.map((unit) => {
      if (unit.state !== "served") {
        return isHeld || !(isRead(unit) || unit.saving === "baseline")
          ? { ...unit, readBy: undefined }
          : reopened(unit);
      }
      const isSpared = isHeld && isDebated(previous, file.path) && isSparable(reopened(unit));
      return isSpared ? spared(unit, "previous") : reopened(unit);
    });
    files.push({ ...file, units });
  }
  draft.record({ type: "planned", files, skipped: previous.plan.skipped });
  if (previous.plan.tier) draft.record({ type: "tierSet", tier: previous.plan.tier });
  if (previous.roles) draft.record({ type: "rolesFitted", roles: previous.roles });
  draft.record({ type: "rolesConfigured", config: previous.roleConfig });
  for (const path of previous.secretFiles) draft.record({ type: "secretsSeen", path });
  for (const [path, edits] of previous.edits) for (const edit of edits) draft.record({ type: "edited", path, ...edit });
}

/** These files are read whole in every review, whatever the earlier one read of them. */
async function planAlwaysFull(draft: Draft, code: SessionCode): Promise<void> {
  const { plan, settings, target } = code.session;
  const isAlwaysFull = globMatcher(settings.alwaysFullPatterns);
  const subjects = [...plan.files.values()]
    .filter(({ path, lines }) => lines > 0 && isWithin(path, target) && isAlwaysFull(path))
    .map(({ path, change }) => ({ path, from: change?.from }));
  if (subjects.length > 0) draft.replan((await planFiles(code, subjects)).files);
}

/** The earlier session may be deleted, so this one holds its own copies of what it relies on. */
async function keepCopies(code: SessionCode): Promise<void> {
  const pace = pacer(code.work);
  for (const { path, hash, units, change } of code.session.plan.files.values()) {
    await pace();
    for (const copy of [code.copyOf(units.some(isRead) ? hash : undefined), code.copyOf(change?.baseHash)]) {
      if (copy) code.keep(path, copy);
    }
  }
}
