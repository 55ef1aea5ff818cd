import { Refusal } from "../base/refusal.ts";
import { takeScope } from "../cli/arguments.ts";
import { reportFailure } from "../cli/terminal.ts";
import type { Orders, ThreadMessage } from "./confined_thread.ts";
import { codeFolders, installationOf } from "./installation.ts";
import { environment, isGranted, type Scope, scopeOfRun } from "./scope.ts";

const PERMISSIONS = ["read", "write", "env", "net", "run", "ffi", "sys", "import"] as const;

type ThreadName = "confined" | "parser";

/** The URL of the module with which each thread starts. */
interface Entries {
  main: string;
  confined: string;
  parser: string;
}

/**
 * The first thread. Revoking a permission also revokes every path under it, so a thread cannot narrow its own:
 * this one starts another with narrow permissions, gives up all of its own, and only then lets that one begin.
 */
export async function launch(entries: Entries, argv: readonly string[]): Promise<void> {
  try {
    const args = takeScope(argv);
    const scope = await scopeOfRun(args);
    const orders: Orders = {
      argv: args.rest,
      scope,
      cwd: currentFolder(scope),
      dumbTerminal: environment("TERM") === "dumb",
      installation: installationOf(entries.main, args.dataDir),
      parserEntry: entries.parser,
    };
    const deno = { permissions: permissionsFor(scope, entries.main) };
    await supervise((name) => new Worker(entries[name], { type: "module", name, deno }), orders);
  } catch (error) {
    Deno.exit(reportFailure(error));
  }
}

function permissionsFor(scope: Scope, entry: string): Deno.PermissionOptionsObject {
  if (scope.write.length > 0 && !isGranted({ name: "write", path: scope.dataDir })) {
    throw new Refusal("BAD_DATA_DIR", {
      problem: `This executable may not write to the data directory ${scope.dataDir}.`,
      next: "Use the data directory that it was built with.",
    });
  }
  return {
    ...Object.fromEntries(PERMISSIONS.map((name) => [name, false])),
    read: scope.read ? granted("read", [...scope.read, ...codeFolders(entry)]) : "inherit",
    write: granted("write", scope.write),
  };
}

/** What an executable was not built to allow cannot be passed on. */
function granted(name: "read" | "write", paths: string[]): string[] | false {
  const allowed = paths.filter((path) => isGranted({ name, path }));
  return allowed.length > 0 && allowed;
}

function currentFolder(scope: Scope): string {
  try {
    return Deno.cwd();
  } catch {
    // It has been deleted, or it lies outside the roots that this executable was built with.
    return scope.roots[0] ?? ".";
  }
}

async function supervise(spawn: (name: ThreadName) => Worker, orders: Orders): Promise<void> {
  // A thread is still loading under the permissions of this one until it says that it is ready.
  const start = (name: ThreadName) =>
    new Promise<Worker>((resolve) => {
      const thread = spawn(name);
      thread.onmessage = () => resolve(thread);
      thread.onerror = (event) => {
        event.preventDefault();
        Deno.exit(reportFailure(event.message));
      };
    });
  // The confined thread loads the code for its orders while the parser starts, and begins only when told to.
  const confined = await start("confined");
  confined.postMessage(orders);
  const starting = start("parser");
  confined.onmessage = async ({ data }: MessageEvent<ThreadMessage>) => {
    if (data === "end the parser") (await starting).terminate();
    else if (data !== "ready" && "port" in data) (await starting).postMessage(data, [data.port]);
    // Exiting ends every thread, whatever it is in the middle of.
    else if (data !== "ready") Deno.exit(data.exitCode);
  };
  await starting;
  for (const name of PERMISSIONS) Deno.permissions.revokeSync({ name });
  confined.postMessage("begin");
}
