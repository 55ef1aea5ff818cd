// What follows for the plan when findings come, go or change their severity.
import { remember } from "../../base/collections.ts";
import { MAX_TRACED_CHARS } from "../../base/limits.ts";
import { overlaps } from "../../base/range.ts";
import { Refusal } from "../../base/refusal.ts";
import { pacer } from "../../base/work.ts";
import type { Citation } from "../../debate/citation.ts";
import { counts, type Impact, isSevere, type Issue } from "../../debate/issue.ts";
import { precedentFor } from "../../debate/memory.ts";
import { issuesOf } from "../../debate/session.ts";
import { enclosingDefinition } from "../../plan/context.ts";
import { type Place, type PlannedFile, spared, type Unit } from "../../plan/plan.ts";
import { widenAround } from "../../plan/sampling.ts";
import { tierAfter } from "../../plan/tiers.ts";
import { without } from "../../plan/units.ts";
import { isWorthReading, planPlaces, riskiestFirst, surroundingsOf } from "./affected.ts";
import { escalate } from "./pipeline.ts";
import { tracked } from "./planning.ts";
import type { Review } from "./review.ts";

const DEPENDENTS_TO_READ = 3;
const USES_TO_READ = 6;
const LISTED_DEPENDENTS = 10;

/** What one call has worked out, by file and definition. Tracing a definition parses its file again. */
interface Impacts {
  known: Map<string, Promise<Impact | undefined>>;
  tracedChars: number;
}

export async function settle(review: Review): Promise<void> {
  if (!review.hasWorkspace) return;
  const { draft, session } = review;
  const raised = draft.events.flatMap((event) =>
    event.type === "raised" && !event.issue.carriedFrom ? [event.issue] : []
  );
  const impacts: Impacts = { known: new Map(), tracedChars: 0 };
  const pace = pacer(review.work);
  for (const issue of raised) {
    await pace();
    track(review, issue.citation.path);
    const precedent = precedentFor(issue, session.precedents, (citation) => linesAt(review, citation));
    const impact = await impactOf(review, issue.citation, impacts);
    if (impact || precedent) draft.record({ type: "issueChanged", id: issue.id, set: { impact, precedent } });
    if (isInSample(session.plan.files.get(issue.citation.path), issue)) {
      closeSample(review, issue.citation.path, 1, isSevere(issue.severity));
    }
  }
  escalateIfSevere(review);
  await planImpact(review);
}

/** Has the session follow a file's changes, whether or not any of it is to be read. */
export function track(review: Review, path: string): void {
  const source = review.session.plan.files.has(path) ? undefined : review.source(path);
  if (!source) return;
  review.keep(path, source);
  review.draft.replan([tracked(review, path, source)]);
}

function linesAt(review: Review, { base, hash, path }: Citation): readonly string[] {
  return (base ? review.copyOf(hash) : review.source(path))?.lines ?? [];
}

async function impactOf(review: Review, citation: Citation, impacts: Impacts) {
  const { path, base } = citation;
  const source = review.source(path);
  if (!source) return undefined;
  const outline = (text: string) => review.index.outlineOfText(path, text, review.work);
  const name = enclosingDefinition(await outline(base ? linesAt(review, citation).join("\n") : source.text), citation)
    ?.name;
  const definition = (await outline(source.text)).find((current) => current.name === name && current.kind !== "test");
  const key = (traced?: string) => `${path}\n${traced}`;
  const affords = impacts.tracedChars < MAX_TRACED_CHARS || impacts.known.has(key(name));
  const traced = affords ? definition?.name : undefined;
  return await remember(impacts.known, key(traced), () => {
    impacts.tracedChars += source.text.length;
    return rippleFrom(review, path, traced);
  });
}

async function rippleFrom(review: Review, path: string, definition: string | undefined): Promise<Impact | undefined> {
  try {
    const { affected, tests, callSites, riskLevel } = await review.index.ripple(
      path,
      { name: definition },
      review.work,
    );
    // A private helper has no outside call site of its own: it is reached through its callers in the same file.
    const outside = callSites.filter((site) => site.path !== path);
    const sites = outside.length > 0 ? outside : affected.filter(({ depth }) => depth === 1);
    const ranked = riskiestFirst(review, sites).filter(isWorthReading(review));
    const riskiest = new Set(ranked.slice(0, DEPENDENTS_TO_READ).map((site) => site.path));
    const { places } = await surroundingsOf(
      review,
      ranked.filter((site) => riskiest.has(site.path)).slice(0, USES_TO_READ),
    );
    return {
      definition,
      totalAffected: affected.length,
      riskLevel,
      affected: affected.slice(0, LISTED_DEPENDENTS),
      tests: tests.slice(0, LISTED_DEPENDENTS),
      uses: [...new Map(places.map((place) => [JSON.stringify(place), place])).values()],
    };
  } catch (error) {
    // No graph reaches this file, as for SQL or an ignored file. The finding stands without an impact.
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

function isInSample(file: PlannedFile | undefined, { citation }: Issue): boolean {
  return file?.units.some((unit) => unit.reason === "sampled" && overlaps(unit, citation)) ?? false;
}

/** Returns the files that the result brought back into the plan. */
export function closeSample({ draft, session }: Review, path: string, issuesFound: number, severe: boolean): string[] {
  draft.record({
    type: "sampleClosed",
    path,
    issuesFound: Math.max(issuesFound, session.sampleResults.get(path) ?? 0),
  });
  const widened = issuesFound > 0 ? widenAround(session.plan, path, severe) : [];
  draft.replan(widened);
  return widened.map((file) => file.path);
}

export function severeFindings({ session }: Review): Issue[] {
  return issuesOf(session).filter((issue) => counts(issue) && isSevere(issue.severity));
}

function escalateIfSevere(review: Review): void {
  const { plan, settings } = review.session;
  const higher = plan.tier && tierAfter(plan.tier);
  if (!higher || !settings.pipeline?.autoEscalate) return;
  const becameSevere = ({ transitions }: Issue) =>
    transitions.some((step) => step.at === review.draft.at && (step.action === "RAISE" || step.severity));
  const cause = severeFindings(review).find(becameSevere);
  if (cause) escalate(review, higher, { reason: `${cause.id} is ${cause.severity}.`, budgeted: true });
}

/** The uses of severely flawed code are in the plan for as long as the finding counts. */
async function planImpact(review: Review): Promise<void> {
  const { plan } = review.session;
  const usesOf = (issues: Issue[]) => issues.flatMap((issue) => issue.impact?.uses ?? []);
  const wanted = usesOf(severeFindings(review));
  // The session that raised a carried finding has planned its uses, at the lines that they had then.
  const own = usesOf(severeFindings(review).filter(({ carriedFrom }) => !carriedFrom));
  const isUnplanned = (place: Place) =>
    without([place], plan.files.get(place.path)?.units.filter(({ state }) => state !== "skipped") ?? []).length > 0;
  await planPlaces(review, own.filter(isUnplanned), {
    reopens: ({ state }) => state === "skipped",
    cause: "impact",
  });

  for (const file of [...plan.files.values()]) {
    const isWithdrawn = (unit: Unit) =>
      unit.cause === "impact" && !wanted.some((place) => place.path === file.path && overlaps(place, unit));
    if (!file.units.some(isWithdrawn)) continue;
    const units = file.units.flatMap((unit) =>
      !isWithdrawn(unit) ? [unit] : unit.saving ? [spared(unit, unit.saving)] : []
    );
    review.draft.replan([{ ...file, units }]);
  }
}
