// Finds the folder and the review that a command means, from where it is run.
import { dirname } from "node:path";
import { attempt } from "../base/attempt.ts";
import { pathWithin } from "../base/paths.ts";
import { Refusal } from "../base/refusal.ts";
import { listSome } from "../base/text.ts";
import type { Work } from "../base/work.ts";
import { locateGit } from "../git/config/location.ts";
import type { Snapshot } from "../git/repository.ts";
import type { ReviewEntry } from "../ledger/entries.ts";
import type { Catalog, Row } from "../review/ledger/catalog.ts";
import { type Ledger, openLedger } from "../review/ledger/open_ledger.ts";
import { openWorkspace, type Project } from "../review/open_project.ts";
import { gitBaseFor } from "../review/scope/find_base.ts";
import { headOf, tryRepository } from "../review/scope/repository.ts";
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
export async function latestReview(
  folder: ReviewedFolder,
  { orTriage = false } = {},
): Promise<ReviewEntry | undefined> {
  const row = latestRow(folder, orTriage);
  return row && await folder.ledger.entryOf(row.id);
}

function latestRow({ ledger, workspace }: ReviewedFolder, orTriage = false): Row | undefined {
  const rows = ledger.rows.filter(({ shared }) => !shared).toSorted((a, b) => a.startedAt < b.startedAt ? 1 : -1);
  const reviews = rows.filter(({ kind }) => kind !== "triage");
  // A review of nothing is no later word on the folder.
  const candidates =
    [reviews.filter(({ isEmpty }) => !isEmpty), reviews, orTriage ? rows : []].find(({ length }) => length > 0) ?? [];
  return candidates.find(({ origin }) => origin.workspace === workspace.root) ?? candidates[0];
}

/** For a command that is given no base: that of the latest review of this commit or folder, or else as the gate would choose. */
export async function defaultBaseRef(folder: ReviewedFolder, content?: Snapshot): Promise<string | undefined> {
  const { commit } = await headOf(folder.workspace);
  const ofCommit = folder.ledger.rows.find(({ origin, kind }) => kind !== "triage" && origin.commits.at(-1) === commit);
  return (ofCommit ?? latestRow(folder))?.baseRef ?? (await differsFromDefault(folder, content) ? "auto" : undefined);
}

/** Whether there is something to merge: commits that the default branch lacks, or work on another branch. */
export async function differsFromDefault(folder: ReviewedFolder, content?: Snapshot): Promise<boolean> {
  const differs = await tryRepository(folder, async (git) => {
    const tip = content && "commit" in content ? git.resolve(content.commit) : undefined;
    const { ref, commit } = await gitBaseFor(folder, "auto", tip);
    const head = git.head();
    if (commit !== (tip ?? head.commit)) return true;
    if (tip || !head.branch || `/${ref}`.endsWith(`/${head.branch}`)) return false;
    return (await git.detailedChangesSince(commit, content, folder.work)).length > 0;
  });
  return differs === true;
}

export function noReview({ services, workspace: { root }, ledger }: ReviewedFolder): Refusal {
  const { rows, unreadable } = ledger.catalog;
  const related = rows.find(({ origin: { workspace } }) =>
    (pathWithin(workspace, root) ?? pathWithin(root, workspace)) !== undefined
  );
  const damaged = unreadable.length > 0 ? ` These cannot be read: ${listSome(unreadable.map(({ id }) => id))}.` : "";
  return new Refusal("NO_REVIEW", {
    problem: `${services.store.dataDir} holds no review of ${root}.${damaged}`,
    next: related
      ? `${related.origin.workspace} has one: run the command there, or name the session ${related.id}.`
      : "Run the verify prompt in your MCP client first, or give the --data-dir that its server used. " +
        "`elenchus sessions` lists what is stored.",
  });
}
