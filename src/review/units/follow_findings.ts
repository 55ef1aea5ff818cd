// Keeps findings on their code while files change.
import { citationAt, locate } from "../../debate/state/citation.ts";
import { followIssue, noteRestored, restoreFlaw } from "../../debate/rules/follow_issue.ts";
import { flawedCode, isOpen, type Issue } from "../../debate/state/issue.ts";
import { isEditedSince, issuesOf } from "../../debate/state/session.ts";
import { editsOldLines } from "../../plan/hunks.ts";
import { GONE, type PlannedFile } from "../../plan/plan.ts";
import { hunksSince } from "./plan_files.ts";
import type { Review } from "../review.ts";

export function followIssues(review: Review): void {
  const { session, draft } = review;
  const inCurrentCode = issuesOf(session).filter(({ citation }) => !citation.base);
  for (const [path, issues] of Map.groupBy(inCurrentCode, ({ citation }) => citation.path)) {
    followFile(review, path, issues);
  }
  for (const issue of issuesOf(session)) {
    if (isFixUndone(review, issue)) restoreFlaw(draft, issue, issue.citation);
    else if (isRemovalUndone(review, issue)) noteRestored(draft, issue);
    else if (issue.citation.hash === GONE) followRename(review, issue);
  }
}

function followFile(review: Review, path: string, issues: readonly Issue[]): void {
  const { session, draft } = review;
  const planned = session.ended ? undefined : session.plan.files.get(path)?.hash;
  const hash = planned ?? review.source(path)?.hash ?? GONE;
  for (const [oldHash, moved] of Map.groupBy(issues, ({ citation }) => citation.hash)) {
    if (oldHash === hash) continue;
    const source = review.source(path);
    review.noteEdit(path, source?.hash, oldHash);
    if (source) review.keep(path, source);
    const before = review.copyOf(oldHash, moved[0].carriedFrom);
    const now = source && { path, hash: source.hash, lines: source.lines, hunks: before && hunksSince(before, source) };
    for (const issue of moved) followIssue(draft, issue, now);
  }
}

/** Looks for the code of a file that is gone in the files that are new. */
function followRename(review: Review, issue: Issue): void {
  const { plan, edits } = review.session;
  const flawed = flawedCode(issue);
  const isNew = ({ path, change }: PlannedFile) =>
    change?.from === flawed.path || change?.status === "added" || edits.get(path)?.[0].before === GONE;
  for (const { path } of [...plan.files.values()].filter(isNew)) {
    const source = review.source(path);
    const place = source && locate(flawed, source.lines);
    if (!source || !place) continue;
    review.keep(path, source);
    return restoreFlaw(review.draft, issue, citationAt({ path, ...place }, source));
  }
}

function isFixUndone(review: Review, issue: Issue): boolean {
  const unfixed = issue.fix?.unfixed ?? [];
  return (isOpen(issue) || issue.status === "RESOLVED") && unfixed.length > 0 &&
    unfixed.every(({ path, hash }) => review.knownHash(path) === hash);
}

/** A finding about removed code has no lines to follow. What can change is that the code is put back. */
function isRemovalUndone({ session }: Review, issue: Issue): boolean {
  const { base, path } = issue.citation;
  if (!base || !isOpen(issue) || issue.fix || session.ended) return false;
  const file = session.plan.files.get(path);
  return file !== undefined && isEditedSince(session, issue) &&
    !editsOldLines(file.change?.hunks ?? [], issue.citation);
}
