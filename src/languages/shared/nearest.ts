// For languages whose search paths are set outside the code, where a path's ending is all there is to go by.
import type { Project } from "./language.ts";
import { folderOf, joinPath, nameOf } from "../../base/relative_paths.ts";

/** A file that a search path would find, and the folder that would have to be on that path. */
export interface SearchPathMatch {
  path: string;
  base: string;
}

export function filesEndingIn(project: Project, ending: string): SearchPathMatch[] {
  return project.named(nameOf(ending))
    .filter((path) => path === ending || path.endsWith(`/${ending}`))
    .map((path) => ({ path, base: joinPath(path.slice(0, -ending.length)) }));
}

/**
 * The candidate whose base shares the most folders with the importer, and then has the fewest of its own. Folders
 * named in `usual` count for less. Undefined if there is none, or a tie.
 */
export function nearestTo(
  importer: string,
  candidates: SearchPathMatch[],
  usual: readonly string[] = [],
): string | undefined {
  const home = segmentsOf(folderOf(importer));
  const [best, second] = candidates.map(({ path, base }) => {
    const segments = segmentsOf(base);
    let shared = 0;
    while (shared < segments.length && segments[shared] === home[shared]) shared++;
    const detour = segments.slice(shared).reduce((sum, segment) => sum + (usual.includes(segment) ? 1 : 2), 0);
    return { path, shared, detour };
  }).sort((a, b) => b.shared - a.shared || a.detour - b.detour);
  return second && second.shared === best.shared && second.detour === best.detour ? undefined : best?.path;
}

function segmentsOf(folder: string): string[] {
  return folder === "." ? [] : folder.split("/");
}
