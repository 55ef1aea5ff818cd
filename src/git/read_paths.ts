import { dirname, join } from "node:path";
import { attempt } from "../base/attempt.ts";
import { realPathOf, statOf } from "../base/disk.ts";
import { pathWithin } from "../base/paths.ts";
import { personalFile, readGitConfig } from "./config/config.ts";
import { type GitEnv, locateGit } from "./config/location.ts";
import { objectDirsOf } from "./objects/alternates.ts";

/** What must be readable outside `dir` for its repository to be read. The rest of the work tree is not among it. */
export function gitReadPaths(dir: string, env: GitEnv): string[] {
  const root = realPathOf(dir) ?? dir;
  const location = locateGit(root);
  if (!location) return [];
  const { workTree, gitDir, commonDir } = location;
  const config = readGitConfig(location, env);

  const files = [
    ...config.files,
    personalFile("ignore", config, location, env),
    personalFile("attributes", config, location, env),
  ].filter((file) => file !== undefined);
  for (let folder = root; folder !== workTree && folder !== dirname(folder);) {
    folder = dirname(folder);
    files.push(join(folder, ".gitignore"), join(folder, ".gitattributes"));
  }

  // A repository's own settings name most of these, and must not open up just any folder by naming it.
  const isRepository = statOf(join(commonDir, "objects"))?.isDirectory;
  const folders = isRepository ? [gitDir, commonDir, ...attempt(() => objectDirsOf(commonDir)) ?? []] : [];
  const paths = [join(workTree, ".git"), ...folders, ...files.filter((file) => !statOf(file)?.isDirectory)];
  return [...new Set(paths)].filter((path) => pathWithin(root, path) === undefined);
}
