// Which sessions belong to the branch at hand.
import { memoize } from "../../base/collections.ts";
import type { Session } from "../../debate/state/session.ts";
import type { Project } from "../open_project.ts";
import { tryRepository } from "../scope/repository.ts";

export interface Branch {
  head: Session["head"];
  /** The files that differ from its base or, without one, all that are in scope. */
  changedPaths: readonly string[];
}

/** A session is this branch's if it ran under the same name, or on a commit that the branch descends from. */
export function branchTest(project: Project, branch: Branch): (session: Session) => Promise<boolean> {
  const { head } = branch;
  const isAncestor = memoize(async (commit: string) =>
    commit === head.commit ||
    await tryRepository(project, (git) => git.mergeBase(commit, project.work, head.commit)) === commit
  );
  return memoize(async (session: Session) => {
    const commit = session.ended?.commit ?? session.head.commit;
    if (!commit || !head.commit) return session.workspace === project.workspace.root;
    const areNamed = head.branch !== undefined && session.head.branch !== undefined;
    if (areNamed && session.head.branch === head.branch) return true;
    if (!await isAncestor(commit)) return !areNamed && isSameChange(session, branch);
    // What another branch had not committed is no part of the commit that this one shares with it.
    return !areNamed || !isAboutUncommittedWork(session, commit) || isSameChange(session, branch);
  });
}

function isAboutUncommittedWork({ ended, base }: Session, commit: string): boolean {
  return base?.kind === "git" && (ended?.uncommitted ?? base.commit === commit);
}

/** A detached HEAD has no name, and a forced push no ancestor. The files that a change touches are all that is left. */
function isSameChange({ base, plan }: Session, { changedPaths }: Branch): boolean {
  const changedNow = new Set(changedPaths);
  const changedThen = [...plan.files.values()].filter(({ change }) => change);
  const shared = changedThen.filter(({ path }) => changedNow.has(path));
  return base?.kind === "git" && shared.length > changedThen.length / 2;
}
