import { dirname, join } from "node:path";
import { attempt } from "../base/attempt.ts";
import { realPathOf, statOf } from "../base/disk.ts";
import { pathWithin } from "../base/paths.ts";
import { filesOfAnyConfig } from "./config/config.ts";
import { repositoryFormat } from "./config/format.ts";
import { type GitEnv, type GitLocation, locateGit } from "./config/location.ts";
import { objectDirsOf } from "./objects/alternates.ts";

/** All that either way of storing refs keeps in its folder. */
const REF_NAMES = ["HEAD", "ORIG_HEAD", "refs", "packed-refs", "reftable", "worktrees"];

/**
 * What must be readable outside `dir` for its repository, or one below it, to be read. The rest of the work tree is
 * not among it.
 */
export function gitReadPaths(dir: string, env: GitEnv): string[] {
  const root = realPathOf(dir) ?? dir;
  const location = locateGit(root);
  const files = [...filesOfAnyConfig(location, env), ...env.systemAttributes ?? [], ...env.evidence ?? []];
  for (let folder = root; location && folder !== location.workTree && folder !== dirname(folder);) {
    folder = dirname(folder);
    files.push(join(folder, ".gitignore"), join(folder, ".gitattributes"));
  }
  // A repository's own settings name most of these, and must not open up just any folder by naming it.
  const paths = [...location ? storesOf(location, env) : [], ...files.filter((file) => !statOf(file)?.isDirectory)];
  return [...new Set(paths)].filter((path) => pathWithin(root, path) === undefined);
}

function storesOf(location: GitLocation, env: GitEnv): string[] {
  const { workTree, gitDir, commonDir } = location;
  const paths = [join(workTree, ".git")];
  if (!statOf(join(commonDir, "objects"))?.isDirectory) return paths;
  paths.push(gitDir, commonDir, ...attempt(() => objectDirsOf(commonDir)) ?? []);
  const refDir = attempt(() => repositoryFormat(location, env))?.commonRefDir ?? commonDir;
  return refDir === commonDir ? paths : [...paths, ...REF_NAMES.map((name) => join(refDir, name))];
}
