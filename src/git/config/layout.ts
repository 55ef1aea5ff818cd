import { join } from "node:path";
import { Refusal } from "../../base/refusal.ts";
import { readSmallText, statOf } from "../../base/disk.ts";
import { type GitConfig, isTrue, readGitConfig } from "./config.ts";
import { parseGitConfig } from "./config_syntax.ts";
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

/** Each is either read here, or makes no difference to a reader. */
const KNOWN_EXTENSIONS = [
  "compatobjectformat",
  "noop",
  "noop-v1",
  "objectformat",
  "partialclone",
  "preciousobjects",
  "refstorage",
  "relativeworktrees",
  "submodulepathconfig",
  "worktreeconfig",
];

export function layoutOf(location: GitLocation, env: GitEnv): Layout {
  const config = readGitConfig(location, env);
  const version = config.get("core.repositoryFormatVersion") ?? "0";
  const hash = config.get("extensions.objectFormat") ?? "sha1";
  const refs = config.get("extensions.refStorage") ?? "files";
  if (Number(version) > 1) throw unsupported(`format version ${version}`);
  if (Number(version) === 1) refuseUnknownExtensions(location);
  if (hash !== "sha1" && hash !== "sha256") throw unsupported(`the hash ${quoted(hash)}`);
  if (refs !== "files" && refs !== "reftable") throw unsupported(`the ref storage ${quoted(refs)}`);
  return { ...location, env, config, hash, hasReftable: refs === "reftable" };
}

/** As in git, only the repository's own file counts, and format version 0 has no extensions to honour. */
function refuseUnknownExtensions({ commonDir }: GitLocation): void {
  for (const [key] of parseGitConfig(readSmallText(join(commonDir, "config")) ?? "")) {
    const name = /^extensions\.(.+)/.exec(key)?.[1];
    if (name && !KNOWN_EXTENSIONS.includes(name)) throw unsupported(`the extension ${quoted(name)}`);
  }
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
