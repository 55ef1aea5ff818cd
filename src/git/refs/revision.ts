// Git's syntax for naming a commit: a ref or a hash, then any of ~N, ^N, ^{} and ^{commit}.
import { Refusal } from "../../base/refusal.ts";
import { listSome } from "../../base/text.ts";
import { beyondShallowClone, quoted } from "../io/errors.ts";
import type { History } from "../objects/history.ts";
import { parseTag } from "../objects/object_format.ts";
import type { Objects } from "../objects/objects.ts";
import type { Refs } from "./refs.ts";

export interface RevisionScope {
  layout: { config: { get(key: string): string | undefined; all(key: string): string[] } };
  refs: Refs;
  objects: Objects;
  history: History;
}

export const BRANCHES = "refs/heads/";
const MAX_REVISION_CHARS = 1024;
const STEP = /\^\{(?:commit)?\}|([~^])(\d*)/g;
const UPSTREAM = /^(.*)@\{(?:u|upstream)\}$/i;
/** A hash, alone or as the end of what `git describe` prints. */
const HASH = /(?:^|-g)([0-9a-f]{4,64})$/i;

/** The id of the commit that `revision` names. */
export function resolveRevision(scope: RevisionScope, revision: string): string {
  const [name] = revision.split(/[~^]/, 1);
  const steps = revision.slice(name.length);
  const isOtherSyntax = /\.\.|:|@\{/.test(name.replace(UPSTREAM, "$1")) || steps.replace(STEP, "") !== "";
  if (name === "" || isOtherSyntax || revision.length > MAX_REVISION_CHARS) {
    throw badRef(
      `${quoted(revision)} does not name one commit in a way that Elenchus reads.`,
      "Give a branch, tag or hash such as main, with ~N, ^N or @{upstream} if needed; `git rev-parse` turns other forms into a hash.",
    );
  }
  let id = peel(scope.objects, idOfName(scope, name));
  if (!id) throw badRef(`${quoted(name)} names a file or a tree, not a commit.`, "Give a branch, a tag or a commit.");
  for (const [, operator, digits] of steps.matchAll(STEP)) {
    const count = digits ? Number(digits) : 1;
    if (operator === "^" && count > 0) id = parentOf(scope.history, id, count, revision);
    for (let left = operator === "~" ? count : 0; left > 0; left--) id = parentOf(scope.history, id, 1, revision);
  }
  return id;
}

/** The commit that `tip` names. With none, those that the next commit will have as its parents. */
export function resolveTips(scope: RevisionScope, tip?: string): string[] {
  return tip ? [resolveRevision(scope, tip)] : [resolveRevision(scope, "HEAD"), ...scope.refs.beingMerged()];
}

function parentOf(history: History, id: string, which: number, revision: string): string {
  const parent = history.parentsOf(id)[which - 1];
  if (parent) return parent;
  if (history.isCutAt(id)) throw beyondShallowClone(quoted(revision));
  throw badRef(
    `${quoted(revision)} does not exist: commit ${id} has no ${which === 1 ? "parent" : `parent number ${which}`}.`,
    "Choose a commit from `git log --oneline`.",
  );
}

/** The commit behind any annotated tags. */
function peel(objects: Objects, start: string): string | undefined {
  for (let id = start;;) {
    const { type, content } = objects.read(id);
    if (type !== "tag") return type === "commit" ? id : undefined;
    id = parseTag(id, content, objects.hash);
  }
}

function idOfName(scope: RevisionScope, name: string): string {
  const upstream = UPSTREAM.exec(name);
  const refName = upstream ? upstreamOf(scope, upstream[1]) : name === "@" ? "HEAD" : name;
  // As in git, a whole hash beats a ref of that name, and a ref beats a short hash.
  const whole = scope.objects.find(name.toLowerCase()) && name.toLowerCase();
  const id = whole ?? scope.refs.find(refName)?.id ?? unbornId(scope, refName) ?? expandHash(scope.objects, name);
  if (!id) throw unknownName(scope, refName);
  return id;
}

function unbornId({ refs, objects }: RevisionScope, name: string): string | undefined {
  const head = refs.follow("HEAD");
  return !head.id && (name === "HEAD" || [name, BRANCHES + name].includes(head.name)) ? objects.emptyCommit : undefined;
}

function expandHash(objects: Objects, name: string): string | undefined {
  const prefix = HASH.exec(name)?.[1].toLowerCase();
  const ids = prefix ? objects.idsStartingWith(prefix) : [];
  if (ids.length < 2) return ids[0];
  const commits = ids.filter((id) => peel(objects, id));
  if (commits.length < 2) return commits[0] ?? ids[0];
  throw badRef(`The short hash ${quoted(name)} is ambiguous.`, `Give one of: ${listSome(commits)}.`);
}

/** The full name of the ref that a branch tracks. */
function upstreamOf({ refs, layout: { config } }: RevisionScope, given: string): string {
  const branch = ["", "@", "HEAD"].includes(given) ? refs.follow("HEAD").name.replace(BRANCHES, "") : given;
  const remote = config.get(`branch.${branch}.remote`);
  const merge = config.get(`branch.${branch}.merge`);
  if (!remote || !merge) {
    throw badRef(
      `${quoted(branch)} has no upstream branch.`,
      "Name the base outright, such as origin/main, or set one with `git branch --set-upstream-to`.",
    );
  }
  if (remote === ".") return merge;
  for (const refspec of config.all(`remote.${remote}.fetch`)) {
    const mapped = mapByRefspec(refspec, merge);
    if (mapped) return mapped;
  }
  return `refs/remotes/${remote}/${merge.replace(BRANCHES, "")}`;
}

function mapByRefspec(refspec: string, name: string): string | undefined {
  const [source, destination] = refspec.replace(/^\+/, "").split(":");
  const [before, after] = source.split("*");
  if (!destination) return undefined;
  if (after === undefined) return source === name ? destination : undefined;
  if (!name.startsWith(before) || !name.endsWith(after)) return undefined;
  return destination.replace("*", () => name.slice(before.length, name.length - after.length));
}

function unknownName({ refs, history }: RevisionScope, name: string): Refusal {
  const bare = name.replace(/^origin\//, "");
  const near = [...new Set([`origin/${name}`, bare, "main", "master", "origin/main", "origin/master"])]
    .filter((candidate) => refs.find(candidate));
  const fetch = history.isShallow
    ? "This is a shallow clone: run `git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'`, or check out with `fetch-depth: 0` in CI."
    : "Run `git fetch` if it exists only on the remote; `git branch --all` lists the branches here.";
  return new Refusal("GIT_REF_NOT_FOUND", {
    problem: `The repository has no branch, tag or commit ${quoted(name)}.`,
    next: near.length > 0 ? `Give one that exists, such as ${near.map(quoted).join(" or ")}. ${fetch}` : fetch,
  });
}

function badRef(problem: string, next: string): Refusal {
  return new Refusal("GIT_BAD_REF", { problem, next });
}
