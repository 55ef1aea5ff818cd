// Which history a local entry belongs to. Clones, worktrees and moved folders of one history are one repository.
import { memoize } from "../base/collections.ts";

/** Where an entry was made. */
export interface Origin {
  /** The folder that was reviewed. */
  workspace: string;
  /** Git's common directory. Absent outside git. */
  clone?: string;
  /** From the top of the work tree to the workspace. Entries' paths start there, so it must be the same. */
  folder: string;
  /** As `addressOf` gives them. */
  remotes?: string[];
  /** An old commit, which every whole clone of the history has. Few commits are chosen, so few are looked for. */
  anchor?: string;
  commits: string[];
}

/** Where the question is asked. */
export interface Checkout extends Omit<Origin, "commits"> {
  isShallow: boolean;
  hasCommit(id: string): boolean;
  /** Whether nothing is left at another clone's path. */
  isGone(clone: string): boolean;
}

/** So many of another clone's commits are looked for, spread over its whole past. */
const SAMPLED_COMMITS = 64;

/** A test of entries. A clone is taken as a whole, since the commits of any one entry may have been rewritten. */
export function membership(here: Checkout, origins: readonly Origin[]): (origin: Origin) => boolean {
  const byClone = Map.groupBy(origins, ({ clone }) => clone);
  const isSameHistory = memoize((clone: string) => isCloneOf(here, clone, byClone.get(clone)!));
  const hasAnchor = memoize(here.hasCommit);
  return ({ workspace, clone, anchor, commits }) => {
    // A path is used again for other projects, as on a CI runner.
    if (anchor && here.clone && !here.isShallow) {
      return hasAnchor(anchor) || (clone === here.clone && commits.some(here.hasCommit));
    }
    if (workspace === here.workspace) return true;
    if (!here.clone) return false;
    // A session of 2.0.0 names no clone once its folder is gone, but it does name its commits.
    return clone ? clone === here.clone || isSameHistory(clone) : commits.some(here.hasCommit);
  };
}

function isCloneOf(here: Checkout, clone: string, made: readonly Origin[]): boolean {
  const remotes = made.flatMap((origin) => origin.remotes ?? []);
  const addresses = new Set([addressOf(clone), ...remotes]);
  if ([addressOf(here.clone!), ...here.remotes ?? []].some((address) => addresses.has(address))) return true;

  const commits = [...new Set(made.flatMap(({ anchor, commits }) => anchor ? [anchor, ...commits] : commits))];
  const step = Math.ceil(commits.length / SAMPLED_COMMITS);
  if (commits.some((commit, index) => index % step === 0 && here.hasCommit(commit))) return true;
  // A shallow clone may lack every commit of a folder that has moved since. Its entries match only by content anyway.
  return here.isShallow && remotes.length === 0 && here.isGone(clone);
}

/** The same for each way to spell a remote, and for a local clone as its path. It keeps no user name or password. */
export function addressOf(url: string): string {
  return url.trim().replaceAll("\\", "/").replace(/^[a-z][a-z\d+.-]*:\/\//i, "").replace(/^[^/]*@/, "")
    .replace(/^([^/:]{2,}):(\d+\/)?\/?/, "$1/").replace(/[?#].*/, "").replace(/\/?\.git\/?$|\/$/, "").toLowerCase();
}
