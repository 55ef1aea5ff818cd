import { join } from "node:path";
import { Refusal } from "../../base/refusal.ts";
import { statOf } from "../../base/disk.ts";
import { type GitConfig, isTrue, readGitConfig } from "./config.ts";
import { type GitEnv, type GitLocation, repositoryAt } from "./location.ts";
import { quoted, unsupported } from "../io/errors.ts";
import type { HashName } from "../objects/object_format.ts";

/** Where a repository's files are, and in which formats. */
export interface Layout extends GitLocation {
  env: GitEnv;
  config: GitConfig;
  hash: HashName;
  hasReftable: boolean;
}

export function layoutOf(location: GitLocation, env: GitEnv): Layout {
  const config = readGitConfig(location, env);
  const version = config.get("core.repositoryFormatVersion") ?? "0";
  const hash = config.get("extensions.objectFormat") ?? "sha1";
  const refs = config.get("extensions.refStorage") ?? "files";
  if (Number(version) > 1) throw unsupported(`format version ${version}`);
  if (hash !== "sha1" && hash !== "sha256") throw unsupported(`the hash ${quoted(hash)}`);
  if (refs !== "files" && refs !== "reftable") throw unsupported(`the ref storage ${quoted(refs)}`);
  return { ...location, env, config, hash, hasReftable: refs === "reftable" };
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
