import { dirname } from "node:path";
import { ENVIRONMENT, type Scope } from "./scope.ts";

/**
 * Deno 2 starts each thread with so small a heap that collecting it takes a tenth of a first review. It then lets the
 * newest objects take several times as much, and garbage grow to four times what is in use, which a long run fills for
 * no gain. It also starts optimising the parser at its first file, which takes longer than a short command parses.
 */
export const V8_FLAGS =
  "--v8-flags=--min-semi-space-size=16,--max-semi-space-size=16,--initial-old-space-size=96,--heap-growing-percent=50,--wasm-tiering-budget=1000000000";

/**
 * The flags with which `deno run` or `deno compile` holds the whole process, its first thread included, to a scope.
 * With no scope, which folders to read and write is left to the launcher.
 */
export function permissionFlags(scope?: Pick<Scope, "read" | "write">): string[] {
  return [
    ...allow("read", scope?.read),
    ...allow("write", scope?.write),
    ...allow("env", ENVIRONMENT),
    "--no-prompt",
    "--unstable-worker-options",
  ];
}

function allow(permission: string, list: readonly string[] | undefined): string[] {
  if (!list) return [`--allow-${permission}`];
  return list.length > 0 ? [`--allow-${permission}=${list.map(withoutComma).join(",")}`] : [];
}

/** A flag cannot name a path with a comma in it, so it names a folder above, and the launcher narrows the rest. */
function withoutComma(path: string): string {
  return path.includes(",") && dirname(path) !== path ? withoutComma(dirname(path)) : path;
}
