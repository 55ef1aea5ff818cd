// Imported by the npm wrapper, in Node. With no --root there is no repository to look at, which spares a run of Deno.

import { realpathSync } from "node:fs";
import { attempt } from "../base/attempt.ts";
import { takeScope } from "../cli/arguments.ts";
import { dataDirOf } from "../store/data_dir.ts";
import { permissionFlags } from "./flags.ts";
import { realPathOnceMade } from "./scope.ts";

/** Undefined for a command line that has a root, or that is refused: print_flags.ts answers for those. */
export function rootlessFlags(argv: string[], env: Record<string, string | undefined>): string[] | undefined {
  return attempt(() => {
    const { roots, dataDir } = takeScope(argv);
    if (roots.length > 0) return undefined;
    const named = dataDirOf(dataDir, (name) => env[name]);
    return permissionFlags({ write: [...new Set([realPathOnceMade(named, realpathSync.native), named])] });
  });
}

export { V8_FLAGS } from "./flags.ts";
