// What the findings of a repository's earlier sessions mean for a new review.
import { isWithin } from "../../base/is_within.ts";
import { overlaps } from "../../base/range.ts";
import { confirmedAt, newestOfEach, type Recorded, recordsOf, type Unsettled } from "../../debate/standing/records.ts";
import { flawedCode, isOpen, type Issue } from "../../debate/state/issue.ts";
import type { Location } from "../../debate/state/location.ts";
import type { FindingMention, Session, StandingPlace } from "../../debate/state/session.ts";
import type { Review } from "../review.ts";
import type { ContentEvidence } from "../standing/content_evidence.ts";
import type { EarlierFinding } from "./carry_findings.ts";

const MAX_MENTIONS = 10;
/** How many of the latest resolutions are looked for in the plan. */
const MAX_RESOLUTIONS = 30;

/** Those that the gate would hold, those of this branch, and those of the reviews whose reading is taken over. */
export async function findingsToCarry(
  { session: { target } }: Review,
  unsettled: readonly Unsettled[],
  readers: readonly Session[],
  evidence: ContentEvidence,
): Promise<EarlierFinding[]> {
  const wanted: Unsettled[] = [];
  for (const found of unsettled) {
    const { issue, session, place } = found;
    if (!isWithin((place ?? issue.citation).path, target) && !isWithin(session.target, target)) continue;
    const isHeld = found.isHeld && !found.isPreExisting;
    // What is older than the change belongs to a review only while that review is about the same file.
    const isOwn = readers.includes(session) || (!found.isPreExisting && await evidence.isOfBranch(session));
    if (isHeld || isOwn) wanted.push(found);
  }
  return newestOfEach(wanted).map((found) => ({ issue: asItStands(found), sessionId: found.session.id }));
}

/** A finding that was closed stands again where the content lacks its fix, or its heirs were never judged. */
function asItStands({ issue, place, isPreExisting }: Unsettled): Issue {
  if (!place) return issue.citation.base ? { ...issue, fix: issue.fix ?? { files: [issue.citation.path] } } : issue;
  const introduced = issue.introduced === false ? !isPreExisting : issue.introduced;
  const standing = { ...issue, citation: place, introduced };
  // A fix that was recorded beside the cited code is still to be checked.
  if (isOpen(issue)) return issue.fix?.before ? { ...standing, fix: null } : standing;
  const status = confirmedAt(issue) ? "CONFIRMED" : "RAISED";
  return { ...standing, status, fix: null, mergedInto: undefined, splitInto: undefined };
}

export function standingPlaces(unsettled: readonly Unsettled[]): StandingPlace[] {
  return newestOfEach(unsettled).flatMap(({ issue: { fingerprint, category }, place }) => {
    if (!place) return [];
    const { path, hash, startLine, endLine } = place;
    return [{ fingerprint, category, path, hash, startLine, endLine }];
  });
}

/** The findings whose code changed unchecked, and the resolved ones whose fix is in the plan. */
export async function mentionsFor(
  review: Review,
  sessions: readonly Session[],
  unsettled: readonly Unsettled[],
  evidence: ContentEvidence,
): Promise<FindingMention[]> {
  const { target } = review.session;
  const changed = newestOfEach(unsettled.filter(({ place, isHeld }) => !place && isHeld))
    .filter(({ issue }) => isWithin(issue.citation.path, target));
  const mentions = changed.reverse().map((found) => mention(found, "changed", flawedCode(found.issue)));

  const stillOpen = new Set(unsettled.map(({ issue }) => issue.fingerprint));
  const resolved = sessions.flatMap(recordsOf).filter(({ issue, undoneAt }) =>
    issue.status === "RESOLVED" && !undoneAt && !stillOpen.has(issue.fingerprint)
  );
  for (const recorded of newestOfEach(resolved).reverse().slice(0, MAX_RESOLUTIONS)) {
    const location = await fixUnderReview(review, recorded, evidence);
    if (location) mentions.push(mention(recorded, "resolved", location));
  }
  return mentions.slice(0, MAX_MENTIONS);
}

async function fixUnderReview(
  { session: { plan } }: Review,
  { issue, session }: Recorded,
  evidence: ContentEvidence,
): Promise<Location | undefined> {
  const { citation, fix } = issue;
  const fixedFiles = (fix?.files ?? []).flatMap((path) => plan.files.get(path) ?? []);
  const planned = fixedFiles.filter(({ units }) => units.length > 0);
  if (planned.length === 0) return undefined;
  if (fix?.before && !citation.base) {
    const place = await evidence.finder.find(await evidence.finder.markOf(citation, session.id));
    if (place) return plan.files.get(place.path)?.units.some((unit) => overlaps(unit, place)) ? place : undefined;
  }
  // The fix lies beside the cited code, or is being rewritten.
  const changed = planned.find(({ change }) => change) ?? (plan.files.has(citation.path) && !fix?.before && planned[0]);
  if (!changed || !await evidence.isOfBranch(session)) return undefined;
  return changed.path === citation.path ? citation : { path: changed.path, ...changed.units[0] };
}

function mention({ issue, session }: Recorded, state: FindingMention["state"], at: Location): FindingMention {
  const { id, category, summary } = issue;
  const { path, startLine, endLine, base } = at;
  return { state, sessionId: session.id, id, category, summary, location: { path, startLine, endLine, base } };
}
