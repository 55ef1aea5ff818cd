// The commands, from the declarations that `--help` prints.
import { SCOPE_OPTIONS, SERVER_OPTIONS, valueName } from "../../src/cli/arguments.ts";
import type { Option } from "../../src/cli/command.ts";
import { COMMANDS } from "../../src/cli/commands.ts";

export async function commandList(): Promise<string> {
  const blocks = ["The server takes these options, and every command the first two:"];
  blocks.push(optionList({ ...SCOPE_OPTIONS, ...SERVER_OPTIONS }));
  for (const [name, load] of Object.entries(COMMANDS)) {
    const { summary, usage, options } = await load();
    blocks.push(`## ${name}`, `\`elenchus ${usage.replace(/^elenchus /, "")}\``, `${summary}.`, optionList(options));
  }
  return blocks.filter(Boolean).join("\n\n");
}

function optionList(options: Record<string, Option>): string {
  const items: string[] = [];
  for (const [name, option] of Object.entries(options)) {
    const written = `--${name} ${valueName(option) ?? ""}`.trim();
    items.push(`- \`${written}\`: ${option.help.replaceAll("*", "\\*")}.`);
  }
  return items.join("\n");
}
