// Which branch work is merged into, when there are remotes to choose from.
import type { Work } from "../../base/work.ts";
import { BRANCHES, resolveTips, type RevisionScope } from "./revision.ts";

const REMOTES = "refs/remotes/";
const USUAL_BASES = ["main", "master", "trunk", "develop"];
/** `https://host/path` or `host:path`, but neither `file:` nor a drive. */
const SERVER_URL = /^(?!file:)[^/\\]{2,}:/;

/** The default branch of the first remote that has one, else a local branch of a usual name. */
export function defaultBase(scope: RevisionScope): string | undefined {
  const exists = (name: string) => scope.refs.follow(name).id !== undefined;
  const remote =
    remotesOf(scope).find((remote) =>
      ["HEAD", ...USUAL_BASES].some((branch) => exists(`${REMOTES}${remote}/${branch}`))
    ) ?? "origin";
  const candidates = USUAL_BASES.flatMap((branch) => [`${REMOTES}${remote}/${branch}`, BRANCHES + branch]);
  if (!mayBeOwnBranch(scope, remote)) candidates.unshift(`${REMOTES}${remote}/HEAD`);
  const found = candidates.find(exists);
  if (found) return shortName(scope, scope.refs.follow(found).name);
  // Before its first commit, a branch is the only one there is.
  const head = scope.refs.follow("HEAD");
  return head.id ? undefined : head.name.slice(BRANCHES.length);
}

/**
 * A clone of a checkout takes whichever branch was checked out for the remote's HEAD. If that is the branch under
 * review, nothing would differ from it.
 */
function mayBeOwnBranch({ refs, layout }: RevisionScope, remote: string): boolean {
  const theirs = refs.follow(`${REMOTES}${remote}/HEAD`);
  const branch = theirs.name.slice(`${REMOTES}${remote}/`.length);
  if (USUAL_BASES.includes(branch)) return false;
  const ours = refs.follow("HEAD");
  if (ours.name === BRANCHES + branch) return true;
  // A new branch stands at the default one until its first commit, and a server knows which that is.
  const isNewBranch = ours.name !== "HEAD" && SERVER_URL.test(layout.config.get(`remote.${remote}.url`) ?? "");
  return ours.id === theirs.id && !isNewBranch;
}

/**
 * A remote's copy of the branch `ref` that holds more of the history of `tip` than `mergeBase` does. Against `ref`, commits
 * that have been merged there look like part of the change.
 */
export async function newerCopyOf(
  scope: RevisionScope,
  { ref, tip, mergeBase }: { ref: string; tip?: string; mergeBase: string },
  work?: Work,
): Promise<string | undefined> {
  const { refs, history } = scope;
  const tips = resolveTips(scope, tip);
  let newest = { name: undefined as string | undefined, mergeBase };
  for (const name of copiesOf(scope, ref)) {
    const { id } = refs.follow(name);
    const common = id && await history.mergeBase(id, tips, work);
    if (!common || common === newest.mergeBase || common === tips[0]) continue;
    const isLater = await history.mergeBase(common, [newest.mergeBase], work) === newest.mergeBase;
    if (isLater) newest = { name, mergeBase: common };
  }
  return newest.name && shortName(scope, newest.name);
}

/** Work flows from a local branch to `origin`, and from a fork to `upstream`; never the other way. */
function copiesOf(scope: RevisionScope, ref: string): string[] {
  const name = /^(HEAD|@)$/.test(ref) ? "" : scope.refs.find(ref)?.name ?? "";
  const origin = `${REMOTES}origin/`;
  if (name.startsWith(origin)) return [`${REMOTES}upstream/${name.slice(origin.length)}`];
  if (!name.startsWith(BRANCHES)) return [];
  return remotesOf(scope).map((remote) => `${REMOTES}${remote}/${name.slice(BRANCHES.length)}`);
}

/** The usual two, and any that a base branch or the current one tracks. */
function remotesOf({ layout, refs }: RevisionScope): string[] {
  const branches = [...USUAL_BASES, refs.follow("HEAD").name.slice(BRANCHES.length)];
  const tracked = branches.flatMap((branch) => layout.config.get(`branch.${branch}.remote`) ?? []);
  return [...new Set(["origin", "upstream", ...tracked])];
}

/** A tag of the same name would win over the short form. */
function shortName({ refs }: RevisionScope, name: string): string {
  const short = name.replace(/^refs\/(heads|remotes)\//, "");
  return refs.find(short)?.name === name ? short : name;
}
