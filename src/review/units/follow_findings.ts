// Keeps findings on their code while files change.
import { followCode, noteCodeChanged, noteRestored, noteUndone, restoreFlaw } from "../../debate/rules/follow_issue.ts";
import { type Citation, isStillNoted } from "../../debate/state/citation.ts";
import type { Draft } from "../../debate/state/draft.ts";
import { flawedCode, isOpen, type Issue } from "../../debate/state/issue.ts";
import { isEditedSince, issuesOf, type Session } from "../../debate/state/session.ts";
import { editsOldLines } from "../../plan/hunks.ts";
import { GONE } from "../../plan/plan.ts";
import type { Review } from "../review.ts";
import { type CodeFinder, finderIn } from "../follow/code_finder.ts";
import { filesAt } from "../follow/past_files.ts";
import type { SessionCode } from "../session_code.ts";
import { hunksSince } from "./plan_files.ts";

/** Where some code that an issue cites is now. */
type Find = (citation: Citation, issue: Pick<Issue, "carriedFrom" | "unfixedAt">) => Promise<Citation | undefined>;

export async function followIssues(review: Review): Promise<void> {
  const { session, draft } = review;
  const onLines = () => issuesOf(session).filter(({ citation, question }) => !citation.note && !question);
  followNotes(review.draft);
  const stale = onLines().filter(({ citation }) => !citation.base && citation.hash !== hashNow(review, citation));
  for (const { citation: { path, hash } } of stale) review.noteEdit(path, review.source(path)?.hash, hash);
  const hasNews = draft.events.some(({ type }) => type === "edited" || type === "rolledBack");
  const find = finderFor(review);

  for (const issue of onLines()) {
    const isStale = stale.includes(issue);
    // Code that a fix took away may come back, in any file.
    const flaw = (isStale || hasNews) && issue.fix?.before && await find(issue.fix.before, issue);
    if (flaw) restoreFlaw(draft, issue, flaw);
    else if (isStale) await followEdit(review.draft, review, issue, find);
  }
  for (const issue of onLines()) {
    if (isFixUndone(review, issue)) restoreFlaw(draft, issue, issue.citation);
    else if (await isRemovalUndone(review.session, issue, find)) noteRestored(draft, issue);
  }
  if (hasNews && session.undone.length > 0) await followUndone(review.draft, find);
  await followAnswers(review.draft, review, find);
}

/** An answer moves with the code that it cites, and lapses when that code changes. */
async function followAnswers(draft: Draft, code: SessionCode, find: Find): Promise<void> {
  const { session } = draft;
  for (const { questionId, reader, citation, keptFrom } of session.ended ? [] : session.answers) {
    if (!citation || citation.base || citation.note || citation.hash === hashNow(code, citation)) continue;
    const place = await find(citation, { carriedFrom: keptFrom, unfixedAt: session.createdAt });
    draft.record({ type: "answerFollowed", questionId, reader, citation: place });
  }
}

/** A finding on a change's note has no lines to follow. It stands for as long as the change does that. */
function followNotes(draft: Draft): void {
  const { session } = draft;
  if (session.ended || session.base?.kind !== "git") return;
  for (const issue of issuesOf(session).filter(({ citation }) => citation.note)) {
    const { citation, fix } = issue;
    const stands = isStillNoted(citation, session.plan.files.get(citation.path)?.change?.note);
    if (stands && fix?.before) restoreFlaw(draft, issue, citation);
    else if (!stands && !fix?.before && isOpen(issue)) noteUndone(draft, issue);
  }
}

function hashNow(code: SessionCode, { path }: Citation): string {
  const planned = code.session.ended ? undefined : code.session.plan.files.get(path)?.hash;
  return planned ?? code.source(path)?.hash ?? GONE;
}

function finderFor(review: Review): Find {
  const { session } = review;
  let finder: CodeFinder | undefined;
  return async (citation, issue) => {
    if (!finder) {
      const changed = [...session.plan.files.values()].filter(({ change }) => change).map(({ path }) => path);
      finder = finderIn(review, [...new Set([...changed, ...session.edits.keys()])]);
    }
    const copyOf = (hash: string) => review.copyOf(hash, issue.carriedFrom);
    const known = filesAt(review, session, issue.unfixedAt, copyOf);
    // Where the session has no record of an earlier state, a file that the change added was not there.
    const isNew = (path: string) =>
      issue.carriedFrom && !session.edits.has(path) && !review.source(citation.path) &&
      session.plan.files.get(path)?.change?.status !== "modified";
    const fileThen = (path: string) => isNew(path) ? Promise.resolve(undefined) : known(path);
    const place = await finder.follow(citation, copyOf(citation.hash), fileThen);
    if (place) review.keep(place.path, review.source(place.path)!);
    return place;
  };
}

async function followEdit(draft: Draft, code: SessionCode, issue: Issue, find: Find): Promise<void> {
  const { path, hash } = issue.citation;
  const place = hash === GONE ? undefined : await find(issue.citation, issue);
  if (place) return followCode(draft, issue, place);
  const source = code.source(path);
  if (source) code.keep(path, source);
  const before = code.copyOf(hash, issue.carriedFrom);
  const file = source && { path, hash: source.hash, lines: source.lines, hunks: before && hunksSince(before, source) };
  noteCodeChanged(draft, issue, file);
}

function isFixUndone(code: SessionCode, issue: Issue): boolean {
  const unfixed = issue.fix?.unfixed ?? [];
  return (isOpen(issue) || issue.status === "RESOLVED") && unfixed.length > 0 &&
    unfixed.every(({ path, hash }) => code.knownHash(path) === hash);
}

/** A finding about removed code has no lines to follow. What can change is that the code is put back. */
async function isRemovalUndone(session: Session, issue: Issue, find: Find): Promise<boolean> {
  const { citation } = issue;
  const file = session.plan.files.get(citation.path);
  if (!citation.base || !isOpen(issue) || issue.fix || session.ended || !file) return false;
  if (!isEditedSince(session, issue)) return false;
  const hasOtherBase = file.change !== undefined && file.change.baseHash !== citation.hash;
  return hasOtherBase ? await find(citation, issue) !== undefined : !editsOldLines(file.change?.hunks ?? [], citation);
}

/** What a rollback took back weighs on the verdict for as long as its code is there. */
async function followUndone(draft: Draft, find: Find): Promise<void> {
  const { session } = draft;
  const isGone = async (issue: Issue) => {
    if (issue.question) return false;
    const flawed = flawedCode(issue);
    const isThere = await find(flawed, issue) !== undefined;
    return flawed.base ? isThere : !isThere;
  };
  const undoneAndGone: string[] = [];
  for (const issue of session.undone.flatMap(({ issues }) => issues)) {
    if (await isGone(issue)) undoneAndGone.push(issue.id);
  }
  if (undoneAndGone.join() === (session.undoneAndGone ?? []).join()) return;
  draft.record({ type: "undoneFollowed", gone: undoneAndGone });
}
