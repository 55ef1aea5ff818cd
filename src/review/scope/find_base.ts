// Finds what a differential review is compared with.
import { ignoreRefusal, Refusal } from "../../base/refusal.ts";
import { oneLine } from "../../base/text.ts";
import type { Base, GitBase } from "../../debate/state/session.ts";
import type { Project } from "../open_project.ts";
import { readBaseline } from "../saved_baseline.ts";
import { headOf, withRepository } from "./repository.ts";

export function commitOf(base: Base | undefined): string | undefined {
  return base?.kind === "git" ? base.commit : undefined;
}

/** With no ref, or `last-verified`, it is the saved baseline, if any. */
export async function baseFor(project: Project, ref?: string): Promise<Base | undefined> {
  if (!ref || ref === "last-verified") {
    const baseline = readBaseline(project.services.store, project.workspace.root);
    return baseline && { kind: "baseline", savedAt: baseline.savedAt };
  }
  return await gitBaseFor(project, ref);
}

/** The merge base of `ref` and `tip`, by default HEAD. `auto` is the repository's default branch. */
export function gitBaseFor({ workspace, work }: Project, ref: string, tip?: string): Promise<GitBase> {
  return withRepository(workspace, async (git) => {
    const named = ref === "auto" ? git.defaultBase() : ref;
    if (!named) throw noDefaultBranch();
    const shadow = git.shadowOfRemote(named.trim());
    if (shadow) throw ambiguousBase(named.trim(), shadow);
    const commit = await git.mergeBase(named, work, tip);
    const newerRef = await git.newerCopyOf(named, commit, work, tip);
    if (newerRef && ref === "auto") {
      return {
        kind: "git",
        ref: newerRef,
        tip: git.resolve(newerRef),
        commit: await git.mergeBase(newerRef, work, tip),
      };
    }
    return { kind: "git", ref: named, tip: git.resolve(named), commit, newerRef };
  });
}

/** Says so if the change holds commits that have already been merged. */
export function staleBaseNotice(base: Base | undefined): string | undefined {
  if (base?.kind !== "git" || !base.newerRef) return undefined;
  return oneLine(
    `The base is stale: ${base.ref} is behind ${base.newerRef}, so the change includes commits that are already there. ` +
      `Use ${base.newerRef} or auto as the base to leave them out.`,
  );
}

/** Git only warns, but a stray ref at the branch's own tip would leave nothing to review. */
function ambiguousBase(ref: string, shadow: string): Refusal {
  return new Refusal("AMBIGUOUS_BASE", {
    problem: oneLine(`${ref} names both ${shadow} and refs/remotes/${ref}, which are different commits.`),
    next: "Name the base in full, or delete the ref that you did not mean.",
  });
}

function noDefaultBranch(): Refusal {
  return new Refusal("NO_DEFAULT_BRANCH", {
    problem: "The repository has no main, master, trunk or develop, and no origin/HEAD other than this branch.",
    next: "Name the branch that this one will merge into: as baseRef in a tool call, or with --base in a command.",
  });
}

/**
 * After a rebase or a merge, the branch has a new merge base. The old one is kept where the ref no longer marks where
 * the branch began: it moves with HEAD, has caught up with it, or is gone.
 */
export async function baseNow(project: Project, base: Base | undefined): Promise<Base | undefined> {
  if (base?.kind !== "git" || /^(HEAD|@)($|[~^])/.test(base.ref)) return base;
  const now = await baseFor(project, base.ref).catch(ignoreRefusal);
  const { commit, branch } = await headOf(project.workspace);
  return !now || commitOf(now) === commit || base.ref.split(/[~^]/)[0] === branch ? base : now;
}
