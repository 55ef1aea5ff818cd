// Run by the npm wrapper, with no permission to write, to learn which flags a command line calls for.

import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { takeScope } from "../cli/arguments.ts";
import { reportFailure } from "../cli/terminal.ts";
import { permissionFlags } from "./flags.ts";
import { scopeOfRun } from "./scope.ts";

try {
  const { read, write } = await scopeOfRun(takeScope(Deno.args));
  const bundle = dirname(dirname(fileURLToPath(import.meta.url)));
  console.log(JSON.stringify(permissionFlags({ read: read && [...read, bundle], write })));
} catch (error) {
  Deno.exit(reportFailure(error));
}
