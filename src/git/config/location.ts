import { dirname, join, resolve } from "node:path";
import { readSmallText, realPathOf, statOf } from "../../base/disk.ts";

/** What git takes from outside a repository. */
export interface GitEnv {
  home?: string;
  xdgConfigHome?: string;
  /** APPDATA, where Git for Windows looks before it looks in `~/.config`. */
  appData?: string;
  /** GIT_INDEX_FILE, which git sets for a hook. */
  indexFile?: string;
  /** The variables that name a part of the repository, as GIT_DIR does, with their values. */
  places?: Record<string, string>;
  /** GIT_NO_REPLACE_OBJECTS. */
  ignoresReplacements?: boolean;
  /** GIT_REPLACE_REF_BASE. */
  replaceRefs?: string;
  /** GIT_REFERENCE_BACKEND. */
  refStorage?: string;
  /** GIT_ATTR_SOURCE. */
  attributeSource?: string;
  /** GIT_CONFIG_GLOBAL, which stands in for both of the user's files, even if it is empty. */
  globalConfig?: string;
  /** The installation's files, weakest first. */
  systemConfig?: string[];
  systemAttributes?: string[];
  /** The folder in which git is installed. */
  prefix?: string;
  /** The files by which the installation was found. A confined run must find it again. */
  evidence?: string[];
  /** Those that variables give, which outrank every file. */
  settings?: [key: string, value: string][];
  /** Why the variables cannot be honoured. */
  unusable?: string;
}

export interface GitLocation {
  workTree: string;
  /** Holds HEAD and the index. */
  gitDir: string;
  /** Holds objects, refs and configuration. It differs from `gitDir` in a linked worktree. */
  commonDir: string;
}

/** The nearest repository at or above `dir`. */
export function locateGit(dir: string): GitLocation | undefined {
  for (let folder = realPathOf(dir) ?? resolve(dir);; folder = dirname(folder)) {
    const location = repositoryAt(folder);
    if (location || dirname(folder) === folder) return location;
  }
}

/** The repository whose top folder is exactly `workTree`. */
export function repositoryAt(workTree: string): GitLocation | undefined {
  const dotGit = join(workTree, ".git");
  const gitDir = statOf(dotGit)?.isDirectory ? dotGit : pointedAt(dotGit, "gitdir:");
  if (gitDir === undefined || !statOf(join(gitDir, "HEAD"))?.isFile) return undefined;
  const realGitDir = realPathOf(gitDir) ?? gitDir;
  return { workTree, gitDir: realGitDir, commonDir: pointedAt(join(realGitDir, "commondir"), "") ?? realGitDir };
}

/** Follows a file that holds one path after `label`. */
function pointedAt(file: string, label: string): string | undefined {
  const text = readSmallText(file);
  if (!text?.startsWith(label)) return undefined;
  const target = resolve(dirname(file), text.slice(label.length).trim());
  return realPathOf(target) ?? target;
}
