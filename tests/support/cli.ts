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

/** A folder for the PATH that holds an `elenchus`, and any `others`: each a name with the words that it runs. */
export function installedBin(others = {}) {
  const bin = tempDir();
  // A test may change HOME, and Deno must still find the packages that it has.
  const { denoDir } = JSON.parse(
    new TextDecoder().decode(new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).outputSync().stdout),
  );
  for (const [name, words] of Object.entries({ elenchus: FROM_SOURCE, ...others })) {
    const command = words.map((word) => `"${word}"`).join(" ");
    const script = `#!/bin/sh\nDENO_DIR="${denoDir}" DENO_NO_UPDATE_CHECK=1 exec ${command} "$@"\n`;
    Deno.writeTextFileSync(`${bin}/${name}`, script, { mode: 0o755 });
  }
  return bin;
}

/** The words that start `scripted_agent.ts`. */
export const SCRIPTED_AGENT = [
  Deno.execPath(),
  "run",
  "-A",
  "--no-check",
  `${REPOSITORY}tests/support/scripted_agent.ts`,
];
