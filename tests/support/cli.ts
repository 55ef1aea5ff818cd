// @ts-nocheck: test code has no annotations, and the benchmarks, which are checked, import this.
import { fileURLToPath } from "node:url";
import { tempDir } from "./files.ts";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
/** The words that start Elenchus from its source. */
export const FROM_SOURCE = [Deno.execPath(), "run", "-A", "--no-prompt", `${REPOSITORY}src/main.ts`];

/** Runs a program to its end. `options` are those of Deno.Command. */
export async function runProgram([program, ...args], options = {}) {
  const { code, stdout, stderr } = await new Deno.Command(program, { args, ...options }).output();
  return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
}

/** Runs the real command line, by default with a data directory of its own. */
export function elenchus(args, { command = FROM_SOURCE, env, ...options } = {}) {
  return runProgram([...command, ...args], { env: { ELENCHUS_DATA_DIR: tempDir(), ...env }, ...options });
}
