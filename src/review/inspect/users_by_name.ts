// What `impact` knows of a project's files beyond the edges of its graph.
import type { Graph, UsersByName } from "../../base/graph.ts";
import type { CodeIndex } from "../../code/code_index.ts";
import type { Project } from "../open_project.ts";

/**
 * Only for code. The keys of settings and the columns of schemas are words of nearly every file: on cal.com they would
 * add 400,000 edges to 23,000.
 */
export async function usersByName({ workspace, work }: Project, index: CodeIndex, graph: Graph): Promise<UsersByName> {
  const parsed = new Set(graph.files);
  const { files } = await workspace.followingLinks().listingToScan(work);
  const withoutGrammar = files.filter((path) => !parsed.has(path) && index.kindOf(path) === "code");
  const users = await index.usersByName([...parsed, ...withoutGrammar], work);
  return { withoutGrammar, users: Object.fromEntries(users) };
}
