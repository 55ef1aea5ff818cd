import { Refusal } from "../../base/refusal.ts";
import { oneLine } from "../../base/text.ts";
import type { Work } from "../../base/work.ts";
import { Repository } from "../../git/repository.ts";
import { locateGit } from "../../git/config/location.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { sourceAt } from "../scope/repository.ts";
import type { Services } from "../services.ts";

/**
 * The files that differ between the working tree and its merge base with `ref`, or with the default branch. A renamed
 * file counts under both names, since whoever still imports the old one is broken. `deleted` holds the old texts.
 */
export async function changedSince(
  services: Services,
  workspace: Workspace,
  ref: string | undefined,
  work: Work,
): Promise<{ paths: string[]; deleted: Map<string, string> }> {
  const repository = Repository.open(workspace.root, services.gitEnv);
  if (!repository) throw noBase(`${oneLine(workspace.root)} is not in a git repository.`, "Name the changed files.");
  try {
    const base = ref ?? repository.defaultBase();
    if (base === undefined) throw noBase("The repository has no default branch.", "Name a branch with --base.");
    const commit = await repository.mergeBase(base, work);
    const changes = await repository.changesSince(commit, work);
    const present = changes.map(({ path }) => path).filter((path) => workspace.stat(path)?.kind === "file");
    const gone = changes.flatMap(({ path, status, from }) => status === "deleted" ? path : from ?? []);
    // Where the old text cannot be had, the path alone still finds those who import it.
    const deleted = new Map(
      gone.filter((path) => !workspace.stat(path)).map((
        path,
      ) => [path, sourceAt(repository, commit, path)?.text ?? ""]),
    );
    return { paths: [...present, ...deleted.keys()].sort(), deleted };
  } finally {
    repository.close();
  }
}

export function isBelowRepositoryTop({ root }: Workspace): boolean {
  return (locateGit(root)?.workTree ?? root) !== root;
}

function noBase(problem: string, next: string): Refusal {
  return new Refusal("NO_BASE", { problem, next });
}
