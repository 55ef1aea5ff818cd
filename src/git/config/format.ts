import { basename, join, resolve } from "node:path";
import { readSmallText } from "../../base/disk.ts";
import { quoted, unsupported } from "../io/errors.ts";
import type { RefStore } from "../refs/refs.ts";
import { isTrue, parseGitConfig } from "./config_syntax.ts";
import type { GitEnv, GitLocation } from "./location.ts";

/** Where a repository's files are, and in which formats. */
export type Format = GitLocation & RefStore;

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

export function repositoryFormat(location: GitLocation, env: GitEnv): Format {
  const { gitDir, commonDir } = location;
  const settings = ownSettings(location);
  const version = Number(settings.get("core.repositoryformatversion") ?? 0);
  if (version > 1) throw unsupported(`format version ${version}`);
  // Format version 0 has no extensions to honour.
  for (const key of version === 1 ? settings.keys() : []) {
    const name = /^extensions\.(.+)/.exec(key)?.[1];
    if (name && !KNOWN_EXTENSIONS.includes(name)) throw unsupported(`the extension ${quoted(name)}`);
  }
  const hash = settings.get("extensions.objectformat") ?? "sha1";
  if (hash !== "sha1" && hash !== "sha256") throw unsupported(`the hash ${quoted(hash)}`);

  const storage = env.refStorage ?? settings.get("extensions.refstorage") ?? "files";
  const [, backend, folder] = /^(files|reftable)(?::\/\/(.*))?$/.exec(storage) ?? [];
  if (!backend) throw unsupported(`the ref storage ${quoted(storage)}`);
  const format: Omit<Format, "refDir" | "commonRefDir"> = { ...location, hash, hasReftable: backend === "reftable" };
  if (!folder) return { ...format, refDir: gitDir, commonRefDir: commonDir };
  const commonRefDir = resolve(commonDir, folder);
  const refDir = gitDir === commonDir ? commonRefDir : join(commonRefDir, "worktrees", basename(gitDir));
  return { ...format, refDir, commonRefDir };
}

export function hasWorktreeConfig(location: GitLocation): boolean {
  return isTrue(ownSettings(location).get("extensions.worktreeconfig"));
}

/** As in git, only the repository's own file says what its format is, and nothing that it includes. */
export function ownSettings({ commonDir }: GitLocation): Map<string, string> {
  return new Map(parseGitConfig(readSmallText(join(commonDir, "config")) ?? ""));
}
