// Variables can send git to another repository than the one whose `.git` is above a folder. We read only that one.
import { join, resolve } from "node:path";
import { realPathOf } from "../../base/disk.ts";
import { quoted, unusableSetting } from "../io/errors.ts";
import type { GitEnv, GitLocation } from "./location.ts";

/** Where each part is when its variable is not set. */
const USUAL_PLACES: Record<string, (location: GitLocation) => string> = {
  GIT_DIR: ({ gitDir }) => gitDir,
  GIT_WORK_TREE: ({ workTree }) => workTree,
  GIT_COMMON_DIR: ({ commonDir }) => commonDir,
  GIT_OBJECT_DIRECTORY: ({ commonDir }) => join(commonDir, "objects"),
  GIT_GRAFT_FILE: ({ commonDir }) => join(commonDir, "info", "grafts"),
  GIT_SHALLOW_FILE: ({ commonDir }) => join(commonDir, "shallow"),
};

export const PLACE_VARIABLES = Object.keys(USUAL_PLACES);

/** Git sets some for its hooks, which run in the top folder. Those name the usual places, and pass. */
export function refuseOtherPlaces(dir: string, location: GitLocation | undefined, { places = {} }: GitEnv): void {
  const real = (path: string) => realPathOf(path) ?? path;
  for (const [name, value] of Object.entries(places)) {
    if (location) {
      const usual = real(USUAL_PLACES[name](location));
      if ([location.workTree, dir].some((from) => real(resolve(from, value)) === usual)) continue;
    }
    throw unusableSetting(
      `${name} names ${quoted(value)}, and only the repository whose .git is in or above ${quoted(dir)} can be read`,
      `Unset ${name}, and use a checkout that has its own .git`,
    );
  }
}
