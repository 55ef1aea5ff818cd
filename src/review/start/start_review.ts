// Builds the terms and the plan of a new review.
import { isWithin } from "../../base/is_within.ts";
import { Refusal } from "../../base/refusal.ts";
import { clip, listSome, oneLine } from "../../base/text.ts";
import type { Draft } from "../../debate/state/draft.ts";
import { issuesOf, type Session, weakestMode } from "../../debate/state/session.ts";
import { ifOn } from "../../debate/state/settings.ts";
import type { Change } from "../../git/repository.ts";
import { filesWith, isPending, isToRead, unreadSource } from "../../plan/plan.ts";
import { closeTiers } from "../../plan/tiers.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Call } from "../call.ts";
import { judging } from "../ledger/judged.ts";
import { standingIn } from "../ledger/standing_in.ts";
import { openIndex, openWorkspace } from "../open_project.ts";
import { findingsOnlyIn } from "../reuse/baseline.ts";
import { countHits, workInCache } from "../reuse/cache.ts";
import { carryFindings, carryStandings, type EarlierFinding, standingsToCarry } from "../reuse/carry_findings.ts";
import { alterationsOf } from "../reuse/earlier_reading.ts";
import { nearDecisions } from "../reuse/near_decisions.ts";
import { changeOf, demandsOf } from "../reuse/past.ts";
import { countIncremental } from "../reuse/periodic.ts";
import { adviceToResume, resumedFrom, type Resumption, resumptionOf, sharedRequirements } from "../reuse/resume.ts";
import { markEdited, spareReading } from "../reuse/take_over.ts";
import type { Review } from "../review.ts";
import { baselineEntry } from "../saved_baseline.ts";
import { recallSecrets } from "../scope/recall_secrets.ts";
import type { FilesInScope } from "../scope/scope.ts";
import type { SessionCode } from "../session_code.ts";
import { planFiles } from "../units/plan_files.ts";
import { planContext, planPlaces } from "../units/plan_places.ts";
import { escalate, sample } from "../units/tiers_and_samples.ts";
import { openReview } from "./create_session.ts";
import { refuseMissingTarget } from "./missing_target.ts";
import { offerParts } from "./offer_parts.ts";
import { type Opening, openingOf, type StartRequest } from "./opening_terms.ts";
import { parseEditsAhead, parsingAhead } from "./read_ahead.ts";
import { commitOf } from "../scope/find_base.ts";
import { askedBefore, askQuestions } from "./ask_questions.ts";

export interface Started {
  review: Review;
  /** What git says has changed, which includes files that are skipped. */
  changes?: Change[];
  /** What resuming would have gained, for a review that did not. */
  notice?: string;
  /** Findings that no reader may see yet. They are carried once the reply is made. */
  sealed: EarlierFinding[];
}

export async function startReview(call: Call, request: StartRequest): Promise<Started> {
  const { services, work } = call;
  const workspace = openWorkspace(services, request.workingDir);
  const target = workspace.relative(request.target);
  const project = { services, workspace, work };
  const index = openIndex(services, workspace);
  const opening = await openingOf({ ...project, work: parsingAhead(project, index, target) }, target, request);
  const { ledger } = opening;
  const review = await openReview(call, workspace, target, opening.terms);
  const { session, draft } = review;
  review.indexFrom(() => index);

  await parseEditsAhead(review, opening.scope.subjects);
  await planScope(draft, review, opening.scope);
  refuseIfEmpty(session, workspace);
  await recallSecrets(review);
  // Only now are the code's secrets known.
  draft.amendTerms({ requirements: review.withoutSecrets(session.requirements) });

  const differential = ifOn(request.differentialConfig);
  const resumes = differential?.resume === true;
  let sealed: EarlierFinding[] = [];
  const notice = await judging(project, ledger, changeOf(review), async (judged) => {
    const resumption = differential && !session.fullReviewDue
      ? await resumptionOf(review, judged, opening.folders)
      : undefined;
    await planWhatIsNew(review, opening, resumes ? resumption : undefined);

    const standings = await standingIn(judged);
    const buildsOn = resumes || session.settings.cache !== undefined || opening.baseline !== undefined;
    sealed = await carryStandings(review, judged, standings, buildsOn);
    if (opening.baseline) await carryFindings(review, findingsOnlyIn(opening.baseline, target, ledger));
    const { criteria, description } = request;
    // A review of whole files that builds on nothing follows on from no other.
    const earlier = buildsOn || commitOf(session.base) ? await askedBefore(judged, criteria) : undefined;
    await askQuestions(draft, review, judged, {
      criteria,
      description,
      folders: opening.folders,
      earlier,
      keepsAnswers: buildsOn,
    });
    if (resumes) draft.amendTerms({ resumed: resumedFrom(session, resumption?.readers ?? []) });
    const notCarried = standingsToCarry(standings.filter(({ review }) => !review.isSealed), session, true).length -
      issuesOf(session).length;
    return resumes ? undefined : adviceToResume(resumption?.read ?? [], notCarried);
  });

  applySafeguardsAndTiers(review);
  draft.amendTerms({ nearDecisions: await nearDecisions(project, review, ledger) });
  await offerParts(draft, review.index, work);
  const changes = opening.scope.changes?.filter(({ path, from }) =>
    isWithin(path, target) || isWithin(from ?? path, target)
  );
  return { review, changes, notice, sealed };
}

