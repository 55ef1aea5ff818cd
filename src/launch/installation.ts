import { fileURLToPath } from "node:url";
import type { Installation } from "../cli/command.ts";
import { environment } from "./scope.ts";

export function installationOf(entry: string, dataDirFlag: string | undefined): Installation {
  const chosen = dataDirFlag ?? environment("ELENCHUS_DATA_DIR") ?? environment("XDG_DATA_HOME");
  return { command: commandFor(entry), dataDirChosen: chosen !== undefined };
}

/** Where a confined thread must read to load more of the program. An executable holds it all. */
export function codeFolders(entry: string): string[] {
  if (Deno.build.standalone) return [];
  return [fileURLToPath(new URL(".", entry))];
}

function isBundle(entry: string): boolean {
  return entry.endsWith(".js");
}

/** Absolute paths only: a desktop client has neither the user's PATH nor a useful current folder. */
function commandFor(entry: string): string[] {
  if (Deno.build.standalone) return [executable()];
  const npmCommand = environment("ELENCHUS_NPM_COMMAND");
  if (npmCommand) return JSON.parse(npmCommand);
  // The source takes this feature from its deno.json. A bundle has none.
  const features = isBundle(entry) ? ["--no-config", "--unstable-worker-options"] : [];
  return [executable(), "run", "-A", "--no-prompt", ...features, fileURLToPath(entry)];
}

function executable(): string {
  try {
    return Deno.execPath();
  } catch {
    // Deno 1 keeps its own path from an executable whose baked roots do not hold it.
    return "elenchus";
  }
}
