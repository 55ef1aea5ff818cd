import { spawnSync } from "node:child_process";
import process from "node:process";
import type { Job } from "./job.ts";

export interface Output {
  code: number;
  stdout: string;
  stderr: string;
}

interface RunOptions {
  input?: string;
  env?: Record<string, string>;
}

/** The signing key and the host's tokens, under every name that a runner gives them. */
const SECRET = /^(ELENCHUS_KEY|ELENCHUS_.*_TOKEN|ACTIONS_.*_TOKEN|CI_.*(TOKEN|PASSWORD|JWT.*))$/;
/** These may hold a secret that has no variable of its own. */
const MAY_HOLD_SECRET = /^(INPUT_.*|CI_REPOSITORY_URL)$/;
/** A shorter value is no credential, and would be found in other variables by chance. */
const SHORTEST_SECRET = 8;

/** Secrets are known by their values too, since a job that sets `ELENCHUS_KEY: $TEAM_KEY` has both variables. */
export function secretVariables(env = process.env): string[] {
  const all = Object.entries(env as Record<string, string>);
  const values = all.filter(([name]) => SECRET.test(name)).map(([, value]) => value.trim());
  const secrets = values.filter(({ length }) => length >= SHORTEST_SECRET);
  const holders = all.filter(([name, value]) =>
    SECRET.test(name) || MAY_HOLD_SECRET.test(name) || secrets.some((secret) => value.includes(secret))
  );
  return holders.map(([name]) => name);
}

/** No program inherits a secret. One that needs it is handed it. */
export function environmentFor({ dataDir }: Job, env = process.env): Record<string, string | undefined> {
  const kept: Record<string, string | undefined> = { ...env, ELENCHUS_DATA_DIR: dataDir };
  for (const name of secretVariables(env)) delete kept[name];
  return kept;
}

/** Runs in the checkout. Each word is one argument, and no shell sees any of them. */
export function run(job: Job, [program, ...args]: string[], { input = "", env }: RunOptions = {}): Output {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd: job.checkout,
    env: { ...environmentFor(job), ...env },
    input,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  return { code: status ?? 2, stdout: stdout ?? "", stderr: stderr || error?.message || "" };
}

/** Its stdout. A failure is thrown in the program's own words. */
export function outputOf(job: Job, words: string[], options?: RunOptions): string {
  const { code, stdout, stderr } = run(job, words, options);
  if (code !== 0) throw new Error(stderr.trim() || stdout.trim() || `${words[0]} exited with ${code}.`);
  return stdout;
}
