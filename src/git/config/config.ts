import ignore from "ignore";
import { dirname, join, resolve } from "node:path";
import { readSmallText, realPathOf } from "../../base/disk.ts";
import { expandHome, withSlashes } from "../../base/paths.ts";
import { parseGitConfig } from "./config_syntax.ts";
import type { GitEnv, GitLocation } from "./location.ts";

export interface GitConfig {
  /** The last value of a key such as `core.autocrlf`. A key written without a value reads "true". */
  get(key: string): string | undefined;
  /** Every file that was looked for, whether or not it exists. */
  files: string[];
}

/** Git's own limit. */
const MAX_INCLUDE_DEPTH = 10;
/** Files that include each other several times would otherwise be read an exponential number of times. */
const MAX_FILES_READ = 100;

/** The system, global, repository and worktree configuration, with includes. */
export function readGitConfig(location: GitLocation, env: GitEnv): GitConfig {
  const values = new Map<string, string>();
  const files: string[] = [];

  function load(file: string, depth: number): void {
    if (depth > MAX_INCLUDE_DEPTH || (depth > 0 && files.length > MAX_FILES_READ)) return;
    files.push(file);
    for (const [key, value] of parseGitConfig(readSmallText(file) ?? "")) {
      values.set(key, value);
      if (value && isActiveInclude(key, file, location, env)) {
        load(resolve(dirname(file), expandHome(value, env.home)), depth + 1);
      }
    }
  }

  const system = Deno.build.os === "windows" ? "C:\\Program Files\\Git\\etc\\gitconfig" : "/etc/gitconfig";
  const personal = [userGitFile("config", env), env.home && join(env.home, ".gitconfig")];
  for (const file of [system, ...personal, join(location.commonDir, "config")]) if (file) load(file, 0);
  if (isTrue(values.get("extensions.worktreeconfig"))) load(join(location.gitDir, "config.worktree"), 0);
  return { get: (key) => values.get(canonicalKey(key)), files: [...new Set(files)] };
}

export function isTrue(value: string | undefined): boolean {
  return /^(?:true|yes|on|-?0*[1-9]\d*)$/i.test(value ?? "");
}

/** The user's own ignore or attributes file: the one configured, else git's default. */
export function personalFile(
  kind: "ignore" | "attributes",
  config: GitConfig,
  location: GitLocation,
  env: GitEnv,
): string | undefined {
  const configured = config.get(kind === "ignore" ? "core.excludesFile" : "core.attributesFile");
  if (configured === undefined) return userGitFile(kind, env);
  return configured ? resolve(location.workTree, expandHome(configured, env.home)) : undefined;
}

function userGitFile(name: string, env: GitEnv): string | undefined {
  const folder = env.xdgConfigHome || (env.home && join(env.home, ".config"));
  return folder ? join(folder, "git", name) : undefined;
}

/** Section and name ignore case; the subsection between them does not. */
function canonicalKey(key: string): string {
  const first = key.indexOf(".");
  const last = key.lastIndexOf(".");
  return key.slice(0, first).toLowerCase() + key.slice(first, last) + key.slice(last).toLowerCase();
}

function isActiveInclude(key: string, file: string, location: GitLocation, env: GitEnv): boolean {
  if (key === "include.path") return true;
  const [, kind, pattern] = /^includeif\.(gitdir|gitdir\/i|onbranch):(.+)\.path$/.exec(key) ?? [];
  if (!kind) return false;
  if (kind === "onbranch") {
    const branch = /^ref: refs\/heads\/(.+)/.exec(readSmallText(join(location.gitDir, "HEAD")) ?? "")?.[1];
    return branch !== undefined && wildMatch(pattern, branch, false);
  }
  const home = env.home && (realPathOf(env.home) ?? env.home);
  const expanded = withSlashes(
    pattern.startsWith("./") ? dirname(file) + pattern.slice(1) : expandHome(pattern, home),
  );
  const anchored = /^(?:[a-z]:)?\//i.test(expanded) ? expanded : `**/${expanded}`;
  return wildMatch(anchored, withSlashes(location.gitDir), kind === "gitdir/i");
}

/** Conditions use the syntax of ignore rules, where a final "/" stands for everything below. */
function wildMatch(pattern: string, path: string, ignoreCase: boolean): boolean {
  const unrooted = (text: string) => text.replace(/^\/+/, "").replace(/^([a-z]):/i, "$1");
  const rule = `/${unrooted(pattern)}${pattern.endsWith("/") ? "**" : ""}`;
  const rules = ignore({ ignoreCase, allowRelativePaths: true }).add(rule);
  // An ignore rule would also cover whatever lies below a match, which a condition does not.
  if (!rule.endsWith("**")) rules.add("!*/");
  return rules.ignores(unrooted(path));
}
