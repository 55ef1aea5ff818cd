// Which files a session is about, and what they were at its base.
import { MAX_TARGET_FILES } from "../../base/limits.ts";
import { Refusal } from "../../base/refusal.ts";
import type { Skipped } from "../../base/skip.ts";
import type { Session } from "../../debate/state/session.ts";
import type { Change } from "../../git/repository.ts";
import { isWithin } from "../../plan/plan.ts";
import { globMatcher } from "../../base/glob.ts";
import { skipReasonOf, type Source } from "../../workspace/source.ts";
import { baselineEntry, readBaseline } from "./saved_baseline.ts";
import { sourceAt, withRepository } from "./repository.ts";
import type { Review, Version } from "../review.ts";

/** As much of a review as its scope depends on. The gate has no more. */
export type Scoped = Pick<Review, "session" | "workspace" | "work" | "services">;

/** A file in scope. `from` is its name at the base, if it was renamed. */
export interface Subject {
  path: string;
  from?: string;
}

/** A file at the base. A baseline may know only its hash, and holds only masked lines. */
export type BaseVersion = Pick<Version, "hash"> & { copy?: Version; source?: Source };

/** All that the target holds now; against a git ref, only what differs and what is always read. */
export async function scopeOf(
  review: Scoped,
): Promise<{ subjects: Subject[]; skipped: Skipped[]; changes?: Change[] }> {
  const { session, workspace, work } = review;
  const { base, target, project: { exclude } } = session;
  const walk = () => workspace.walk(target, { ...work, exclude, maxFiles: MAX_TARGET_FILES });
  if (base?.kind !== "git") {
    const { files, skipped } = await walk();
    const reviewed = base ? Object.keys(readBaseline(review.services.store, session.workspace)?.files ?? {}) : [];
    const deleted = reviewed.filter((path) => isWithin(path, target) && !workspace.stat(path));
    return { subjects: [...files, ...deleted].map((path) => ({ path })), skipped };
  }

  const changes = await withRepository(review.services, workspace, (git) => git.changesSince(base.commit, work));
  const isExcluded = globMatcher(exclude);
  const subjects: Subject[] = [];
  const skipped: Skipped[] = [];
  for (const { path, from } of changes) {
    if (isWithin(path, target)) {
      const reason = isExcluded(path) ? "excluded" : skipReasonOf(path);
      // What comes out of a place that is never reviewed is new code.
      const wasReviewable = from && !isExcluded(from) && !skipReasonOf(from);
      if (reason) skipped.push({ path, reason });
      else subjects.push({ path, from: wasReviewable ? from : undefined });
    }
    // A file that was moved out of sight is, to this review, deleted.
    const outOfSight = !isWithin(path, target) || subjects.at(-1)?.path !== path;
    if (from && outOfSight && isWithin(from, target) && !isExcluded(from) && !skipReasonOf(from)) {
      subjects.push({ path: from });
    }
  }
  refuseIfTooMany(subjects.length, session);
  if (session.settings.alwaysFullPatterns.length === 0) return { subjects, skipped, changes };
  const changed = new Set(subjects.map(({ path }) => path));
  const { files } = await workspace.walk(target, { ...work, exclude });
  const alwaysFull = files.filter(globMatcher(session.settings.alwaysFullPatterns)).filter((path) =>
    !changed.has(path)
  );
  return { subjects: [...subjects, ...alwaysFull.map((path) => ({ path }))], skipped, changes };
}

function refuseIfTooMany(count: number, { target }: Session): void {
  if (count <= MAX_TARGET_FILES) return;
  throw new Refusal("TOO_MANY_FILES", {
    problem: `${count} files differ under ${target}, and a session takes ${MAX_TARGET_FILES}.`,
    next: "Call elenchus_start_session with a nearer baseRef, or a subfolder as the target.",
  });
}

/** Runs `use` with a reader of the session's base. With no base, every file is missing there. */
export async function withBase<T>(
  review: Scoped & Partial<Pick<Review, "copyOf">>,
  use: (readBase: (path: string) => BaseVersion | undefined) => T | Promise<T>,
): Promise<T> {
  const { base, plan, workspace } = review.session;
  if (base?.kind === "git") {
    return await withRepository(review.services, review.workspace, (git) =>
      use((path) => {
        const source = sourceAt(git, base.commit, path);
        return source && { hash: source.hash, copy: source, source };
      }));
  }
  const saved = base && readBaseline(review.services.store, workspace);
  // A baseline saved since is not this session's base.
  const baseline = saved?.savedAt === base?.savedAt ? saved : undefined;
  return await use((path) => {
    const entry = baselineEntry(baseline, path);
    const hash = plan.files.get(path)?.change?.baseHash ?? entry?.hash;
    if (hash === undefined) return undefined;
    return {
      hash,
      get copy() {
        return review.copyOf?.(hash, entry?.sessionId);
      },
    };
  });
}
