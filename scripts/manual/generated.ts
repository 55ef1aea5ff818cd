// A page asks for a generated part with `<!-- generated: NAME -->`, and closes it with `<!-- end -->`.
import { join } from "node:path";
import { REPOSITORY } from "../build/process.ts";
import { commandList } from "./commands.ts";
import { languageList } from "./languages.ts";
import { limitList } from "./limits.ts";
import { coreTools, otherTools, toolSnapshot } from "./tools.ts";

const PAGES = ["docs/tools.md", "docs/commands.md", "docs/settings.md", "docs/languages.md"];
const PART = /^(<!-- generated: ([\w ]+) -->)$.*?^(<!-- end -->)$/gms;

/** What each file should hold, by its path from the top of the repository. */
export async function generatedFiles(): Promise<Map<string, string>> {
  const parts: Record<string, string> = {
    "core tools": coreTools(),
    "other tools": otherTools(),
    commands: await commandList(),
    limits: limitList(),
    languages: languageList(),
  };
  const files = new Map([["tests/protocol/tools.snapshot", toolSnapshot()]]);
  for (const path of PAGES) {
    const page = Deno.readTextFileSync(join(REPOSITORY, path)).replaceAll("\r\n", "\n");
    const filled = page.replace(PART, (_, opening, name, closing) => {
      if (!parts[name]) throw new Error(`${path} asks for "${name}", which is none of ${Object.keys(parts)}.`);
      return `${opening}\n\n${parts[name]}\n\n${closing}`;
    });
    files.set(path, filled);
  }
  return files;
}
