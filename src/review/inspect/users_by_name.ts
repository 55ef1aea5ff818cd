// What `impact` knows of a project's files beyond the edges of its graph.
import type { CodeIndex, Graph } from "../../code/code_index.ts";
import { FEW_DEPENDENTS } from "../../code/names/walk.ts";
import type { Project } from "../open_project.ts";

export interface UsersByName {
  /** Code and templates that no grammar reads, so that they have no edges. */
  withoutGrammar: string[];
  /** For each file that has any, the users that only a word shows. */
  users: Record<string, string[]>;
  /** Up to this many dependents, theirs are sought by name too. */
  fewDependents: number;
}

/**
 * Only for code. The keys of settings and the columns of schemas are words of nearly every file: on cal.com they would
 * add 400,000 edges to 23,000.
 */
export async function usersByName({ workspace, work }: Project, index: CodeIndex, graph: Graph): Promise<UsersByName> {
  const parsed = new Set(graph.files);
  const { files } = await workspace.followingLinks().listingToScan(work);
  const withoutGrammar = files.filter((path) => !parsed.has(path) && index.kindOf(path) === "code");
  const users = await index.usersByName([...parsed, ...withoutGrammar], work);
  return { withoutGrammar, users: Object.fromEntries(users), fewDependents: FEW_DEPENDENTS };
}
