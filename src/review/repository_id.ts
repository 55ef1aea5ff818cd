import { pathWithin } from "../base/paths.ts";
import type { RepositoryId } from "../debate/state/session.ts";
import { locateGit } from "../git/config/location.ts";

/** The same for a workspace in each worktree of its repository. Undefined outside git. */
export function repositoryIdOf(root: string): RepositoryId | undefined {
  const location = locateGit(root);
  return location && { commonDir: location.commonDir, folder: pathWithin(location.workTree, root) ?? root };
}

export function isSameRepository(one: RepositoryId | undefined, other: RepositoryId | undefined): boolean {
  return one !== undefined && one.commonDir === other?.commonDir && one.folder === other.folder;
}

/** The same as text. Outside git, a folder stands for itself. Stored decisions are filed under it, so it must not change. */
export function repositoryKeyOf(root: string, id = repositoryIdOf(root)): string {
  return JSON.stringify(id ? [id.commonDir, id.folder] : [root]);
}
