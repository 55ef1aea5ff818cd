// What the converged reviews of a repository have read of a new plan.
import type { LineRange } from "../../base/range.ts";
import { pacer } from "../../base/work.ts";
import { counts, isSevere } from "../../debate/state/issue.ts";
import { isDebated, issuesOf, MODES, rigourOf, type Session } from "../../debate/state/session.ts";
import { isRead, type Place, type PlannedFile, TIERS } from "../../plan/plan.ts";
import type { Review } from "../review.ts";
import type { Alteration } from "../context/changed_file.ts";
import { editsSince, seenBefore } from "./seen_before.ts";
import { isSparable } from "./take_over.ts";

/** Placing a session on a branch takes a walk through git's history, so only the closest are considered. */
const MAX_CANDIDATES = 40;

export interface EarlierReading {
  read: Place[];
  /** The reviews that read it. */
  readers: Session[];
  /** What the branch has changed since. Whatever uses that has to be judged again. */
  alterations: Alteration[];
}

/** `sessions` run from oldest to newest. */
export async function earlierReading(
  review: Review,
  sessions: readonly Session[],
  isOfBranch: (session: Session) => Promise<boolean>,
): Promise<EarlierReading> {
  const { session } = review;
  const files = [...session.plan.files.values()];
  const subjects = files.filter((file) => !isContext(file));
  const candidates = await closestFirst(
    sessions.filter((earlier) => canStandIn(earlier, session)),
    subjects,
    isOfBranch,
  );
  const reading: EarlierReading = { read: [], readers: [], alterations: [] };
  const pace = pacer(review.work);

  for (const file of subjects) {
    await pace();
    const reader = candidates.find((earlier) =>
      hasRead(earlier, file) && !isContext(earlier.plan.files.get(file.path)!)
    );
    const edits = reader && editsSince(review, file.path, reader);
    if (!edits) {
      const { path, change } = file;
      if (change && !candidates.some((earlier) => hasSame(earlier, file))) {
        reading.alterations.push({ path, ...change, before: review.copyOf(change.baseHash) });
      }
      continue;
    }
    addRead(reading, file, reader, await seenBefore(review, file, reader, edits));
    if (edits.ownHunks.length > 0) {
      reading.alterations.push({ path: file.path, before: edits.before, hunks: edits.ownHunks });
    }
  }
  // Unchanged code was read for the sake of some change, so only a review of this change can stand in for it.
  const readers = candidates.filter((earlier) => reading.readers.includes(earlier));
  for (const file of files.filter(isContext)) {
    await pace();
    const reader = readers.find((earlier) => hasRead(earlier, file));
    const edits = reader && editsSince(review, file.path, reader);
    if (edits) addRead(reading, file, reader, await seenBefore(review, file, reader, edits));
  }
  if (readers.length > 0 && await isOfBranch(readers[0])) reading.alterations.push(...takenBack(review, readers[0]));
  return reading;
}

/** A FAIL that no finding explains is a reviewer's doubt, which a later review must not pass over unread. */
function canStandIn(earlier: Session, session: Session): boolean {
  if (earlier.ended?.blockers.length !== 0 || earlier.triage) return false;
  const isExplained = issuesOf(earlier).some((issue) => counts(issue) && isSevere(issue.severity));
  if (earlier.ended.verdict === "FAIL" && !isExplained) return false;
  const tier = session.settings.pipeline?.startTier ?? "exhaustive";
  return MODES.indexOf(rigourOf(earlier)) >= MODES.indexOf(rigourOf(session)) &&
    TIERS.indexOf(earlier.plan.tier ?? "exhaustive") >= TIERS.indexOf(tier);
}

/** By how many files they saw as they are now; among equals this branch's first, and then the newest. */
async function closestFirst(
  sessions: readonly Session[],
  files: readonly PlannedFile[],
  isOfBranch: (session: Session) => Promise<boolean>,
): Promise<Session[]> {
  const matches = new Map<Session, number>();
  for (const session of [...sessions].reverse()) {
    if (!files.some(({ path }) => session.plan.files.has(path))) continue;
    matches.set(session, files.filter((file) => hasSame(session, file)).length);
  }
  const ranked: { session: Session; rank: number }[] = [];
  for (const [session, same] of [...matches].sort(([, a], [, b]) => b - a).slice(0, MAX_CANDIDATES)) {
    ranked.push({ session, rank: 2 * same + Number(await isOfBranch(session)) });
  }
  return ranked.sort((a, b) => b.rank - a.rank).map(({ session }) => session);
}

/** Planned only because it uses the change, or is used by it. */
function isContext({ change, units }: PlannedFile): boolean {
  return !change && units.every(({ reason }) => reason === "affected");
}

function hasSame({ plan }: Session, { path, hash, change }: PlannedFile): boolean {
  const then = plan.files.get(path);
  return then?.hash === hash && !isContext(then) && then.change?.from === change?.from;
}

function hasRead(earlier: Session, { path }: PlannedFile): boolean {
  return Boolean(earlier.plan.files.get(path)?.units.some(isRead)) && isDebated(earlier, path);
}

function addRead(reading: EarlierReading, file: PlannedFile, reader: Session, ranges: readonly LineRange[]): void {
  if (ranges.length === 0 || !file.units.some(isSparable)) return;
  for (const { startLine, endLine } of ranges) reading.read.push({ path: file.path, startLine, endLine });
  if (!reading.readers.includes(reader)) reading.readers.push(reader);
}

/** Changes that the earlier review saw and the branch has dropped. The code that it kept may have relied on them. */
function takenBack(review: Review, earlier: Session): Alteration[] {
  const alterations: Alteration[] = [];
  for (const { path, change } of earlier.plan.files.values()) {
    if (!change || review.session.plan.files.get(path)?.change) continue;
    const edits = editsSince(review, path, earlier);
    if (edits?.ownHunks.length) alterations.push({ path, before: edits.before, hunks: edits.ownHunks });
  }
  return alterations;
}
