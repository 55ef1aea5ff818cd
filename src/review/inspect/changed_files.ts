import { Refusal } from "../../base/refusal.ts";
import { oneLine } from "../../base/text.ts";
import { locateGit } from "../../git/config/location.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Project } from "../open_project.ts";
import { gitBaseFor } from "../scope/find_base.ts";
import { sourceAt, withRepository } from "../scope/repository.ts";

/**
 * The files that differ between the working tree and its merge base with `ref`. A renamed file counts under both
 * names, since whoever still imports the old one is broken. `deleted` holds the old texts.
 */
export async function changedSince(
  project: Project,
  ref: string,
): Promise<{ paths: string[]; deleted: Map<string, string> }> {
  const { workspace, work } = project;
  if (!locateGit(workspace.root)) {
    const problem = `${oneLine(workspace.root)} is not in a git repository.`;
    throw new Refusal("NO_BASE", { problem, next: "Name the changed files." });
  }
  const { commit } = await gitBaseFor(project, ref);
  return await withRepository(workspace, async (git) => {
    const present: string[] = [];
    const deleted = new Map<string, string>();
    for (const { path, status, from } of await git.changesSince(commit, work)) {
      if (workspace.stat(path)?.kind === "file") present.push(path);
      const gone = status === "deleted" ? path : from;
      // Where the old text cannot be had, the path alone still finds those who import it.
      if (gone && !workspace.stat(gone)) deleted.set(gone, sourceAt(workspace, git, commit, gone)?.text ?? "");
    }
    return { paths: [...present, ...deleted.keys()].sort(), deleted };
  });
}

export function isBelowRepositoryTop({ root }: Workspace): boolean {
  return (locateGit(root)?.workTree ?? root) !== root;
}
