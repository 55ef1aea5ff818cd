// What the earlier reviews of a repository offer to a new one.
import { lineCount } from "../../base/range.ts";
import { plural } from "../../base/text.ts";
import { unsettledIn } from "../../debate/standing/ledger.ts";
import { issuesOf, type Resumed, rigourOf, type Session } from "../../debate/state/session.ts";
import { GONE } from "../../plan/plan.ts";
import type { Review } from "../review.ts";
import { commitOf } from "../scope/find_base.ts";
import { ContentEvidence } from "../standing/content_evidence.ts";
import { hashAt } from "../standing/past_files.ts";
import type { Alteration } from "../context/changed_file.ts";
import { planContext } from "../units/plan_places.ts";
import { findingsToCarry, mentionsFor, standingPlaces } from "./earlier_findings.ts";
import { type EarlierReading, earlierReading } from "./earlier_reading.ts";
import { type EarlierWork, takeOver } from "./take_over.ts";

export interface Resumption extends EarlierWork {
  /** The sessions that it draws on, oldest first. */
  sessions: Session[];
  /** What the branch has changed since they read it. */
  alterations: Alteration[];
}

/**
 * Looks at the repository's sessions, which every review does: the briefs mention their findings whether or not it
 * resumes. Without `withReading`, only findings are offered.
 */
export async function workInRepository(
  review: Review,
  sessions: readonly Session[],
  { withReading }: { withReading: boolean },
): Promise<Resumption> {
  const { session, draft } = review;
  const changedPaths = [...session.plan.files.values()]
    .filter(({ change }) => change || !session.base)
    .map(({ path }) => path);
  const evidence = new ContentEvidence(review, { head: session.head, mergeBase: commitOf(session.base), changedPaths });
  const unsettled = await unsettledIn(sessions, evidence);
  const mentions = await mentionsFor(review, sessions, unsettled, evidence);
  const standing = standingPlaces(unsettled);
  if (mentions.length + standing.length > 0) draft.record({ type: "termsSettled", terms: { mentions, standing } });

  const nothing: EarlierReading = { read: [], readers: [], alterations: [] };
  const { read, readers, alterations } = withReading
    ? await earlierReading(review, sessions, evidence.isOfBranch)
    : nothing;
  const findings = await findingsToCarry(review, unsettled, readers, evidence);
  const isDrawnOn = (earlier: Session) =>
    readers.includes(earlier) || findings.some(({ sessionId }) => sessionId === earlier.id);
  return {
    saving: "previous",
    read,
    rigours: readers.map((reader) => ({ mode: rigourOf(reader), debated: true })),
    findings,
    sessions: sessions.filter(isDrawnOn),
    alterations: read.length > 0 ? alterations : [],
  };
}

/** Takes over the offers together with the resumption, and reopens whatever uses code that has changed since. */
export async function resume(review: Review, resumption: Resumption, offers: readonly EarlierWork[]): Promise<void> {
  const { session, draft } = review;
  noteEditsSince(review, resumption);
  await takeOver(review, [resumption, ...offers]);
  await planContext(review, resumption.alterations, session.settings.differential?.maxAffectedDepth ?? 1);
  // The earlier sessions may be deleted, so this one holds its own copies of what it relies on.
  for (const path of new Set(resumption.read.map(({ path }) => path))) {
    const source = review.source(path);
    if (source) review.keep(path, source);
  }
  draft.record({ type: "termsSettled", terms: { resumed: resumedFrom(session, resumption) } });
}

/** Records how the files have changed since the carried findings last stood unfixed, so that a fix can name them. */
function noteEditsSince(review: Review, { findings, sessions }: Resumption): void {
  const { session, draft } = review;
  const changed = [...session.plan.files.values()].filter(({ change }) => change).map(({ path }) => path);
  for (const { issue, sessionId } of findings) {
    const earlier = sessions.find(({ id }) => id === sessionId)!;
    for (const path of new Set([issue.citation.path, ...issue.fix?.files ?? [], ...changed])) {
      if (session.edits.has(path)) continue;
      const change = session.plan.files.get(path)?.change;
      const before = hashAt(earlier, path, issue.unfixedAt) ?? (change && (change.baseHash ?? GONE));
      const after = review.source(path)?.hash ?? GONE;
      if (before === undefined || before === after) continue;
      for (const copy of [review.copyOf(before, sessionId), review.source(path)]) if (copy) review.keep(path, copy);
      draft.record({ type: "edited", path, before, after });
    }
  }
}

function resumedFrom(session: Session, { sessions }: Resumption): Resumed {
  const spared = [...session.plan.files.values()].flatMap(({ units }) => units)
    .filter(({ state, saving }) => state === "cached" && saving === "previous");
  return {
    sessionIds: sessions.map(({ id }) => id),
    linesSpared: spared.reduce((sum, unit) => sum + lineCount(unit), 0),
    carried: issuesOf(session).length,
  };
}

/** For a review that did not ask to resume. Undefined if that would have changed nothing. */
export function adviceToResume({ read, findings }: Resumption, session: Session): string | undefined {
  const lines = read.reduce((sum, range) => sum + lineCount(range), 0);
  const own = new Set(issuesOf(session).map(({ fingerprint }) => fingerprint));
  const others = findings.filter(({ issue }) => !own.has(issue.fingerprint));
  const gains: string[] = [];
  if (lines > 0) gains.push(`spare up to ${plural(lines, "line")} that earlier reviews have read`);
  if (others.length > 0) gains.push(`carry in ${plural(others.length, "open finding")}`);
  if (gains.length === 0) return undefined;
  return `Starting again with differentialConfig.resume: true would ${gains.join(" and ")}.`;
}
