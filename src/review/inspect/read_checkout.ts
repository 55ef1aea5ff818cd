// Reads the files that a report's findings cite: as they are on disk, and as a pull request's diff would show them.
import { singleBytes } from "../../base/encoding.ts";
import { Refusal } from "../../base/refusal.ts";
import type { Session } from "../../debate/state/session.ts";
import type { Checkout, DiffFile, ShownFile } from "../../debate/views/checkout.ts";
import type { Repository } from "../../git/repository.ts";
import { rangesGitShows } from "../../plan/git_hunks.ts";
import type { Source } from "../../workspace/source.ts";
import { isSource } from "../review.ts";
import type { Project } from "../open_project.ts";
import type { Work } from "../../base/work.ts";
import { sourceAt, tryRepository } from "../scope/repository.ts";

export interface SessionInProject extends Project {
  session: Session;
}

/** The two ends of a pull request's diff. */
interface Commits {
  base: string;
  head: string;
}

/** Git takes a file for binary, and draws no lines of it, if there is a NUL this early. */
const BINARY_PROBE_BYTES = 8_000;

/** `baseRef` is what the pull request is compared with. */
export async function readCheckout(
  review: SessionInProject,
  paths: readonly string[],
  baseRef: string | undefined,
): Promise<Checkout> {
  const onDisk = new Map<string, ShownFile>();
  for (const path of paths) {
    const read = review.workspace.read(path);
    if (isSource(read)) onDisk.set(path, shownFile(read));
  }
  const located = await tryRepository(review, (git) => ({ folder: git.folder, commit: git.head().commit }));
  const compared = await tryRepository(review, async (git) => {
    const commits = await commitsOf(git, baseRef, review.work);
    return commits && { commit: commits.head, diff: diffOf(git, review, commits, paths) };
  });
  return { folder: "", onDisk, diff: new Map(), ...located, ...compared };
}

async function commitsOf(git: Repository, ref: string | undefined, work: Work): Promise<Commits | undefined> {
  const head = git.head().commit;
  if (ref === undefined || head === undefined) return undefined;
  return { base: await git.mergeBase(ref, work), head };
}

function diffOf(
  git: Repository,
  review: SessionInProject,
  commits: Commits,
  paths: readonly string[],
): Map<string, DiffFile> {
  const diff = new Map<string, DiffFile>();
  for (const path of paths) {
    try {
      const before = committedFile(git, review, commits.base, oldPathOf(review.session, path));
      const after = committedFile(git, review, commits.head, path);
      const ranges = rangesGitShows(before.stored, after.stored);
      diff.set(path, { ...ranges, before: before.shown, after: after.shown });
    } catch (error) {
      // Such as a file that is too large. Its findings are reported without a place in the diff.
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return diff;
}

function oldPathOf({ plan }: Session, path: string): string {
  return plan.files.get(path)?.change?.from ?? path;
}

/** `shown` is absent where a reviewer's line numbers are not git's. */
function committedFile(
  git: Repository,
  { workspace }: SessionInProject,
  commit: string,
  path: string,
): { stored: string[]; shown?: ShownFile } {
  const bytes = git.ownFileAt(commit, path);
  if (!bytes?.length) return { stored: [] };
  const stored = singleBytes(bytes).split(/(?<=\n)/);
  const source = sourceAt(workspace, git, commit, path);
  const isDrawn = !bytes.subarray(0, BINARY_PROBE_BYTES).includes(0) && source?.lines.length === stored.length;
  return { stored, shown: isDrawn ? shownFile(source) : undefined };
}

function shownFile({ text, lines, notice }: Source): ShownFile {
  const own = text.split("\n");
  const altered = new Set<number>();
  for (const [index, line] of lines.entries()) {
    if (notice !== undefined || line !== own[index]) altered.add(index + 1);
  }
  return { lines, altered };
}
