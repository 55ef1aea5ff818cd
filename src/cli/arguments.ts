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
  const taken: string[] = [];
  const rest: string[] = [];
  for (const [index, word] of argv.entries()) {
    const isValue = /^--(root|data-dir)$/.test(argv[index - 1]);
    const isScope = !rest.includes("--") && (isValue || namesOption(word, SCOPE_OPTIONS));
    (isScope ? taken : rest).push(word);
  }
  const { values } = split(taken, SCOPE_OPTIONS);
  const read = (name: string) =>
    (values[name] ?? []).map((value) => checkedValue(taken, name, SCOPE_OPTIONS[name], value));
  return { roots: read("root"), dataDir: read("data-dir").at(-1), rest };
}

/** `invocation` is what the user typed before these words, such as "elenchus graph". */
export function parseArguments(argv: readonly string[], known: Record<string, Option>, invocation: string): Arguments {
  const { values, positionals } = split(argv, known);
  const options: Arguments["options"] = {};
  const plainWords = ["--", ...positionals];
  for (const [name, option] of Object.entries(known)) {
    for (const value of values[name] ?? []) {
      options[name] = readOption(argv, name, option, value);
      if (typeof value === "string") plainWords.push(value);
    }
    if (option.repeats) options[name] = values[name]?.map(String) ?? [];
  }
  // Looked for among the words as they were typed, since `-format` is read as the letters -f, -o and so on.
  for (const word of argv) {
    if (plainWords.includes(word)) plainWords.splice(plainWords.indexOf(word), 1);
    else if (!namesOption(word, known)) throw unknownFlag(word.split("=")[0], known, invocation);
  }
  return { positionals, options };
}

/** The last value of an option, before the command's own are known. */
export function valueOf(argv: readonly string[], name: string): string | undefined {
  const value = split(argv, { [name]: { value: name, help: "" } }).values[name]?.at(-1);
  return typeof value === "string" ? value : undefined;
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

/** The same, for a command whose one argument is that choice. */
export function chooseOne<T extends string>(words: readonly string[], choices: readonly T[], what: string): T {
  if (words.length !== 1) throw usageError(`Name one ${what}.`, `Use one of: ${choices.join(", ")}.`);
  return choose(words[0], choices, what);
}

interface SplitArguments {
  /** Every value of each option, in order. `true` where none was given. */
  values: Record<string, (string | boolean)[] | undefined>;
  positionals: string[];
}

/** Not strict, so that each mistake is answered here with its correction. Deno 1.41 does not offer `tokens`. */
function split(argv: readonly string[], known: Record<string, Option>): SplitArguments {
  const options: Record<string, { type: "string" | "boolean"; multiple: true }> = {};
  for (const [name, option] of Object.entries(known)) {
    options[name] = { type: valueName(option) ? "string" : "boolean", multiple: true };
  }
  return parseArgs({ args: [...argv], options, strict: false }) as SplitArguments;
}

function namesOption(word: string, known: Record<string, Option>): boolean {
  return word.startsWith("--") && Object.hasOwn(known, word.slice(2).split("=")[0]);
}

function readOption(argv: readonly string[], name: string, option: Option, value: string | boolean): string | boolean {
  if (option.choices) return choose(checkedValue(argv, name, option, value), option.choices, `--${name}`);
  if (option.value) return checkedValue(argv, name, option, value);
  if (value === true) return true;
  throw usageError(`--${name} takes no value.`, `Write --${name} alone.`);
}

function checkedValue(argv: readonly string[], name: string, option: Option, value: string | boolean): string {
  // An empty value is nearly always an unset shell variable, and must not pass for "no limit".
  const isGiven = typeof value === "string" && value !== "";
  if (isGiven && (!value.startsWith("--") || argv.includes(`--${name}=${value}`))) return value;
  throw usageError(`--${name} needs a value.`, `Write --${name} ${valueName(option)}.`);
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
