// Which files a review or the gate is about, and what they were at its base.
import { MAX_TARGET_FILES } from "../../base/limits.ts";
import { Refusal } from "../../base/refusal.ts";
import type { Skipped } from "../../base/skip.ts";
import type { Base } from "../../debate/state/session.ts";
import { pacer } from "../../base/work.ts";
import type { Change, DetailedChange, Repository } from "../../git/repository.ts";
import { plainChange } from "../../git/worktree/change_details.ts";
import { likelyReasonOfName } from "../../workspace/file_names.ts";
import { isSource } from "../../workspace/read_content.ts";
import type { Listing } from "../../workspace/walk.ts";
import type { WalkOptions, Workspace } from "../../workspace/workspace.ts";
import { isWithin } from "../../base/is_within.ts";
import { globMatcher } from "../../base/glob.ts";
import { skipReasonOf, type Source } from "../../workspace/source.ts";
import type { Project } from "../open_project.ts";
import type { SessionCode, Version } from "../session_code.ts";
import { noteOn, noteOnUnseenChange } from "./change_note.ts";
import { Exemptions } from "./exemptions.ts";
import { baselineEntry, readBaseline } from "../saved_baseline.ts";
import { sourceAt, withRepository } from "./repository.ts";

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

/** A file in scope. */
export interface Subject {
  path: string;
  /** Its name at the base, if it was renamed. */
  from?: string;
  /** What the change does to it beside its lines. */
  note?: string;
  /** It differs from a git base, which has already had its say on whether the file is exempt. */
  isChanged?: boolean;
}

/** A file at the base. A baseline may know only its hash, and holds only masked lines. */
export type BaseVersion = Pick<Version, "hash"> & { copy?: Version; source?: Source };

export type BaseReader = (path: string) => BaseVersion | undefined;

/** All that the target holds now; against a git ref, only what differs and what is always read. */
export async function filesInScope(project: Project, request: ScopeRequest): Promise<FilesInScope> {
  const { services, workspace, work } = project;
  const { base, target, exclude, alwaysFullPatterns } = request;
  if (base?.kind !== "git") {
    const { files, skipped } = await reviewableFiles(workspace, target, {
      ...work,
      exclude,
      maxFiles: MAX_TARGET_FILES,
    });
    const reviewed = base ? Object.keys(readBaseline(services.store, workspace.root)?.files ?? {}) : [];
    const deleted = reviewed.filter((path) => isWithin(path, target) && !workspace.stat(path));
    return { subjects: [...files, ...deleted].map((path) => ({ path })), skipped };
  }

  const scope = await withRepository(workspace, (git) => changedFiles(project, git, base.commit, request));
  refuseIfTooMany(scope.subjects.length, target);
  if (alwaysFullPatterns.length === 0) return scope;
  const changed = new Set(scope.subjects.map(({ path }) => path));
  const { files } = await reviewableFiles(workspace, target, { ...work, exclude });
  const alwaysFull = files.filter(globMatcher(alwaysFullPatterns)).filter((path) => !changed.has(path));
  return { ...scope, subjects: [...scope.subjects, ...alwaysFull.map((path) => ({ path }))] };
}

/** A walk, with the files taken back that it passed over for a name which their content belies. */
export async function reviewableFiles(workspace: Workspace, target: string, options: WalkOptions): Promise<Listing> {
  const walked = await workspace.walk(target, options);
  const listing: Listing = { files: walked.files, skipped: [] };
  const pace = pacer(options);
  for (const entry of walked.skipped) {
    await pace();
    const { path, reason } = entry;
    const read = reason === likelyReasonOfName(path) && !skipReasonOf(path) ? workspace.read(path) : undefined;
    if (isSource(read) && read.text !== "" && !skipReasonOf(path, read)) listing.files.push(path);
    else listing.skipped.push(read && !isSource(read) ? { path, reason: read.skipped } : entry);
  }
  listing.files.sort();
  return listing;
}

async function changedFiles(
  { workspace, work }: Project,
  git: Repository,
  commit: string,
  { target, exclude }: Pick<ScopeRequest, "target" | "exclude">,
): Promise<FilesInScope> {
  const changes = await git.detailedChangesSince(commit, workspace.snapshot, work);
  const exemptions = new Exemptions(workspace, git, commit, exclude);
  const unseenChangeOf = (change: DetailedChange, from = change.path) =>
    change.status === "deleted"
      ? undefined
      : noteOnUnseenChange(change, workspace.readAt(git, commit, from), workspace.read(change.path));
  const subjects: Subject[] = [];
  const skipped: Skipped[] = [];
  const pace = pacer(work);
  for (const change of changes) {
    await pace();
    const { path } = change;
    const from = change.from && exemptions.wasInSight(change.from) ? change.from : undefined;
    const isInTarget = isWithin(path, target);
    const reason = isInTarget ? exemptions.ofChange(change, from ?? path, path === target) : undefined;
    if (reason) skipped.push({ path, reason });
    else if (isInTarget) {
      subjects.push({ path, from, note: noteOn(change, from) ?? unseenChangeOf(change, from), isChanged: true });
    }
    const isSecretMoved = change.from && likelyReasonOfName(change.from) === "secret-file" && isInTarget;
    if (isSecretMoved) skipped.push({ path: change.from!, reason: "secret-file" });
    // A file that was moved out of sight is, to this review, deleted.
    const isMovedAway = from && (reason || !isInTarget) && isWithin(from, target);
    if (isMovedAway && !exemptions.ofDeletion(from)) subjects.push({ path: from, isChanged: true });
  }
  return { subjects, skipped, changes: changes.map(plainChange) };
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
  { workspace }: Pick<Project, "workspace">,
  commit: string,
  use: (readBase: BaseReader) => T | Promise<T>,
): Promise<T> {
  return withRepository(workspace, (git) =>
    use((path) => {
      const source = sourceAt(workspace, git, commit, path);
      return source && { hash: source.hash, copy: source, source };
    }));
}

/** Runs `use` with a reader of the session's base. With no base, every file is missing there. */
export async function withBase<T>(
  code: SessionCode,
  use: (readBase: BaseReader) => T | Promise<T>,
): Promise<T> {
  const { base, plan } = code.session;
  if (base?.kind === "git") return await withCommit(code, base.commit, use);
  const { baseline } = code;
  return await use((path) => {
    const entry = baselineEntry(baseline, path);
    const hash = plan.files.get(path)?.change?.baseHash ?? entry?.hash;
    if (hash === undefined) return undefined;
    return {
      hash,
      get copy() {
        return code.copyOf(hash, entry?.sessionId);
      },
    };
  });
}
