import { Refusal } from "../base/refusal.ts";
import type { Work } from "../base/work.ts";
import type { Services } from "../review/services.ts";

export interface Option {
  /** What the value is called in the help. An option with neither this nor `choices` is a switch. */
  value?: string;
  choices?: readonly string[];
  /** It may be given several times. Its value is then a list. */
  repeats?: boolean;
  help: string;
}

export interface Arguments {
  positionals: string[];
  options: Record<string, string | string[] | boolean | undefined>;
}

export interface Command {
  summary: string;
  usage: string;
  details?: string;
  options: Record<string, Option>;
  /** Resolves to the exit code. A thrown `Refusal` is printed with its way out, and exits 2. */
  run(args: Arguments, host: Host): Promise<number>;
}

/** How this program was started, for the commands that describe it. */
export interface Installation {
  /** The executable, and the arguments that come before ours. */
  command: string[];
  /** Whether the data directory came from a flag or a variable, which a client would not pass on by itself. */
  dataDirChosen: boolean;
}

/** All that a command knows of the world. */
export interface Host {
  services: Services;
  installation: Installation;
  cwd: string;
  /** Writes the whole text, and adds no newline. */
  out(text: string): void;
  err(text: string): void;
  colour: boolean;
  /** Whether a person is likely to be at the keyboard: stdin and stdout are both a terminal. */
  isInteractive: boolean;
  /** Shows progress on stderr, if that is a terminal. */
  work: Work;
  readStdin(): Promise<string>;
}

export function usageError(problem: string, next: string): Refusal {
  return new Refusal("USAGE", { problem, next });
}
