import { ENVIRONMENT, type Scope } from "./scope.ts";

/**
 * The flags with which `deno run` or `deno compile` holds the whole process, its first thread included, to a scope.
 * With no scope, which folders to read and write is left to the launcher.
 */
export function permissionFlags(scope?: Pick<Scope, "read" | "write">): string[] {
  return [
    allow("read", scope?.read),
    allow("write", scope?.write),
    allow("env", ENVIRONMENT),
    "--no-prompt",
    "--unstable-worker-options",
  ];
}

function allow(permission: string, list: readonly string[] | undefined): string {
  if (!list) return `--allow-${permission}`;
  // A comma separates entries, and two stand for one in a name.
  return `--allow-${permission}=${list.map((entry) => entry.replaceAll(",", ",,")).join(",")}`;
}
