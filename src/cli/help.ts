import { VERSION } from "../base/version.ts";
import { SCOPE_OPTIONS, SERVER_OPTIONS, valueName } from "./arguments.ts";
import type { Command, Option } from "./command.ts";
import { COMMANDS } from "./commands.ts";
import { aligned } from "./paint.ts";

const HELP_OPTION = { help: { help: "Show this text" } };

export async function generalHelp(): Promise<string> {
  const commands = Object.entries(COMMANDS).map(async ([name, load]) => [name, (await load()).summary]);
  const options = { ...SCOPE_OPTIONS, ...SERVER_OPTIONS, version: { help: "Show the version" }, ...HELP_OPTION };
  return paragraphs(
    `Elenchus ${VERSION} referees an AI code review: it checks each citation, and rules on when the debate is over.`,
    section("Usage", [
      ["elenchus [OPTIONS]", "Serve MCP on stdin and stdout"],
      ["elenchus COMMAND [OPTIONS]", "Run one command"],
    ]),
    section("Commands", await Promise.all(commands)),
    optionSection(options),
    "`elenchus COMMAND --help` explains a command. `elenchus config CLIENT` sets up your client.",
  );
}

export function commandHelp(command: Command): string {
  return paragraphs(
    command.summary,
    `Usage: elenchus ${command.usage}`,
    command.details?.trim(),
    optionSection({ ...command.options, ...SCOPE_OPTIONS, ...HELP_OPTION }),
  );
}

function optionSection(options: Record<string, Option>): string {
  const rows = Object.entries(options).map(([name, option]) => [`--${name} ${valueName(option) ?? ""}`, option.help]);
  return section("Options", rows);
}

function section(title: string, rows: readonly string[][]): string {
  return [`${title}:`, ...aligned(rows)].join("\n  ");
}

function paragraphs(...parts: (string | undefined)[]): string {
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
