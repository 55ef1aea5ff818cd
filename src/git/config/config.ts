import { dirname, join, resolve } from "node:path";
import { attempt } from "../../base/attempt.ts";
import { readSmallText, statOf } from "../../base/disk.ts";
import { quoted, unusableSetting } from "../io/errors.ts";
import { Refs } from "../refs/refs.ts";
import { type Facts, holds } from "./conditions.ts";
import { parseGitConfig } from "./config_syntax.ts";
import { hasWorktreeConfig, repositoryFormat } from "./format.ts";
import type { GitEnv, GitLocation } from "./location.ts";
import { expandedPath, requireGranted } from "./named_paths.ts";

export interface GitConfig {
  /** The last value of a key such as `core.autocrlf`. A key written without a value reads "true". */
  get(key: string): string | undefined;
  /** Every value of a key, in git's order. */
  all(key: string): string[];
  /** Every file that the values depend on, whether or not it exists. */
  files: string[];
}

type Entry = [key: string, value: string];
/** The file that an entry includes, if it does. `from` is the file that holds the entry. */
type Includer = (entry: Entry, from: string | undefined) => string | undefined;

/** Git's own limit. */
const MAX_INCLUDE_DEPTH = 10;
/** Files that include each other several times would otherwise be read an exponential number of times. */
const MAX_FILES_READ = 1_000;
const INCLUDE = /^include(?:if\.(.*))?\.path$/s;
const PERSONAL_KEYS = { ignore: "core.excludesFile", attributes: "core.attributesFile" };
const OPTIONAL = ":(optional)";

/** The system, global, repository, worktree and command-line configuration, with includes. */
export function readGitConfig(location: GitLocation, env: GitEnv): GitConfig {
  if (env.unusable) throw unusableSetting(env.unusable, "Correct the variable");
  const consulted: string[] = [];
  const branch = () => {
    const format = repositoryFormat(location, env);
    consulted.push(join(format.refDir, format.hasReftable ? "reftable/tables.list" : "HEAD"));
    return /^refs\/heads\/(.+)/.exec(new Refs(format).follow("HEAD").name)?.[1];
  };
  const loadWith = (remoteUrls: Facts["remoteUrls"]) =>
    load(location, env, ([key, value], from) => {
      const include = INCLUDE.exec(key);
      if (!include) return undefined;
      if (include[1] !== undefined && !holds(include[1], from, { location, env, branch, remoteUrls })) return undefined;
      const file = includedFile(value, from, env);
      if (file && remoteUrls !== unknownYet) requireGranted("include.path", file);
      return file;
    });
  const unknownYet = () => undefined;
  let urls: string[] | undefined;
  const { entries, files } = loadWith(() => urls ??= remoteUrlsIn(loadWith(unknownYet).entries));

  const byKey = Map.groupBy(entries, ([key]) => key);
  const all = (key: string) => byKey.get(canonicalKey(key))?.map(([, value]) => value) ?? [];
  return { get: (key) => all(key).at(-1), all, files: [...new Set([...files, ...consulted])] };
}

/** The user's own ignore or attributes file: the one configured, else git's default. */
export function personalFile(
  kind: keyof typeof PERSONAL_KEYS,
  config: GitConfig,
  location: GitLocation,
  env: GitEnv,
): string | undefined {
  const key = PERSONAL_KEYS[kind];
  const value = config.get(key);
  if (value === undefined) return userGitFile(kind, env);
  const file = namedFile(key, value, location.workTree, env);
  if (file) requireGranted(key, file);
  const isMissingOption = value.startsWith(OPTIONAL) && !(file && statOf(file));
  return isMissingOption ? userGitFile(kind, env) : file;
}

/** What the settings of this repository, or of any, may lead to on any branch and under any condition. */
export function filesOfAnyConfig(location: GitLocation | undefined, env: GitEnv): string[] {
  const seen = new Set<string>();
  const includeOnce: Includer = ([key, value], from) => {
    const file = INCLUDE.test(key) ? attempt(() => includedFile(value, from, env)) : undefined;
    if (!file || seen.has(file)) return undefined;
    seen.add(file);
    return file;
  };
  const { entries, files } = attempt(() => load(location, env, includeOnce)) ?? { entries: [], files: [] };
  const personal = [userGitFile("ignore", env), userGitFile("attributes", env)];
  const keys = Object.values(PERSONAL_KEYS).map(canonicalKey);
  for (const [key, value] of entries) {
    if (keys.includes(key)) personal.push(attempt(() => namedFile(key, value, location?.workTree ?? "/", env)));
  }
  return [...files, ...personal.filter((file) => file !== undefined)];
}

function load(location: GitLocation | undefined, env: GitEnv, includer: Includer) {
  const entries: Entry[] = [];
  const files: string[] = [];

  function addFile(file: string, depth: number): void {
    if (depth > MAX_INCLUDE_DEPTH || files.length > MAX_FILES_READ) {
      throw unusableSetting(`include.path leads to ${quoted(file)} too often or too deep`, "Remove the circle");
    }
    files.push(file);
    for (const entry of parseGitConfig(readSmallText(file) ?? "")) add(entry, file, depth);
  }

  function add(entry: Entry, from: string | undefined, depth: number): void {
    entries.push(entry);
    const included = includer(entry, from);
    if (included) addFile(included, depth + 1);
  }

  for (const file of topFiles(location, env)) addFile(resolve(location?.workTree ?? "/", file), 0);
  for (const [key, value] of env.settings ?? []) add([canonicalKey(key), value], undefined, 0);
  return { entries, files };
}

/** Weakest first. */
function topFiles(location: GitLocation | undefined, env: GitEnv): string[] {
  const files: (string | undefined)[] = [...env.systemConfig ?? []];
  if (env.globalConfig !== undefined) files.push(env.globalConfig);
  else files.push(userGitFile("config", env), env.home && join(env.home, ".gitconfig"));
  if (location) files.push(join(location.commonDir, "config"));
  if (location && hasWorktreeConfig(location)) files.push(join(location.gitDir, "config.worktree"));
  return files.filter((file): file is string => Boolean(file));
}

function includedFile(path: string, from: string | undefined, env: GitEnv): string | undefined {
  const expanded = expandedPath("include.path", path, env);
  return expanded ? resolve(from ? dirname(from) : "/", expanded) : undefined;
}

function namedFile(key: string, value: string, workTree: string, env: GitEnv): string | undefined {
  const expanded = expandedPath(key, value.startsWith(OPTIONAL) ? value.slice(OPTIONAL.length) : value, env);
  return expanded ? resolve(workTree, expanded) : undefined;
}

function remoteUrlsIn(entries: readonly Entry[]): string[] {
  return entries.filter(([key]) => /^remote\..*\.url$/s.test(key)).map(([, url]) => url);
}

function userGitFile(name: string, { xdgConfigHome, appData, home }: GitEnv): string | undefined {
  if (xdgConfigHome) return join(xdgConfigHome, "git", name);
  if (appData && statOf(join(appData, "Git", name))) return join(appData, "Git", name);
  return home && join(home, ".config", "git", name);
}

/** Section and name ignore case; the subsection between them does not. */
function canonicalKey(key: string): string {
  const first = key.indexOf(".");
  const last = key.lastIndexOf(".");
  return key.slice(0, first).toLowerCase() + key.slice(first, last) + key.slice(last).toLowerCase();
}
