// Reads the files that a report's findings cite: as they are on disk, and as a pull request's diff would show them.
import { singleBytes } from "../../base/encoding.ts";
import { attempt } from "../../base/attempt.ts";
import type { Checkout, DiffFile, ShownFile } from "../../debate/views/report_sources.ts";
import { locateGit } from "../../git/config/location.ts";
import { Repository } from "../../git/repository.ts";
import { rangesGitShows } from "../../plan/git_hunks.ts";
import type { Source } from "../../workspace/source.ts";
import type { Project } from "../open_project.ts";
import { isSource } from "../../workspace/read_content.ts";
import { sourceAt, tryRepository } from "../scope/repository.ts";

/** A pull request of `tip` into `baseRef`. Without a base, no line is known to be in its diff. */
export interface PullRequest {
  baseRef?: string;
  tip?: string;
}

/** Git takes a file for binary, and draws no lines of it, if there is a NUL this early. */
const BINARY_PROBE_BYTES = 8_000;

export async function readCheckout(
  project: Project,
  paths: readonly string[],
  { baseRef, tip = "HEAD" }: PullRequest,
): Promise<Checkout> {
  const onDisk = new Map<string, ShownFile>();
  for (const path of paths) {
    const read = project.workspace.read(path);
    if (isSource(read)) onDisk.set(path, shownFile(read));
  }
  const folder = await tryRepository(project, (git) => git.folder) ?? "";
  const commit = await tryRepository(project, (git) => git.resolve(tip));
  const hasDiff = commit !== undefined && baseRef !== undefined && paths.length > 0;
  const diff = hasDiff
    ? await tryRepository(project, (git) => diffOf(git, project, paths, baseRef, commit))
    : undefined;
  return { folder, commit, onDisk, diff: diff ?? new Map() };
}

async function diffOf(
  git: Repository,
  project: Project,
  paths: readonly string[],
  baseRef: string,
  commit: string,
): Promise<Map<string, DiffFile>> {
  const { services, workspace, work } = project;
  const base = await git.mergeBase(baseRef, work, commit);
  // Git pairs renamed files across the whole repository, not only within the workspace.
  const whole = Repository.open(locateGit(workspace.root)!.workTree, services.gitEnv)!;
  const fileAt = (revision: string, fromTop: string) => {
    const isInside = fromTop.startsWith(git.folder);
    const source = isInside ? sourceAt(workspace, git, revision, fromTop.slice(git.folder.length)) : undefined;
    return committedFile(whole.ownFileAt(revision, fromTop), source);
  };
  try {
    const cited = new Map(paths.map((path) => [git.folder + path, path]));
    const diff = new Map<string, DiffFile>();
    for (const { path, from = path } of await whole.detailedChangesSince(base, { commit }, work)) {
      // The findings of a file that cannot be read, such as one that is too large, get no place in the diff.
      const versions = cited.has(path) && attempt(() => [fileAt(base, from), fileAt(commit, path)]);
      if (!versions) continue;
      const [before, after] = versions;
      const ranges = rangesGitShows(before.stored, after.stored);
      diff.set(cited.get(path)!, { ...ranges, before: before.shown, after: after.shown });
    }
    return diff;
  } finally {
    whole.close();
  }
}

/** `shown` is absent where git draws no lines, or a reviewer's line numbers are not git's. */
function committedFile(
  bytes: Uint8Array | undefined,
  source: Source | undefined,
): { stored: string[]; shown?: ShownFile } {
  if (!bytes?.length) return { stored: [] };
  const stored = singleBytes(bytes).split(/(?<=\n)/);
  if (!source || bytes.subarray(0, BINARY_PROBE_BYTES).includes(0)) return { stored };
  const hasSameNumbers = source.cells ? source.cells === "in-place" : source.lines.length === stored.length;
  return { stored, shown: hasSameNumbers ? shownFile(source) : undefined };
}

function shownFile({ text, lines, notice, describes }: Source): ShownFile {
  const own = text.split("\n");
  const altered = new Set<number>();
  for (const [index, line] of lines.entries()) {
    if (notice !== undefined || describes || line !== own[index]) altered.add(index + 1);
  }
  return { lines, altered };
}