async function planScope(draft: Draft, code: SessionCode, scope: FilesInScope): Promise<void> {
  const { files, skipped } = await planFiles(code, scope.subjects);
  const allSkipped = [...scope.skipped, ...skipped].sort((a, b) => a.path < b.path ? -1 : 1);
  draft.record({ type: "planned", files, skipped: allSkipped });
}

function refuseIfEmpty({ plan, base, target }: Session, workspace: Workspace): void {
  if (plan.files.size + plan.skipped.length === 0) refuseMissingTarget(workspace, target);
  if (base || filesWith(plan, ({ saving }) => saving !== "too-long").length > 0) return;
  const leftOut = [...plan.skipped, ...unreadSource({ ...plan, skipped: [] })];
  const skipped = leftOut.length > 0
    ? ` Skipped: ${listSome(leftOut.map(({ path, reason }) => `${path} (${reason})`))}.`
    : "";
  throw new Refusal("EMPTY_TARGET", {
    problem: `${oneLine(clip(target, 200))} holds no code that can be reviewed.${skipped}`,
    next: "Call elenchus_start_session with a target that holds source files.",
  });
}

/** Spares what earlier reviews have read, and adds the context of the rest. */
async function planWhatIsNew(review: Review, opening: Opening, resumption?: Resumption): Promise<void> {
  const { ledger } = opening;
  const { session, draft } = review;
  const { settings, plan } = session;
  const reliedOn = [...resumption?.readers ?? []];
  if (resumption) {
    const { read, unseen, edited, requirements } = resumption;
    draft.amendTerms({ requirements });
    await planPlaces(draft, review, read, { reopens: () => false });
    spareReading(draft, read, "previous");
    await planPlaces(draft, review, unseen, { reopens: (unit) => !isToRead(unit) });
    markEdited(draft, edited);
  }
  const alterations = resumption?.alterations ?? alterationsOf(review, plan.files.values());
  const depth = settings.differential?.maxAffectedDepth ?? 1;
  if (alterations.length > 0) draft.amendTerms(await planContext(draft, review, alterations, depth));
  // What the earlier reviews left unread still is, and may be the same places.
  const omitted = Math.max(...[draft.session, ...reliedOn].map(({ affectedOmitted = 0 }) => affectedOmitted));
  if (omitted > 0) draft.amendTerms({ affectedOmitted: omitted });

  if (settings.cache && !session.fullReviewDue) {
    const demandOn = demandsOf(
      { ...settings, mode: "single-pass" },
      session.requirements || undefined,
      opening.folders,
    );
    const { store } = review.services;
    const cached = await workInCache(review, store, ledger, demandOn);
    review.afterwards(() => countHits(store, session.workspace, cached.read.length, cached.misses));
    spareReading(draft, cached.read, "cache");
    reliedOn.push(...cached.readers);
    draft.amendTerms({ requirements: session.requirements || sharedRequirements(cached.readers) });
  }
  // A baseline is the review's base, so what it read is not pending to begin with.
  const baseline = session.base && opening.baseline;
  const inBaseline = [...plan.files.keys()].flatMap((path) => baselineEntry(baseline, path) ?? []);
  const saved = baseline && await ledger.entryOf(baseline.sessionId);
  // A review is no more rigorous than those that it relies on.
  draft.amendTerms({
    inheritedMode: weakestMode([...reliedOn, ...inBaseline].map(({ mode }) => mode)),
    owesDebate: inBaseline.some(({ debated }) => !debated) || undefined,
    vouchers: ledger.vouchersOf(saved ? [...reliedOn, saved] : reliedOn),
  });
}

function applySafeguardsAndTiers(review: Review): void {
  const { session, draft, services: { store } } = review;
  const { settings, plan } = session;
  if (session.base?.kind === "baseline" || (session.inheritedMode && !session.base)) {
    review.afterwards(() => countIncremental(store, session));
  }
  if (settings.pipeline && !session.fullReviewDue && filesWith(plan, isPending).length > 0) {
    draft.replan(closeTiers(plan));
    escalate(draft, settings.pipeline.startTier, { budgeted: true });
  }
  sample(draft, review);
}
