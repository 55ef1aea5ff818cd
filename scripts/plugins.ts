// Writes the plugins for coding agents, and the marketplaces that list them.
import { dirname, join } from "node:path";
import { REPOSITORY } from "./build/process.ts";
import { PLUGIN_FILES } from "./plugins/packages.ts";

Deno.removeSync(join(REPOSITORY, "plugins"), { recursive: true });
for (const [path, text] of Object.entries(PLUGIN_FILES)) {
  Deno.mkdirSync(dirname(join(REPOSITORY, path)), { recursive: true });
  Deno.writeTextFileSync(join(REPOSITORY, path), text);
}
