import { type Arguments, type Option, usageError } from "./command.ts";
import { nearNames } from "../base/near_names.ts";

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
  const queue = [...argv];
  while (queue.length > 0 && queue[0] !== "--") {
    const word = queue.shift()!;
    const flag = splitFlag(word);
    if (flag.name === "--root") scope.roots.push(takeValue(flag, SCOPE_OPTIONS.root, queue));
    else if (flag.name === "--data-dir") scope.dataDir = takeValue(flag, SCOPE_OPTIONS["data-dir"], queue);
    else scope.rest.push(word);
  }
  scope.rest.push(...queue);
  return scope;
}

/** `invocation` is what the user typed before these words, such as "elenchus graph". */
export function parseArguments(argv: readonly string[], known: Record<string, Option>, invocation: string): Arguments {
  const parsed: Arguments = { positionals: [], options: {} };
  const queue = [...argv];
  while (queue.length > 0) {
    const word = queue.shift()!;
    if (word === "--") parsed.positionals.push(...queue.splice(0));
    else if (!isFlag(word)) parsed.positionals.push(word);
    else {
      const flag = splitFlag(word);
      const name = flag.name.slice(2);
      if (!flag.name.startsWith("--") || !Object.hasOwn(known, name)) throw unknownFlag(flag.name, known, invocation);
      parsed.options[name] = readOption(flag, known[name], queue);
    }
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

interface Flag {
  name: string;
  /** The value in `--name=value`. */
  attached?: string;
}

function splitFlag(word: string): Flag {
  const equals = word.indexOf("=");
  return equals < 0 ? { name: word } : { name: word.slice(0, equals), attached: word.slice(equals + 1) };
}

function readOption(flag: Flag, option: Option, queue: string[]): string | boolean {
  if (option.choices) return choose(takeValue(flag, option, queue), option.choices, flag.name);
  if (option.value) return takeValue(flag, option, queue);
  if (flag.attached === undefined) return true;
  throw usageError(`${flag.name} takes no value.`, `Write ${flag.name} alone.`);
}

function takeValue(flag: Flag, option: Option, queue: string[]): string {
  const value = flag.attached ?? (queue[0]?.startsWith("--") ? undefined : queue.shift());
  // An empty value is nearly always an unset shell variable, and must not pass for "no limit".
  if (value) return value;
  throw usageError(`${flag.name} needs a value.`, `Write ${flag.name} ${valueName(option)}.`);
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
