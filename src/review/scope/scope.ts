// Which files a review or the gate is about, and what they were at its base.
import { MAX_TARGET_FILES } from "../../base/limits.ts";
import { Refusal } from "../../base/refusal.ts";
import type { Skipped } from "../../base/skip.ts";
import type { Base } from "../../debate/state/session.ts";
import type { Change } from "../../git/repository.ts";
import { isWithin } from "../../base/paths.ts";
import { globMatcher } from "../../base/glob.ts";
import { skipReasonOf, type Source } from "../../workspace/source.ts";
import type { Project } from "../open_project.ts";
import { baselineEntry, readBaseline } from "./saved_baseline.ts";
import { sourceAt, withRepository } from "./repository.ts";
import type { Review, Version } from "../review.ts";

/** Which files are meant. */
export interface ScopeRequest {
  target: string;
  base?: Base;
  exclude: readonly string[];
  /** Globs of the files that are in scope even where they equal a git base. */
  alwaysFullPatterns: readonly string[];
}

export interface FilesInScope {
  subjects: Subject[];
  skipped: Skipped[];
  /** Against a git ref: all that git says has changed. */
  changes?: Change[];
}

/** A file in scope. `from` is its name at the base, if it was renamed. */
export interface Subject {
  path: string;
  from?: string;
}

/** A file at the base. A baseline may know only its hash, and holds only masked lines. */
export type BaseVersion = Pick<Version, "hash"> & { copy?: Version; source?: Source };

export type BaseReader = (path: string) => BaseVersion | undefined;

export function scopeOfReview(review: Review): Promise<FilesInScope> {
  const { target, base, project: { exclude }, settings: { alwaysFullPatterns } } = review.session;
  return filesInScope(review, { target, base, exclude, alwaysFullPatterns });
}

/** All that the target holds now; against a git ref, only what differs and what is always read. */
export async function filesInScope(project: Project, request: ScopeRequest): Promise<FilesInScope> {
  const { services, workspace, work } = project;
  const { base, target, exclude, alwaysFullPatterns } = request;
  const walk = () => workspace.walk(target, { ...work, exclude, maxFiles: MAX_TARGET_FILES });
  if (base?.kind !== "git") {
    const { files, skipped } = await walk();
    const reviewed = base ? Object.keys(readBaseline(services.store, workspace.root)?.files ?? {}) : [];
    const deleted = reviewed.filter((path) => isWithin(path, target) && !workspace.stat(path));
    return { subjects: [...files, ...deleted].map((path) => ({ path })), skipped };
  }

  const changes = await withRepository(services, workspace, (git) => git.changesSince(base.commit, work));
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
  refuseIfTooMany(subjects.length, target);
  if (alwaysFullPatterns.length === 0) return { subjects, skipped, changes };
  const changed = new Set(subjects.map(({ path }) => path));
  const { files } = await workspace.walk(target, { ...work, exclude });
  const alwaysFull = files.filter(globMatcher(alwaysFullPatterns)).filter((path) => !changed.has(path));
  return { subjects: [...subjects, ...alwaysFull.map((path) => ({ path }))], skipped, changes };
}

function refuseIfTooMany(count: number, target: string): void {
  if (count <= MAX_TARGET_FILES) return;
  throw new Refusal("TOO_MANY_FILES", {
    problem: `${count} files differ under ${target}, and a session takes ${MAX_TARGET_FILES}.`,
    next: "Call elenchus_start_session with a nearer baseRef, or a subfolder as the target.",
  });
}

/** Runs `use` with a reader of the files of a commit. */
export function withCommit<T>(
  { services, workspace }: Project,
  commit: string,
  use: (readBase: BaseReader) => T | Promise<T>,
): Promise<T> {
  return withRepository(services, workspace, (git) =>
    use((path) => {
      const source = sourceAt(workspace, git, commit, path);
      return source && { hash: source.hash, copy: source, source };
    }));
}

/** Runs `use` with a reader of the session's base. With no base, every file is missing there. */
export async function withBase<T>(
  review: Review,
  use: (readBase: BaseReader) => T | Promise<T>,
): Promise<T> {
  const { base, plan, workspace } = review.session;
  if (base?.kind === "git") return await withCommit(review, base.commit, use);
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
        return review.copyOf(hash, entry?.sessionId);
      },
    };
  });
}
