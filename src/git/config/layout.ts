import { join, resolve } from "node:path";
import { Refusal } from "../../base/refusal.ts";
import { realPathOf, statOf } from "../../base/disk.ts";
import { type GitConfig, readGitConfig } from "./config.ts";
import { isTrue } from "./config_syntax.ts";
import { type Format, ownSettings, repositoryFormat } from "./format.ts";
import { type GitEnv, type GitLocation, repositoryAt } from "./location.ts";
import { quoted, unusableSetting } from "../io/errors.ts";

/** A repository with its settings. */
export interface Layout extends Format {
  env: GitEnv;
  config: GitConfig;
}

export function layoutOf(location: GitLocation, env: GitEnv): Layout {
  const format = repositoryFormat(location, env);
  const config = readGitConfig(location, env);
  if (env.attributeSource || config.get("attr.tree")) {
    const name = env.attributeSource ? "GIT_ATTR_SOURCE" : "attr.tree";
    throw unusableSetting(`${name} takes attributes from a commit, not from the files`, "Unset it");
  }
  refuseOtherWorkTree(location);
  return { ...format, env, config };
}

/** A submodule names its own folder so. A linked worktree does not heed the setting. */
function refuseOtherWorkTree(location: GitLocation): void {
  const named = location.gitDir === location.commonDir && ownSettings(location).get("core.worktree");
  if (!named) return;
  const folder = resolve(location.gitDir, named);
  if ((realPathOf(folder) ?? folder) === location.workTree) return;
  throw unusableSetting(`core.worktree puts the files in ${quoted(folder)}, away from this .git`, "Unset it");
}

/** A boolean setting, with git's default for it. */
export function isOn({ config }: Layout, key: string, byDefault = false): boolean {
  const value = config.get(key);
  return value === undefined ? byDefault : isTrue(value);
}

/** The repository whose top folder is `dir`. A `.git` file that leads nowhere is refused, as git refuses it. */
export function checkoutAt(dir: string): GitLocation | undefined {
  const location = repositoryAt(dir);
  if (location || !statOf(join(dir, ".git"))?.isFile) return location;
  throw new Refusal("GIT_UNREADABLE", {
    problem: `${quoted(join(dir, ".git"))} points to a git directory that is missing or may not be read.`,
    next: "Run `git worktree repair` or `git submodule update --init`; in a container, mount the main repository too.",
  });
}
