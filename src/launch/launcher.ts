import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Refusal } from "../base/refusal.ts";
import { takeScope } from "../cli/arguments.ts";
import { reportFailure } from "../cli/terminal.ts";
import type { Orders, Report } from "./confined.ts";
import { installedCommand } from "./installation.ts";
import { environment, isGranted, type Scope, scopeOf } from "./scope.ts";

const PERMISSIONS = ["read", "write", "env", "net", "run", "ffi", "sys", "import"] as const;

/**
 * The first thread. Revoking a permission also revokes every path under it, so a thread cannot narrow its own:
 * this one starts another with narrow permissions, gives up all of its own, and only then lets that one begin.
 */
export async function launch(entry: string, argv: readonly string[]): Promise<void> {
  try {
    const args = takeScope(argv);
    const scope = await scopeOf(args);
    const orders: Orders = {
      argv: args.rest,
      scope,
      cwd: isGranted({ name: "read", path: "." }) ? Deno.cwd() : scope.roots[0],
      dumbTerminal: environment("TERM") === "dumb",
      installation: { command: installedCommand(entry), dataDirNamed: args.dataDir !== undefined },
    };
    const deno = { permissions: permissionsFor(scope, entry) };
    supervise(new Worker(entry, { type: "module", name: "confined", deno }), orders);
  } catch (error) {
    Deno.exit(reportFailure(error));
  }
}

function permissionsFor(scope: Scope, entry: string): Deno.PermissionOptionsObject {
  if (!isGranted({ name: "write", path: scope.dataDir })) {
    throw new Refusal("BAD_DATA_DIR", {
      problem: `This executable may not write to the data directory ${scope.dataDir}.`,
      next: "Use the data directory that it was built with.",
    });
  }
  const read = scope.read && [...scope.read, join(dirname(fileURLToPath(entry)), "..")];
  return {
    ...Object.fromEntries(PERMISSIONS.map((name) => [name, false])),
    read: read?.filter((path) => isGranted({ name: "read", path })) ?? "inherit",
    write: scope.write,
  };
}

function supervise(confined: Worker, orders: Orders): void {
  confined.onmessage = ({ data }: MessageEvent<Report>) => {
    // Exiting ends every thread, whatever it is in the middle of.
    if (data !== "ready") Deno.exit(data.exitCode);
    for (const name of PERMISSIONS) Deno.permissions.revokeSync({ name });
    confined.postMessage(orders);
  };
  confined.onerror = (event) => {
    event.preventDefault();
    Deno.exit(reportFailure(event.message));
  };
}
