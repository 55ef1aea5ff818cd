// Checks a reported fix against the disk.
import { Refusal } from "../../base/refusal.ts";
import { listSome } from "../../base/text.ts";
import { restoreFlaw } from "../../debate/rules/follow_issue.ts";
import type { Draft } from "../../debate/state/draft.ts";
import { hasPendingFix, type Issue } from "../../debate/state/issue.ts";
import { issuesOf } from "../../debate/state/session.ts";
import { GONE } from "../../plan/plan.ts";
import { MASK } from "../../secrets/mask.ts";
import type { SessionCode } from "../session_code.ts";
import { planPlaces } from "../units/plan_places.ts";
import type { FixedFile } from "./fix_diff.ts";
import { followIssues } from "../units/follow_findings.ts";
import { wholeOf } from "../units/plan_files.ts";
import { sourceAt, tryRepository } from "../scope/repository.ts";
import type { Review } from "../review.ts";
import { refresh } from "../units/catch_up.ts";

/** A file system stamps files from a clock that ticks this coarsely. */
const FILE_CLOCK_LAG_MS = 10;

/** An ended session's plan is closed, but its findings still follow the files in which fixes were recorded. */
export async function followFixes(review: Review): Promise<void> {
  if (!review.hasWorkspace) return;
  for (const path of [...review.session.edits.keys()]) review.noteEdit(path, review.source(path)?.hash);
  await followIssues(review);
}

/** The files among these that really changed. Refuses if there is none. */
export async function changedFilesOf(review: Review, issue: Issue, written: readonly string[]): Promise<FixedFile[]> {
  const paths = [...new Set(written.map((path) => review.workspace.relative(path)))];
  const unseen = paths.filter((path) => review.knownHash(path) === undefined);
  const missing = unseen.filter((path) => review.workspace.stat(path)?.kind !== "file");
  if (missing.length > 0) {
    throw new Refusal("FILE_NOT_FOUND", {
      problem: `There is no file ${listSome(missing)} in the workspace.`,
      next: "Call elenchus_apply_fix with the paths of the files that you edited.",
    });
  }
  const committed = await hashesAtStart(review, unseen);
  const changed = paths.flatMap((path): FixedFile[] => {
    const hash = review.source(path)?.hash ?? GONE;
    // Of a file that the session never saw, only its time and git can tell.
    if (unseen.includes(path)) {
      const before = committed.get(path);
      const since = Math.max(Date.parse(issue.unfixedAt) - FILE_CLOCK_LAG_MS, Date.parse(review.session.createdAt));
      const touched = review.workspace.stat(path)!.mtimeMs > since;
      return touched && before !== hash ? [{ path, before }] : [];
    }
    review.noteEdit(path, hash);
    const firstEdit = review.session.edits.get(path)?.find(({ at }) => at > issue.unfixedAt);
    return firstEdit && firstEdit.before !== hash ? [{ path, before: firstEdit.before }] : [];
  });
  if (changed.length === 0) {
    throw new Refusal("NOTHING_CHANGED", {
      problem: `Nothing has changed in ${listSome(paths)} since ${issue.id} was raised, or last found unfixed. ` +
        "This tool records a fix; it does not make one.",
      next: "Edit and save the files yourself, then call elenchus_apply_fix again.",
    });
  }
  if (await changesNoCode(review, issue, changed)) {
    throw new Refusal("NOTHING_CHANGED", {
      problem: `Only the layout or the comments of ${listSome(changed.map(({ path }) => path))} have changed, ` +
        `which cannot fix ${issue.id}.`,
      next: "Change what the code does and save it, then call elenchus_apply_fix again. If the comment was the flaw, " +
        "the finding's judge rules it INVALID, citing the corrected one.",
    });
  }
  await takeIn(review, changed.filter(({ path }) => unseen.includes(path)).map(({ path }) => path));
  return changed;
}

/** A fix that has since been taken back, but for comments or layout, is no longer one for the Critic to accept. */
export async function dropEmptyFixes(draft: Draft, code: SessionCode): Promise<void> {
  if (!code.hasWorkspace) return;
  for (const issue of issuesOf(code.session).filter(hasPendingFix)) {
    const { before, unfixed = [] } = issue.fix!;
    if (before || unfixed.length === 0) continue;
    const changed = unfixed.map(({ path, hash }) => ({ path, before: hash }));
    if (await changesNoCode(code, issue, changed)) restoreFlaw(draft, issue, issue.citation);
  }
}

async function changesNoCode(code: SessionCode, issue: Issue, changed: readonly FixedFile[]): Promise<boolean> {
  for (const { path, before } of changed) {
    const old = before === GONE ? { lines: [] } : code.copyOf(before);
    const now = code.source(path);
    if (!old || !now) return false;
    const versions = { before: old.lines.join("\n"), after: now.lines.join("\n") };
    // The same lines in another file mean that only a masked value changed, which may well be the fix.
    if (versions.before === versions.after && versions.after.includes(MASK)) return false;
    // A finding that cites only a comment is fixed by rewriting it.
    const comments = !code.session.issues.get(issue.id)!.fix?.before;
    if (!await code.index.isSameCode(path, versions, { comments }, code.work)) return false;
  }
  return true;
}

/** The files in the commit that the session started from, where git can say. */
async function hashesAtStart(code: SessionCode, paths: readonly string[]): Promise<Map<string, string>> {
  const { commit } = code.session.head;
  const hashes = new Map<string, string>();
  if (!commit || paths.length === 0) return hashes;
  await tryRepository(code, (git) => {
    for (const path of paths.filter((path) => code.source(path))) {
      const source = sourceAt(code.workspace, git, commit, path);
      if (!source) continue;
      code.keep(path, source);
      hashes.set(path, source.hash);
    }
  });
  return hashes;
}

/** A file that a fix brought into the review has to be read, wherever it lies. */
async function takeIn(review: Review, paths: readonly string[]): Promise<void> {
  for (const path of paths) review.noteEdit(path, review.source(path)?.hash);
  if (!review.session.ended) {
    await refresh(review, paths.map((path) => ({ path })), review.session.plan.skipped);
    await planWhole(review.draft, review, paths);
  }
  await followIssues(review);
}

/** Plans all of each file that has no units yet. */
export async function planWhole(draft: Draft, code: SessionCode, paths: readonly string[]): Promise<void> {
  const unplanned = paths.filter((path) => !code.session.plan.files.get(path)?.units.length);
  const places = unplanned.flatMap((path) =>
    wholeOf(code.source(path)?.lines ?? []).map((range) => ({ path, ...range }))
  );
  await planPlaces(draft, code, places, { reopens: () => false, cause: "stale" });
}
