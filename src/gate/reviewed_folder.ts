// Finds the folder and the review that a command means, from where it is run.
import { dirname } from "node:path";
import { attempt } from "../base/attempt.ts";
import { pathWithin } from "../base/paths.ts";
import type { Work } from "../base/work.ts";
import { locateGit } from "../git/config/location.ts";
import type { Catalog, Row } from "../review/ledger/catalog.ts";
import { type Ledger, openLedger } from "../review/ledger/open_ledger.ts";
import { openWorkspace, type Project } from "../review/open_project.ts";
import { headOf } from "../review/scope/repository.ts";
import type { Services } from "../review/services.ts";

export interface ReviewedFolder extends Project {
  ledger: Ledger;
}

/** `catalog` is that of a folder which the same command has opened already. */
export async function folderAt(
  services: Services,
  dir: string,
  work: Work,
  catalog?: Catalog,
): Promise<ReviewedFolder> {
  const project = { services, workspace: openWorkspace(services, dir), work };
  return { ...project, ledger: await openLedger(project, { catalog }) };
}

/** The nearest folder at or above `cwd` that has been reviewed, or else the top of its work tree. */
export async function reviewedFolder(services: Services, cwd: string, work: Work): Promise<ReviewedFolder> {
  return await climbFrom(await folderAt(services, cwd, work));
}

export async function climbFrom(start: ReviewedFolder): Promise<ReviewedFolder> {
  const { services, work, ledger: { catalog } } = start;
  const top = locateGit(start.workspace.root)?.workTree;
  let folder = start;
  while (top && folder.ledger.rows.length === 0) {
    const parent = dirname(folder.workspace.root);
    const mayClimb = parent !== folder.workspace.root && pathWithin(top, parent) !== undefined;
    // The roots may leave the parent out.
    if (!mayClimb || !attempt(() => openWorkspace(services, parent))) break;
    folder = await folderAt(services, parent, work, catalog);
  }
  return folder;
}

/** The latest review that ran in this folder, wherever that was then. A triage is taken only if `orTriage`, and last. */
export function latestReview({ ledger, workspace }: ReviewedFolder, { orTriage = false } = {}): Row | undefined {
  const rows = ledger.rows.filter(({ shared }) => !shared).toSorted((a, b) => a.startedAt < b.startedAt ? 1 : -1);
  const reviews = rows.filter(({ kind }) => kind !== "triage");
  // A review of nothing is no later word on the folder.
  const candidates =
    [reviews.filter(({ isEmpty }) => !isEmpty), reviews, orTriage ? rows : []].find(({ length }) => length > 0) ?? [];
  return candidates.find(({ origin }) => origin.workspace === workspace.root) ?? candidates[0];
}

/** For a command that is given no base: the ref of the latest review of this commit, or else of this folder. */
export async function latestBaseRef(folder: ReviewedFolder): Promise<string | undefined> {
  const { commit } = await headOf(folder.workspace);
  const ofCommit = folder.ledger.rows.find(({ origin, kind }) => kind !== "triage" && origin.commits.at(-1) === commit);
  return (ofCommit ?? latestReview(folder))?.baseRef;
}
