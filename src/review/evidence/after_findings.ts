// What follows for the plan when findings come, go or change their severity.
import { overlaps } from "../../base/range.ts";
import { pacer } from "../../base/work.ts";
import type { Draft } from "../../debate/state/draft.ts";
import { counts, isSevere, type Issue } from "../../debate/state/issue.ts";
import { issuesOf, type Session } from "../../debate/state/session.ts";
import { isOutOfScope } from "../../debate/progress/interventions.ts";
import { precedentFor } from "../../debate/rules/precedents.ts";
import type { PlannedFile } from "../../plan/plan.ts";
import { widenAround } from "../../plan/sampling.ts";
import { tierAfter } from "../../plan/tiers.ts";
import { applyDecisions } from "../ledger/apply_decisions.ts";
import { precedentsAt } from "../ledger/precedents.ts";
import type { SessionCode } from "../session_code.ts";
import { track } from "../units/plan_places.ts";
import { impactsOf, linesOfCitedFile } from "./finding_impact.ts";
import { escalate } from "../units/tiers_and_samples.ts";
import type { Review } from "../review.ts";

export async function settle(review: Review): Promise<void> {
  if (!review.hasWorkspace) return;
  const { draft, session } = review;
  const raised = draft.events.flatMap((event) =>
    event.type === "raised" && !event.issue.carriedFrom && !event.issue.question ? [event.issue] : []
  );
  const impacts = await impactsOf(review, raised);
  const precedents = await precedentsAt(review, raised.map(({ citation }) => citation.path));
  const pace = pacer(review.work);
  for (const issue of raised) {
    await pace();
    track(review.draft, review, issue.citation.path);
    const precedent = precedentFor(issue, precedents, (citation) => linesOfCitedFile(review, citation));
    const impact = impacts.get(issue);
    const usesScope = isOutOfScope(session, issue) && await usesPlannedCode(review, issue) || undefined;
    if (impact || precedent || usesScope) {
      draft.record({ type: "issueChanged", id: issue.id, set: { impact, precedent, usesScope } });
    }
    if (isInSample(session.plan.files.get(issue.citation.path), issue)) {
      closeSample(draft, issue.citation.path, 1, isSevere(issue.severity));
    }
  }
  for (const { citation } of session.answers) {
    if (citation && !citation.base) track(review.draft, review, citation.path);
  }
  await applyDecisions(review, review.draft);
  escalateIfSevere(draft);
}

/** Its file imports code under review, or its own lines lead there: by `via`, or by a name that is defined there. */
async function usesPlannedCode(code: SessionCode, { citation, via = [] }: Issue): Promise<boolean> {
  const { session: { plan, base }, index, work } = code;
  const isPlanned = (path: string) => Boolean(plan.files.get(path)?.units.length);
  if (via.some(({ path }) => isPlanned(path))) return true;
  const { edges } = await index.graph([citation.path], work);
  if (Object.values(edges).flat().some(isPlanned)) return true;
  if (!base) return false;
  const words = new Set(citation.code.join("\n").match(/[\p{L}\p{N}_$]+/gu));
  for (const { path, change } of plan.files.values()) {
    const text = change && code.source(path)?.text;
    if (text && (await index.outlineOfText(path, text, work)).some(({ name }) => words.has(name))) return true;
  }
  return false;
}

function isInSample(file: PlannedFile | undefined, { citation }: Issue): boolean {
  return file?.units.some((unit) => unit.reason === "sampled" && overlaps(unit, citation)) ?? false;
}

/** Returns the files that the result brought back into the plan. */
export function closeSample(draft: Draft, path: string, issuesFound: number, severe: boolean): string[] {
  const { session } = draft;
  draft.record({
    type: "sampleClosed",
    path,
    issuesFound: Math.max(issuesFound, session.sampleResults.get(path) ?? 0),
  });
  const widened = issuesFound > 0 ? widenAround(session.plan, path, severe) : [];
  draft.replan(widened);
  return widened.map((file) => file.path);
}

function escalateIfSevere(draft: Draft): void {
  const { plan, settings } = draft.session;
  const higher = plan.tier && tierAfter(plan.tier);
  if (!higher || !settings.pipeline?.autoEscalate) return;
  const becameSevere = ({ transitions }: Issue) =>
    transitions.some((step) => step.at === draft.at && (step.action === "RAISE" || step.severity));
  const cause = severeFindings(draft.session).find(becameSevere);
  if (cause) escalate(draft, higher, { reason: `${cause.id} is ${cause.severity}.`, budgeted: true });
}

export function severeFindings(session: Session): Issue[] {
  return issuesOf(session).filter((issue) => counts(issue) && isSevere(issue.severity));
}
