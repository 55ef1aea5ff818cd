// Which files a search looks in.
import { globMatcher } from "../../base/glob.ts";
import { costsVerdict, type Skipped } from "../../base/skip.ts";
import type { Listing } from "../../workspace/walk.ts";
import type { Project } from "../open_project.ts";

export interface SearchScope {
  /** The walk of the folder that `path` names, or of the whole workspace. */
  listing: Listing;
  isWholeWalk: boolean;
  files: string[];
  /** What may hold a match, and cannot be searched. */
  notSearched: Skipped[];
}

/** Text that needs no review, in which a reviewer may still look something up. */
const SEARCHED_TOO = ["lockfile", "minified", "generated"];
const WILDCARD = /[*?[{]/;

/** The walk starts at the folder that the glob names, so that one which git ignores is entered. */
export async function scopeOfSearch({ workspace, work }: Project, glob = "."): Promise<SearchScope> {
  const names = glob.trim().replaceAll("\\", "/").split("/");
  const exists = (count: number) => workspace.stat(workspace.relative(names.slice(0, count).join("/"))) !== undefined;
  let literal = 0;
  // Brackets can be part of a name, as in the route folder `[id]`.
  while (literal < names.length && (!WILDCARD.test(names[literal]) || exists(literal + 1))) literal++;
  const isAnywhere = glob.startsWith("!") || (names.filter(Boolean).length === 1 && !exists(names.length));
  const start = isAnywhere ? "." : workspace.relative(names.slice(0, literal).join("/"));
  const matches = isAnywhere ? matcherAnywhere(glob) : matcherBelow(start, names.slice(literal).join("/"));

  const listing = start === "." ? await workspace.listingToScan(work) : await workspace.walk(start, work);
  const skipped = listing.skipped.filter(({ path }) => matches(path));
  const others = skipped.filter(({ reason }) => SEARCHED_TOO.includes(reason)).map(({ path }) => path);
  const files = [...listing.files.filter(matches), ...others];
  // Where nothing is searched, every reason is worth knowing.
  return {
    listing,
    isWholeWalk: start === ".",
    files,
    notSearched: skipped.filter((entry) => files.length === 0 || costsVerdict(entry)),
  };
}

function matcherAnywhere(glob: string): (path: string) => boolean {
  return globMatcher(glob.startsWith("!") ? ["**", glob] : [glob]);
}

function matcherBelow(folder: string, glob: string): (path: string) => boolean {
  if (glob === "") return () => true;
  const matches = globMatcher([`/${glob}`]);
  return (path) => matches(folder === "." ? path : path.slice(folder.length + 1));
}
