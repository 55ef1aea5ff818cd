// Where this clone's gate may differ from a teammate's.
import { Refusal } from "../base/refusal.ts";
import type { Base } from "../debate/state/session.ts";
import type { GateReason, GateView } from "../debate/views/gate_view.ts";
import type { Project } from "../review/open_project.ts";
import { storedKeyPair } from "../review/record/own_key.ts";
import { FETCHED_REFS } from "../review/record/ref_names.ts";
import { listedKeys } from "../review/record/trust.ts";
import { tryRepository } from "../review/scope/repository.ts";
import { noReview, type ReviewedFolder } from "./reviewed_folder.ts";

const LOCAL_DECISION: GateReason = {
  code: "LOCAL_DECISION",
  message: "Your decisions count only in this clone, so the gate of a teammate or of CI ignores them. " +
    'Ask somebody who may decide, or have "decide" added to your key\'s "may" in .elenchus.json on the base.',
};

const NOT_FETCHED: GateReason = {
  code: "NOT_FETCHED",
  message: "This clone has fetched no shared review. " +
    "If a teammate has shared one, run `elenchus config git | sh` and then `git fetch`.",
};

export async function teamWarnings(project: Project, view: GateView, base?: Base): Promise<GateReason[]> {
  const warnings: GateReason[] = [];
  if (view.decisions.some(({ signedBy }) => !signedBy)) warnings.push(...await decisionWarnings(project, base));
  const lacksReview = view.reasons.some(({ code }) => ["NO_REVIEW", "NOT_REVIEWED", "EDITED"].includes(code));
  if (lacksReview && await isUnfetched(project, base)) warnings.push(NOT_FETCHED);
  return warnings;
}

/** For a command that has no warnings to say that in. */
export async function noReviewYet(folder: ReviewedFolder): Promise<Refusal> {
  const { code, message: problem, next } = noReview(folder);
  return new Refusal(code, { problem, next: await isUnfetched(folder) ? `${next} ${NOT_FETCHED.message}` : next });
}

/** A data directory with no key shares nothing, or signs with a key that it is given, as in CI. */
export async function decisionWarnings(project: Project, base?: Base): Promise<GateReason[]> {
  const own = storedKeyPair(project.services)?.publicKey;
  if (!own) return [];
  const listed = await listedKeys(project, base);
  const mayDecide = listed.some(({ key, may }) => key === own && may.includes("decide"));
  return listed.length === 0 || mayDecide ? [] : [LOCAL_DECISION];
}

async function isUnfetched(project: Project, base?: Base): Promise<boolean> {
  const own = storedKeyPair(project.services)?.publicKey;
  const hasTeammates = (await listedKeys(project, base)).some(({ key }) => key !== own);
  return hasTeammates && await tryRepository(project, (git) => git.side.below([FETCHED_REFS]).length) === 0;
}
