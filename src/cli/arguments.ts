import { parseArgs } from "node:util";
import { nearNames } from "../base/near_names.ts";
import { type Arguments, type Option, usageError } from "./command.ts";

/** These decide the permissions, so they are read first, wherever they stand. */
export const SCOPE_OPTIONS: Record<string, Option> = {
  root: { value: "DIR", help: "Read only below this folder; may be repeated (default: any folder)" },
  "data-dir": { value: "DIR", help: "The one folder that is written to (default: $ELENCHUS_DATA_DIR, or ~/.elenchus)" },
};

export const SERVER_OPTIONS: Record<string, Option> = {
  toolset: { choices: ["all", "core"], help: "Offer every tool (the default), or only those that a review needs" },
};

export interface ScopeArguments {
  roots: string[];
  dataDir?: string;
  rest: string[];
}

export function takeScope(argv: readonly string[]): ScopeArguments {
  const scope: ScopeArguments = { roots: [], rest: [] };
  const taken = new Set<number>();
  for (const token of tokensOf(argv, SCOPE_OPTIONS)) {
    if (token.kind !== "option" || !Object.hasOwn(SCOPE_OPTIONS, token.name)) continue;
    const value = valueOf(token, SCOPE_OPTIONS[token.name]);
    if (token.name === "root") scope.roots.push(value);
    else scope.dataDir = value;
    taken.add(token.index);
    if (!token.inlineValue) taken.add(token.index + 1);
  }
  return { ...scope, rest: argv.filter((_, index) => !taken.has(index)) };
}

/** `invocation` is what the user typed before these words, such as "elenchus graph". */
export function parseArguments(argv: readonly string[], known: Record<string, Option>, invocation: string): Arguments {
  const parsed: Arguments = { positionals: [], options: {} };
  for (const token of tokensOf(argv, known)) {
    if (token.kind === "positional") parsed.positionals.push(token.value);
    if (token.kind !== "option") continue;
    // The word as it was typed, since `-format` is read as the letters -f, -o and so on.
    if (!Object.hasOwn(known, token.name)) throw unknownFlag(argv[token.index].split("=")[0], known, invocation);
    parsed.options[token.name] = readOption(token, known[token.name]);
  }
  return parsed;
}

export function isFlag(word: string): boolean {
  return word.startsWith("-") && word !== "-";
}

export const HELP_SWITCHES = ["--help", "-h"];
export const VERSION_SWITCHES = ["--version", "-V", "-v"];

/** Whether one of these switches stands before any `--`. */
export function hasSwitch(argv: readonly string[], names: readonly string[]): boolean {
  const end = argv.indexOf("--");
  return (end < 0 ? argv : argv.slice(0, end)).some((word) => names.includes(word));
}

/** One of `choices` in any case, or a usage error. `what` names the thing being chosen. */
export function choose<T extends string>(word: string, choices: readonly T[], what: string): T {
  const chosen = choices.find((choice) => choice.toLowerCase() === word.toLowerCase());
  if (chosen !== undefined) return chosen;
  const [guess] = nearNames(word, choices);
  throw usageError(
    `"${word}" is not a valid ${what}.`,
    `${guess ? `Did you mean ${guess}? ` : ""}Use one of: ${choices.join(", ")}.`,
  );
}

type Token = NonNullable<ReturnType<typeof parseArgs>["tokens"]>[number];
type OptionToken = Extract<Token, { kind: "option" }>;

/** Not strict, so that each mistake is answered here with its correction. */
function tokensOf(argv: readonly string[], known: Record<string, Option>): Token[] {
  const options: Record<string, { type: "string" | "boolean" }> = {};
  for (const [name, option] of Object.entries(known)) {
    options[name] = { type: valueName(option) ? "string" : "boolean" };
  }
  return parseArgs({ args: [...argv], options, strict: false, tokens: true }).tokens;
}

function readOption(token: OptionToken, option: Option): string | boolean {
  if (option.choices) return choose(valueOf(token, option), option.choices, token.rawName);
  if (option.value) return valueOf(token, option);
  if (token.value === undefined) return true;
  throw usageError(`${token.rawName} takes no value.`, `Write ${token.rawName} alone.`);
}

function valueOf({ rawName, value, inlineValue }: OptionToken, option: Option): string {
  // An empty value is nearly always an unset shell variable, and must not pass for "no limit".
  if (value && (inlineValue || !value.startsWith("--"))) return value;
  throw usageError(`${rawName} needs a value.`, `Write ${rawName} ${valueName(option)}.`);
}

export function valueName(option: Option): string | undefined {
  return option.choices?.join("|") ?? option.value;
}

function unknownFlag(flag: string, known: Record<string, Option>, invocation: string): Error {
  const bare = flag.replace(/^-+/, "");
  const owner = Object.keys(known).find((name) => known[name].choices?.includes(bare));
  const guess = owner
    ? `${owner} ${bare}`
    : nearNames(bare, [...Object.keys({ ...known, ...SCOPE_OPTIONS }), "help", "version"]).at(0);
  return usageError(
    `\`${invocation}\` has no option ${flag}.`,
    `${guess ? `Did you mean --${guess}? ` : ""}\`${invocation} --help\` lists the options.`,
  );
}
