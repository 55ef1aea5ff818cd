// Finds the folder and the review that a command means, from where it is run.
import { dirname } from "node:path";
import { attempt } from "../base/attempt.ts";
import { pathWithin } from "../base/paths.ts";
import type { Work } from "../base/work.ts";
import type { Session } from "../debate/state/session.ts";
import { locateGit } from "../git/config/location.ts";
import { openWorkspace, type Project } from "../review/open_project.ts";
import { headOf } from "../review/scope/repository.ts";
import type { Services } from "../review/services.ts";
import type { LoadedSessions } from "../review/session_log.ts";
import { branchTest } from "../review/standing/this_branch.ts";
import { noReview } from "../review/stored_sessions.ts";
import { hashesIn } from "./due_files.ts";
import { editedSince } from "./rules/coverage.ts";

export interface ReviewedFolder extends Project {
  /** The sessions of this folder in every worktree, oldest first. */
  history: LoadedSessions;
}

export async function folderAt(services: Services, dir: string, work: Work): Promise<ReviewedFolder> {
  const workspace = openWorkspace(services, dir);
  const history = await services.sessions.history({ workspace: workspace.root, worktrees: true });
  return { services, workspace, work, history };
}

/** The nearest folder at or above `cwd` that has been reviewed, or else the top of its work tree. */
export async function reviewedFolder(services: Services, cwd: string, work: Work): Promise<ReviewedFolder> {
  let folder = await folderAt(services, cwd, work);
  const top = locateGit(folder.workspace.root)?.workTree;
  while (top && folder.history.sessions.length === 0) {
    const parent = dirname(folder.workspace.root);
    const mayClimb = parent !== folder.workspace.root && pathWithin(top, parent) !== undefined;
    // The roots may leave the parent out.
    if (!mayClimb || !attempt(() => openWorkspace(services, parent))) break;
    folder = await folderAt(services, parent, work);
  }
  return folder;
}

/** The sessions that ran on this branch. One on a branch that this one descends from is not among them. */
export async function sessionsOfBranch(
  sessions: readonly Session[],
  head: Session["head"],
  isRelated: (session: Session) => Promise<boolean>,
): Promise<Set<Session>> {
  const found = new Set<Session>();
  for (const session of sessions) {
    const isElsewhere = head.branch && session.head.branch && head.branch !== session.head.branch;
    if (!isElsewhere && await isRelated(session)) found.add(session);
  }
  return found;
}

/** The newest that ran on this branch, or that reviewed this very change under another name. */
export async function branchSessions(folder: ReviewedFolder): Promise<Session[]> {
  const { services, workspace, history: { sessions } } = folder;
  const head = await headOf(services, workspace);
  const own = await sessionsOfBranch(sessions, head, branchTest(folder, { head, changedPaths: [] }));
  const files = { hashOf: hashesIn(folder) };
  const sawThisChange = (session: Session) =>
    changedPathsOf(session).length > 0 && editedSince(session, files).length === 0;
  const newest = sessions.toReversed();
  return own.size > 0 ? newest.filter((session) => own.has(session)) : newest.filter(sawThisChange);
}

/**
 * For a command that is given no id: this branch's latest session. An unfinished one gives way to a finished one that
 * saw all the same changes. With no session on this branch, and outside git, it is the latest of the folder.
 */
export async function sessionToReport(services: Services, cwd: string, work: Work): Promise<Session> {
  const folder = withoutTriages(await reviewedFolder(services, cwd, work));
  const { root } = folder.workspace;
  const sessions = locateGit(root) ? await branchSessions(folder) : [];
  const [latest] = sessions;
  if (!latest) {
    const other = folder.history.sessions.findLast(({ workspace }) => workspace === root);
    if (!other) throw await noReview(services, root);
    return other;
  }
  if (latest.ended) return latest;
  const files = { hashOf: hashesIn(folder) };
  const sawAsMuch = (session: Session) =>
    changedPathsOf(latest).every((path) => session.plan.files.has(path)) && editedSince(session, files).length === 0;
  return sessions.find((session) => session.ended && sawAsMuch(session)) ?? latest;
}

/** A triage is reported only if nothing else is stored. */
function withoutTriages(folder: ReviewedFolder): ReviewedFolder {
  const sessions = folder.history.sessions.filter(({ triage }) => !triage);
  return sessions.length > 0 ? { ...folder, history: { ...folder.history, sessions } } : folder;
}

function changedPathsOf({ plan }: Session): string[] {
  return [...plan.files.values()].filter(({ change }) => change).map(({ path }) => path);
}
