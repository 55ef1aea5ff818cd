import { nearNames } from "../base/near_names.ts";
import { VERSION } from "../base/version.ts";
import { hasSwitch, HELP_SWITCHES, isFlag, parseArguments, SERVER_OPTIONS, VERSION_SWITCHES } from "./arguments.ts";
import { type Arguments, type Command, usageError } from "./command.ts";
import { COMMANDS } from "./commands.ts";
import { commandHelp, generalHelp } from "./help.ts";

/** Words that people try because other servers want them. */
const SERVER_WORDS = ["serve", "server", "start", "stdio", "mcp"];

export type Invocation =
  | { kind: "print"; text: string }
  | { kind: "serve"; toolset: "all" | "core" }
  | { kind: "command"; command: Command; args: Arguments };

/** What a command line asks for, once `--root` and `--data-dir` have been taken out. */
export async function readRequest(argv: readonly string[]): Promise<Invocation> {
  const [first, ...rest] = argv;
  if (first === undefined || isFlag(first)) return await requestWithoutCommand(argv);
  if (first === "help") return await readRequest([...rest.slice(0, 1), "--help"]);
  if (!Object.hasOwn(COMMANDS, first)) throw unknownCommand(first);
  const command = await COMMANDS[first]();
  if (hasSwitch(rest, HELP_SWITCHES)) return { kind: "print", text: commandHelp(command) };
  return { kind: "command", command, args: parseArguments(rest, command.options, `elenchus ${first}`) };
}

async function requestWithoutCommand(argv: readonly string[]): Promise<Invocation> {
  const named = argv.find((word) => Object.hasOwn(COMMANDS, word));
  if (hasSwitch(argv, HELP_SWITCHES)) {
    if (named) return await readRequest([named, "--help"]);
    return { kind: "print", text: await generalHelp() };
  }
  if (hasSwitch(argv, VERSION_SWITCHES)) return { kind: "print", text: `elenchus ${VERSION}\n` };
  if (named) throw usageError(`${argv[0]} cannot stand before a command.`, `Start with \`elenchus ${named}\`.`);
  const { positionals, options } = parseArguments(argv, SERVER_OPTIONS, "elenchus");
  if (positionals.length > 0) throw unknownCommand(positionals[0]);
  return { kind: "serve", toolset: options.toolset === "core" ? "core" : "all" };
}

function unknownCommand(word: string): Error {
  return usageError(`There is no command "${word}".`, `${adviceOn(word)}\`elenchus --help\` lists the commands.`);
}

function adviceOn(word: string): string {
  if (SERVER_WORDS.includes(word)) return "With no command, `elenchus` serves MCP. ";
  if (word.startsWith("elenchus_")) return `Did you mean \`elenchus call ${word}\`? `;
  if (/[\\/]|^\./.test(word)) return `To serve that folder, write \`elenchus --root ${word}\`. `;
  const [guess] = nearNames(word, [...Object.keys(COMMANDS), "--version"]);
  return guess ? `Did you mean \`elenchus ${guess}\`? ` : "";
}
