// The entry of the thread that serves MCP or runs a command, under the permissions that the launcher gave it.
import type { Installation } from "../cli/command.ts";
import { readRequest } from "../cli/request.ts";
import { openTerminal, reportFailure, type Terminal } from "../cli/terminal.ts";
import { parserSpawner, type Standby } from "./parser_spawner.ts";
import type { Scope } from "./scope.ts";

/** All that the launcher found out while it still could. */
export interface Orders {
  argv: string[];
  scope: Scope;
  cwd: string;
  dumbTerminal: boolean;
  installation: Installation;
  parserEntry: string;
}

export type ThreadMessage = "ready" | "end the parser" | { port: MessagePort } | { exitCode: number };

const launcher = self as unknown as Pick<Worker, "onmessage"> & {
  postMessage(message: ThreadMessage, transfer?: Transferable[]): void;
};
const standby: Standby = {
  connect: (port) => launcher.postMessage({ port }, [port]),
  terminate: () => launcher.postMessage("end the parser"),
};

launcher.onmessage = async ({ data: orders }: MessageEvent<Orders>) => {
  const toldToBegin = new Promise((resolve) => launcher.onmessage = resolve);
  const terminal = openTerminal(orders.dumbTerminal);
  const exitCode = await Promise.all([prepare(orders, terminal), toldToBegin])
    .then(([job]) => job())
    .catch((error) => reportFailure(error, terminal));
  // Writing nothing still clears a line of progress.
  terminal.err("");
  launcher.postMessage({ exitCode });
};
launcher.postMessage("ready");

/** Loads the code that the orders need, and reads nothing else. The job resolves to the exit code. */
async function prepare(
  { argv, scope, cwd, installation, parserEntry }: Orders,
  terminal: Terminal,
): Promise<() => number | Promise<number>> {
  const request = await readRequest(argv);
  if (request.kind === "print") {
    return () => {
      terminal.out(request.text);
      return 0;
    };
  }
  const { createServices } = await import("../review/services.ts");
  const spawnParser = parserSpawner(parserEntry, standby);
  const services = createServices({ dataDir: scope.dataDir, roots: scope.roots, gitEnv: scope.gitEnv, spawnParser });
  if (request.kind === "command") {
    return () => request.command.run(request.args, { ...terminal, services, cwd, installation });
  }
  const { serve } = await import("../mcp/server.ts");
  return async () => {
    if (Deno.stdin.isTerminal()) {
      terminal.err("Serving MCP on stdin. Ctrl-D ends it; `elenchus --help` lists commands.\n");
    }
    await serve(services, { toolset: request.toolset });
    return 0;
  };
}
