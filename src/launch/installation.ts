import { fileURLToPath } from "node:url";

/** The words that start this very program again, from any folder. */
export function installedCommand(entry: string): string[] {
  return [Deno.execPath(), "run", "-A", "--no-prompt", fileURLToPath(entry)];
}
