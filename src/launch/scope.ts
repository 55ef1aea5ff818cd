import { basename, dirname, join, resolve } from "node:path";
import { attempt } from "../base/attempt.ts";
import { namedFolder, pathWithin, refuseNetworkShare } from "../base/paths.ts";
import { Refusal } from "../base/refusal.ts";
import { hasSwitch, HELP_SWITCHES, type ScopeArguments, valueOf, VERSION_SWITCHES } from "../cli/arguments.ts";
import { dataDirOf } from "../store/data_dir.ts";
import { GIT_VARIABLES, gitEnvOf } from "../git/config/environment.ts";
import type { GitEnv } from "../git/config/location.ts";

/** Every variable that the launcher reads. The threads that it starts can read none. */
export const ENVIRONMENT = ["ELENCHUS_DATA_DIR", "ELENCHUS_NPM_COMMAND", "TERM", "XDG_DATA_HOME", ...GIT_VARIABLES];

/** What one run may touch. */
export interface Scope {
  /** Real paths. None means that any folder may be reviewed. */
  roots: string[];
  dataDir: string;
  gitEnv: GitEnv;
  /** Undefined when reading is open. */
  read?: string[];
  write: string[];
}

export function environment(name: string): string | undefined {
  return variable(name) || undefined;
}

function variable(name: string): string | undefined {
  return isGranted({ name: "env", variable: name }) ? Deno.env.get(name) : undefined;
}

export function isGranted(permission: Deno.PermissionDescriptor): boolean {
  return Deno.permissions.querySync(permission).state === "granted";
}

/** The help and the version need no folder, and are shown even where there is no usable one. */
export async function scopeOfRun(args: ScopeArguments): Promise<Scope> {
  const [first] = args.rest;
  const onlyText = first === "help" || VERSION_SWITCHES.includes(first) || hasSwitch(args.rest, HELP_SWITCHES);
  if (onlyText) return { roots: [], dataDir: "", gitEnv: {}, read: [], write: [] };
  const scope = await scopeOf(args);
  const keyFile = first === "share" ? valueOf(args.rest, "key") : undefined;
  const isOutside = scope.read && keyFile && keyFile !== "-" &&
    attempt(() => Deno.statSync(keyFile).isDirectory) === false;
  return isOutside ? { ...scope, read: unique([...scope.read!, resolve(keyFile), realPathIfGranted(keyFile)]) } : scope;
}

export async function scopeOf(args: Omit<ScopeArguments, "rest">): Promise<Scope> {
  const gitEnv = gitEnvOf(variable);
  const namedRoots = args.roots.map((root) => resolve(namedFolder(root, gitEnv.home)));
  const namedDataDir = dataDirOf(args.dataDir, environment);
  for (const folder of [...namedRoots, namedDataDir]) refuseNetworkShare(folder);
  const roots = unique(namedRoots.map(realRoot));
  const dataDir = realPathOnceMade(namedDataDir, realPathIfGranted);
  // A mapped drive shows what it is only now.
  for (const folder of [...roots, dataDir]) refuseNetworkShare(folder);
  for (const root of roots) refuseWritableRoot(root, dataDir);

  // Deno compares paths as they are written, so a folder behind a link is needed under both of its names.
  const scope = { roots, dataDir, gitEnv, write: unique([dataDir, namedDataDir]) };
  if (roots.length === 0) return scope;
  const { gitReadPaths } = await import("../git/read_paths.ts");
  const gitPaths = roots.flatMap((root) => gitReadPaths(root, gitEnv));
  return { ...scope, read: unique([...roots, ...namedRoots, ...scope.write, ...gitPaths]) };
}

function unique(paths: string[]): string[] {
  return [...new Set(paths)];
}

function realRoot(root: string): string {
  const refuse = (problem: string, next = "Give --root a folder that exists.") =>
    new Refusal("BAD_ROOT", { problem: `The root ${root} ${problem}.`, next });
  if (!isGranted({ name: "read", path: root })) {
    throw refuse("is outside what this executable may read", "Name a folder inside the roots that it was built with.");
  }
  try {
    const real = Deno.realPathSync(root);
    if (Deno.statSync(real).isDirectory) return real;
  } catch (error) {
    throw refuse(error instanceof Deno.errors.NotFound ? "does not exist" : `cannot be read: ${error}`);
  }
  throw refuse("is not a folder");
}

/** The real path that a folder has, or will have when it is first written to. */
export function realPathOnceMade(path: string, realPathOf: (path: string) => string): string {
  if (dirname(path) === path) return path;
  try {
    return realPathOf(path);
  } catch {
    return join(realPathOnceMade(dirname(path), realPathOf), basename(path));
  }
}

/** An executable with baked permissions cannot look above its own folders. */
function realPathIfGranted(path: string): string {
  return isGranted({ name: "read", path }) ? Deno.realPathSync(path) : path;
}

function refuseWritableRoot(root: string, dataDir: string): void {
  if (pathWithin(dataDir, root) === undefined) return;
  const relation = dataDir === root ? "is" : "contains";
  throw new Refusal("BAD_DATA_DIR", {
    problem: `The data directory ${dataDir} ${relation} the root ${root}, which must not be writable.`,
    next: "Give --data-dir a folder of its own.",
  });
}
