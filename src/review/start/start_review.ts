// Builds the terms and the plan of a new review.
import { Refusal } from "../../base/refusal.ts";
import { clip, listSome, oneLine } from "../../base/text.ts";
import type { StartOptions } from "../../debate/state/options.ts";
import { ifOn, settingsOf } from "../../debate/state/settings.ts";
import type { Change } from "../../git/repository.ts";
import { filesWith, isPending, unreadSource } from "../../plan/plan.ts";
import { isWithin } from "../../base/is_within.ts";
import { closeTiers } from "../../plan/tiers.ts";
import type { Call } from "../call.ts";
import { openWorkspace } from "../open_project.ts";
import { planContext } from "../units/plan_places.ts";
import { baseFor, commitOf } from "../scope/find_base.ts";
import { readBaseline } from "../scope/saved_baseline.ts";
import { workInBaseline } from "../reuse/baseline.ts";
import { workInCache } from "../reuse/cache.ts";
import { adviceToResume, resume, workInRepository } from "../reuse/resume.ts";
import { type EarlierWork, takeOver } from "../reuse/take_over.ts";
import { openReview } from "./create_session.ts";
import { offerParts } from "./offer_parts.ts";
import { refuseMissingTarget } from "./missing_target.ts";
import { countIncremental, fullReviewDue } from "../reuse/periodic.ts";
import { escalate, sample } from "../units/tiers_and_samples.ts";
import { planFiles } from "../units/plan_files.ts";
import { projectTermsOf } from "../scope/project_terms.ts";
import { Review } from "../review.ts";
import { scopeOfReview } from "../scope/scope.ts";
import { recallSecrets } from "../scope/recall_secrets.ts";

export interface StartRequest extends StartOptions {
  target: string;
  requirements: string;
  workingDir: string;
}

export interface Started {
  review: Review;
  /** What git says has changed. */
  changes?: Change[];
  /** What resuming would have gained, for a review that did not. */
  notice?: string;
}

export async function startReview(call: Call, request: StartRequest): Promise<Started> {
  const { services } = call;
  const workspace = openWorkspace(services, request.workingDir);
  const target = workspace.relative(request.target);
  const settings = settingsOf(request);
  const differential = ifOn(request.differentialConfig);
  const asked = differential && await baseFor(call, workspace, differential.baseRef);
  if (differential?.fallbackToFullIfNoBaseline === false && !asked) {
    throw new Refusal("NO_BASELINE", {
      problem: "This workspace has no saved baseline to compare with.",
      next:
        "Call elenchus_start_session with a git ref as baseRef, or review everything and call elenchus_save_baseline.",
    });
  }
  const resumes = differential?.resume === true;
  const leansOnEarlier = asked?.kind === "baseline" || ((settings.cache || resumes) && asked?.kind !== "git");
  const due = leansOnEarlier
    ? fullReviewDue(services.store, { workspace: workspace.root, target, settings })
    : undefined;
  const base = due ? undefined : asked;
  const { alwaysFullPatterns, ...project } = await projectTermsOf(services, workspace, commitOf(base));

  const { sessions } = await services.sessions.history({ workspace: workspace.root, worktrees: true });
  const review = await openReview(call, workspace, target, {
    requirements: request.requirements,
    settings: {
      ...settings,
      differential: base && settings.differential,
      alwaysFullPatterns: [...settings.alwaysFullPatterns, ...alwaysFullPatterns],
    },
    project,
    base,
    fullReviewDue: due,
  }, sessions);
  const changes = await planTarget(review);
  await recallSecrets(review);
  // Only now are the code's secrets known, and the requirements are already part of the terms.
  const requirements = review.withoutSecrets(request.requirements);
  if (requirements !== request.requirements) return await startReview(call, { ...request, requirements });
  await planAroundChanges(review);

  const offers: EarlierWork[] = [];
  if (settings.cache && !due) offers.push(await workInCache(review));
  const saved = asked?.kind === "baseline" && readBaseline(services.store, workspace.root);
  if (saved) offers.push(workInBaseline(review.session, saved));
  const resumption = await workInRepository(review, sessions, { withReading: differential !== undefined && !due });
  if (resumes) await resume(review, resumption, offers);
  else await takeOver(review, offers);
  applySafeguardsAndTiers(review);
  await offerParts(review);
  return { review, changes, notice: resumes ? undefined : adviceToResume(resumption, review.session) };
}

/** Returns what git says has changed, which includes files that are skipped. */
async function planTarget(review: Review): Promise<Change[] | undefined> {
  const scope = await scopeOfReview(review);
  const { files, skipped } = await planFiles(review, scope.subjects);
  review.draft.record({
    type: "planned",
    files,
    skipped: [...scope.skipped, ...skipped].sort((a, b) => a.path < b.path ? -1 : 1),
  });
  refuseIfEmpty(review);
  return scope.changes?.filter(({ path, from }) =>
    [path, from ?? path].some((name) => isWithin(name, review.session.target))
  );
}

function refuseIfEmpty({ session: { plan, base, target }, workspace }: Review): void {
  const shown = oneLine(clip(target, 200));
  if (plan.files.size + plan.skipped.length === 0) refuseMissingTarget(workspace, target);
  if (base || filesWith(plan, ({ saving }) => saving !== "too-long").length > 0) return;
  const leftOut = [...plan.skipped, ...unreadSource({ ...plan, skipped: [] })].map(({ path, reason }) =>
    `${path} (${reason})`
  );
  throw new Refusal("EMPTY_TARGET", {
    problem: `${shown} holds no code that can be reviewed.${
      leftOut.length > 0 ? ` Skipped: ${listSome(leftOut)}.` : ""
    }`,
    next: "Call elenchus_start_session with a target that holds source files.",
  });
}

async function planAroundChanges(review: Review): Promise<void> {
  const { session: { settings, plan }, draft } = review;
  const alterations = [...plan.files.values()].flatMap(({ path, change }) =>
    change ? [{ path, ...change, before: review.copyOf(change.baseHash) }] : []
  );
  if (alterations.length > 0) {
    const gaps = await planContext(review, alterations, settings.differential?.maxAffectedDepth ?? 0);
    draft.record({ type: "termsSettled", terms: gaps });
  }
}

function applySafeguardsAndTiers(review: Review): void {
  const { session, draft, services: { store } } = review;
  const { settings, plan } = session;
  if (session.base?.kind === "baseline" || (session.inheritedMode && !session.base)) {
    review.afterwards(() => countIncremental(store, session));
  }
  if (settings.pipeline && !session.fullReviewDue && filesWith(plan, isPending).length > 0) {
    draft.replan(closeTiers(plan));
    escalate(review, settings.pipeline.startTier, { budgeted: true });
  }
  sample(review);
}
