// Whether a later review shows that a finding went with its definition.
import { memoize } from "../../base/collections.ts";
import { isWithin } from "../../base/is_within.ts";
import type { Recorded } from "../../debate/standing/records.ts";
import { flawedCode } from "../../debate/state/issue.ts";
import type { Session } from "../../debate/state/session.ts";
import { enclosingDefinition } from "../../plan/definitions.ts";
import { GONE } from "../../plan/plan.ts";
import { openIndex, type Project } from "../open_project.ts";
import type { Version } from "../review.ts";
import { CodeFinder } from "./code_finder.ts";
import { filesAt } from "./past_files.ts";

/** True if the `later` review converged, and had neither the flawed code nor the definition that held it. */
export function goneTest(project: Project): (recorded: Recorded, later: Session) => Promise<boolean> {
  const finder = new CodeFinder(project, []);
  const index = openIndex(project.services, project.workspace);
  const outlineOf = (path: string, { lines }: Version) => index.outlineOfText(path, lines.join("\n"), project.work);

  return async ({ issue, session }, later) => {
    const flawed = flawedCode(issue);
    if (flawed.base || later.ended?.blockers.length !== 0) return false;
    const read = memoize((path: string) => finder.copyIn(later.id, later.plan.files.get(path)?.hash ?? GONE));
    const isDeleted = isDeletedIn(later, flawed.path, session);
    if (!isDeleted && !read(flawed.path)) return false;

    const changedPaths = [...later.plan.files.values()]
      .filter(({ path, hash }) => hash !== session.plan.files.get(path)?.hash)
      .map(({ path }) => path);
    const copyOf = (hash: string) => finder.copyIn(session.id, hash);
    const cited = copyOf(flawed.hash);
    const fileThen = filesAt(project, session, issue.unfixedAt, copyOf);
    if (await finder.follow(flawed, cited, fileThen, { read, changedPaths })) return false;

    const definition = cited && enclosingDefinition(await outlineOf(flawed.path, cited), flawed);
    if (!definition) return isDeleted;
    for (const path of new Set([flawed.path, ...changedPaths])) {
      const file = read(path);
      if (!file?.lines.some((line) => line.includes(definition.name))) continue;
      if ((await outlineOf(path, file)).some(({ name }) => name === definition.name)) return false;
    }
    return true;
  };
}

/** A file that a branch added and then deleted is no part of its change. */
function isDeletedIn(later: Session, path: string, earlier: Session): boolean {
  const file = later.plan.files.get(path);
  if (file) return file.hash === GONE;
  const wasAdded = earlier.plan.files.get(path)?.change?.status === "added";
  const isSameBranch = later.head.branch !== undefined && later.head.branch === earlier.head.branch;
  const isSameBase = later.base?.kind === "git" && earlier.base?.kind === "git" &&
    later.base.commit === earlier.base.commit;
  return wasAdded && isSameBranch && isSameBase && isWithin(path, later.target) &&
    !later.plan.skipped.some((skipped) => skipped.path === path);
}
