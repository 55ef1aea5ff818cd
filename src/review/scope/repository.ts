// What a review asks of its git repository.
import { ignoreRefusal, Refusal } from "../../base/refusal.ts";
import type { Ending } from "../../debate/state/session.ts";
import type { Repository, Snapshot } from "../../git/repository.ts";
import type { Plan } from "../../plan/plan.ts";
import { isSource } from "../../workspace/read_content.ts";
import { SnapshotWorkspace } from "../../workspace/snapshot_workspace.ts";
import type { Source } from "../../workspace/source.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Project } from "../open_project.ts";

/** Runs `use` on the workspace's repository, and closes it. */
export async function withRepository<T>(
  { root, repository }: Workspace,
  use: (repository: Repository) => T | Promise<T>,
): Promise<T> {
  if (!repository) {
    throw new Refusal("NOT_A_REPOSITORY", {
      problem: `${root} is not in a git repository, so there is no ref to compare with.`,
      next: "Leave out the ref to review everything, or to compare with a baseline saved by elenchus_save_baseline.",
    });
  }
  try {
    return await use(repository);
  } finally {
    repository.close();
  }
}

/** The same, for what a review can do without: undefined if there is no repository, or it cannot be read. */
export async function tryRepository<T>(
  { workspace }: Pick<Project, "workspace">,
  use: (repository: Repository) => T | Promise<T>,
): Promise<T | undefined> {
  return await withRepository(workspace, use).catch(ignoreRefusal);
}

/** What is checked out. */
export async function headOf(workspace: Workspace): Promise<{ commit?: string; branch?: string }> {
  return await tryRepository({ workspace }, (repository) => repository.head()) ?? {};
}

/** The commit at the end of a session, and whether what it reviewed differs from that. */
export async function commitAtEnd(
  { workspace, work }: Project,
  plan: Plan,
): Promise<Pick<Ending, "commit" | "uncommitted">> {
  const { commit } = await headOf(workspace);
  if (!commit) return {};
  const changes = await tryRepository({ workspace }, (git) => git.changesSince(commit, work));
  // Where git cannot say, the commit is not vouched for.
  return { commit, uncommitted: !changes || changes.some(({ path }) => plan.files.has(path)) };
}

/** The text of a file in a commit. Undefined if it is missing there, binary or too large. */
export function sourceAt(workspace: Workspace, git: Repository, commit: string, path: string): Source | undefined {
  const read = workspace.readAt(git, commit, path);
  return isSource(read) ? read : undefined;
}

/** Runs `use` on the project as a commit or the index holds it. With no snapshot, that is the disk. */
export async function withContent<T>(
  project: Project,
  snapshot: Snapshot | undefined,
  use: (content: Project) => T | Promise<T>,
): Promise<T> {
  if (!snapshot) return await use(project);
  const { services, workspace, work } = project;
  return await withRepository(
    workspace,
    async (git) => await use({ services, work, workspace: await SnapshotWorkspace.of(workspace, git, snapshot, work) }),
  );
}

/** Git's id for what each path holds, be it binary, secret or a link. A path that holds nothing has none. */
export function contentIdsOf(
  { workspace, work }: Project,
  paths: readonly string[],
): Promise<Map<string, string>> {
  return withRepository(workspace, (git) => git.idsOf(paths, workspace.snapshot, work));
}
