// What a review asks of its git repository.
import { Refusal } from "../../base/refusal.ts";
import type { Ending } from "../../debate/state/session.ts";
import { Repository } from "../../git/repository.ts";
import { decodeSource, type Source } from "../../workspace/source.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Services } from "../services.ts";
import type { Review } from "../review.ts";

/** Runs `use` on the workspace's repository, and closes it. */
export async function withRepository<T>(
  { gitEnv }: Services,
  { root }: Workspace,
  use: (repository: Repository) => T | Promise<T>,
): Promise<T> {
  const repository = Repository.open(root, gitEnv);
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
  { services, workspace }: Pick<Review, "services" | "workspace">,
  use: (repository: Repository) => T | Promise<T>,
): Promise<T | undefined> {
  try {
    return await withRepository(services, workspace, use);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** What is checked out. */
export async function headOf(services: Services, workspace: Workspace): Promise<{ commit?: string; branch?: string }> {
  return await tryRepository({ services, workspace }, (repository) => repository.head()) ?? {};
}

/** The commit at the end of a session, and whether what it reviewed differs from that. */
export async function commitAtEnd(
  { services, workspace, session, work }: Review,
): Promise<Pick<Ending, "commit" | "uncommitted">> {
  const { commit } = await headOf(services, workspace);
  if (!commit) return {};
  const changes = await tryRepository({ services, workspace }, (git) => git.changesSince(commit, work));
  // Where git cannot say, the commit is not vouched for.
  return { commit, uncommitted: !changes || changes.some(({ path }) => session.plan.files.has(path)) };
}

/** The text of a file in a commit. Undefined if it is missing there, binary or too large. */
export function sourceAt(
  { encodings }: Workspace,
  repository: Repository,
  commit: string,
  path: string,
): Source | undefined {
  try {
    const bytes = repository.readFile(commit, path);
    const source = bytes && decodeSource(path, bytes, encodings.inGit(path));
    // What was committed before git was told its encoding is stored as it was on disk.
    return source?.undecoded ? decodeSource(path, source.undecoded, encodings.onDisk(path)) : source;
  } catch (error) {
    if (error instanceof Refusal && error.code === "TOO_LARGE") return undefined;
    throw error;
  }
}
