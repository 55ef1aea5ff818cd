import { unlessRefused } from "../../base/refusal.ts";
import type { GitEnv, GitLocation } from "../config/location.ts";
import { readIndex } from "./index_file.ts";
import { repositoryFormat } from "../config/format.ts";

/** The paths in a repository's index. None if it cannot be read: a review that does not need git goes ahead. */
export function trackedPaths(location: GitLocation, env: GitEnv): string[] {
  const index = unlessRefused(() => readIndex(location.gitDir, repositoryFormat(location, env).hash));
  return index?.entries.map(({ path }) => path) ?? [];
}
