// The conditions of `includeIf`.
import { dirname } from "node:path";
import { realPathOf } from "../../base/disk.ts";
import { withSlashes } from "../../base/paths.ts";
import { expandedPath } from "./named_paths.ts";
import type { GitEnv, GitLocation } from "./location.ts";
import { wildcardMatcher } from "./wildcards.ts";

export interface Facts {
  location: GitLocation;
  env: GitEnv;
  /** Undefined if HEAD is detached. */
  branch(): string | undefined;
  /** Undefined while they are being gathered, when every condition about them holds. */
  remoteUrls(): string[] | undefined;
}

const CONDITION = /^(gitdir|worktree|onbranch|hasconfig:remote\.\*\.url)(\/i)?:(.*)$/s;

/** `file` is the one that holds the condition. As in git, one that is not known is false. */
export function holds(condition: string, file: string | undefined, facts: Facts): boolean {
  const [, kind, ignoreCase, pattern] = CONDITION.exec(condition) ?? [];
  if (kind === "gitdir" || kind === "worktree") {
    const path = withSlashes(kind === "gitdir" ? facts.location.gitDir : facts.location.workTree);
    const glob = withAllBelow(pathPattern(pattern, file, facts.env));
    const globs = kind === "gitdir" ? [glob, throughLinks(glob)] : [glob];
    const fromRoot = (absolute: string) => absolute.replace(/^\//, "");
    return globs.some((glob) => matches(fromRoot(glob), fromRoot(path), ignoreCase !== undefined));
  }
  if (!kind || ignoreCase) return false;
  if (kind !== "onbranch") return facts.remoteUrls()?.some((url) => matches(pattern, url)) ?? true;
  const branch = facts.branch();
  return branch !== undefined && matches(withAllBelow(pattern), branch);
}

function pathPattern(pattern: string, file: string | undefined, env: GitEnv): string {
  if (pattern.startsWith("./") && file) return literal(dirname(realPathOf(file) ?? file)) + pattern.slice(1);
  const home = env.home && withSlashes(realPathOf(env.home) ?? env.home);
  const expanded = expandedPath("includeIf", pattern, { ...env, home }) ?? pattern;
  return /^(?:[a-z]:)?\//i.test(expanded) ? expanded : `**/${expanded}`;
}

/** Git also tries the path by which the user came. That is not known here, so the pattern's own links are followed. */
function throughLinks(glob: string): string {
  const folder = /^[^*?[\\]+(?=\/)/.exec(glob)?.[0];
  const real = folder && !/\/(?:\/|$)/.test(folder) && realPathOf(folder);
  return real ? literal(real) + glob.slice(folder.length) : glob;
}

function literal(path: string): string {
  return withSlashes(path).replace(/[*?[\\]/g, "\\$&");
}

function withAllBelow(pattern: string): string {
  return pattern.endsWith("/") ? `${pattern}**` : pattern;
}

/** Against a whole text. It may be a URL, whose empty parts a matcher of paths would tidy away. */
function matches(glob: string, text: string, ignoreCase = false): boolean {
  // Too long for `?` to match, as it matches no empty part.
  const filler = "\0".repeat(glob.length + 1);
  const filled = (path: string) => path.split("/").map((part) => part || filler).join("/");
  // An ignore rule would lose its last spaces.
  return wildcardMatcher(`/${filled(glob).replace(/\\? $/, "[ ]")}`, ignoreCase)(filled(text));
}
