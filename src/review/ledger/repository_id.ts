import { realPathOf } from "../../base/disk.ts";
import { pathWithin } from "../../base/paths.ts";
import type { RepositoryId } from "../../debate/state/session.ts";
import { locateGit } from "../../git/config/location.ts";
import type { Repository } from "../../git/repository.ts";
import { addressOf, membership, type Origin } from "../../ledger/repository.ts";
import type { Project } from "../open_project.ts";
import { tryRepository } from "../scope/repository.ts";

/** The same for a workspace in each worktree of its clone. Undefined outside git. */
export function repositoryIdOf(root: string): RepositoryId | undefined {
  const location = locateGit(root);
  return location && { commonDir: location.commonDir, folder: pathWithin(location.workTree, root) ?? root };
}

/** With what other clones know it by. `base` is a commit that is less likely to be rewritten than HEAD. */
export async function fullRepositoryIdOf(project: Project, base?: string): Promise<RepositoryId | undefined> {
  const id = repositoryIdOf(project.workspace.root);
  const marks = await tryRepository(
    project,
    (git) => ({ remotes: git.remoteUrls.map(addressOf), anchor: git.anchorOf(base) }),
  );
  return id && { ...id, ...marks };
}

/** Those of `origins` that are of the project's repository, in any of its folders, and the project's own folder. */
export async function entriesHere(
  project: Project,
  origins: readonly Origin[],
): Promise<{ folder: string; ours: Set<Origin> }> {
  const { root: workspace } = project.workspace;
  const { commonDir: clone, folder = "" } = repositoryIdOf(workspace) ?? {};
  const choose = (git?: Repository) =>
    origins.filter(membership({
      workspace,
      clone,
      folder,
      remotes: git?.remoteUrls.map(addressOf),
      isShallow: git?.isShallow ?? false,
      hasCommit: (id) => git?.hasCommit(id) ?? false,
      isGone: (other) => realPathOf(other) === undefined,
    }, origins));
  const hasStrangers = origins.some((origin) =>
    origin.clone ? origin.clone !== clone || origin.anchor : origin.commits[0]
  );
  return { folder, ours: new Set((hasStrangers && await tryRepository(project, choose)) || choose()) };
}
