// Whether a later review shows that a finding went with its definition.
import { memoize } from "../../base/collections.ts";
import { fileIn, type FindingEntry, type ReviewEntry } from "../../ledger/entries.ts";
import { GONE } from "../../plan/plan.ts";
import type { Project } from "../open_project.ts";
import { finderIn } from "../follow/code_finder.ts";
import { copyIn } from "../follow/past_files.ts";

/** True if the `later` review had neither the flawed code nor the name of the definition that held it. */
export function goneTest(project: Project): (finding: FindingEntry, later: ReviewEntry) => Promise<boolean> {
  const finder = finderIn(project, []);
  return async ({ code, scope }, later) => {
    const { path, base } = code.citation;
    const name = scope.at(-1);
    const isDeleted = fileIn(later, path)?.hash === GONE;
    const read = memoize((wanted: string) => copyIn(project.services.store, [later.id], fileIn(later, wanted)?.hash));
    if (base || (!isDeleted && (!name || !read(path)))) return false;
    const changedPaths = Object.keys(later.files);
    const isNamedIn = (other: string) => name && read(other)?.lines.some((line) => line.includes(name));
    return !isNamedIn(path) && !changedPaths.some(isNamedIn) &&
      !await finder.find(code, undefined, { read, changedPaths });
  };
}
