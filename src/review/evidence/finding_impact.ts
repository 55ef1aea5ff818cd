// What else uses the code of a finding, and which of that has to be read.
import { distinct, remember } from "../../base/collections.ts";
import { MAX_TRACED_CHARS } from "../../base/limits.ts";
import { overlaps } from "../../base/range.ts";
import { Refusal } from "../../base/refusal.ts";
import type { Citation } from "../../debate/state/citation.ts";
import { counts, type Impact, isSevere, type Issue } from "../../debate/state/issue.ts";
import { issuesOf } from "../../debate/state/session.ts";
import { enclosingDefinition } from "../../plan/context.ts";
import { type Place, spared, type Unit } from "../../plan/plan.ts";
import { without } from "../../plan/units.ts";
import { isWorthReading, planPlaces, riskiestFirst, surroundingsOf } from "../units/plan_affected.ts";
import type { Review } from "../review.ts";

const DEPENDENTS_TO_READ = 3;
const USES_TO_READ = 6;
const LISTED_DEPENDENTS = 10;

/** What one call has worked out, by file and definition. Tracing a definition parses its file again. */
export interface Impacts {
  known: Map<string, Promise<Impact | undefined>>;
  tracedChars: number;
}

export function linesOfCitedFile(review: Review, { base, hash, path }: Citation): readonly string[] {
  return (base ? review.copyOf(hash) : review.source(path))?.lines ?? [];
}

export async function impactOf(review: Review, citation: Citation, impacts: Impacts): Promise<Impact | undefined> {
  const { path, base } = citation;
  const source = review.source(path);
  if (!source) return undefined;
  const outline = (text: string) => review.index.outlineOfText(path, text, review.work);
  const name = enclosingDefinition(
    await outline(base ? linesOfCitedFile(review, citation).join("\n") : source.text),
    citation,
  )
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
      uses: distinct(places),
    };
  } catch (error) {
    // No graph reaches this file, as for SQL or an ignored file. The finding stands without an impact.
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

export function severeFindings({ session }: Review): Issue[] {
  return issuesOf(session).filter((issue) => counts(issue) && isSevere(issue.severity));
}

/** The uses of severely flawed code are in the plan for as long as the finding counts. */
export async function planImpact(review: Review): Promise<void> {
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
