// Runs the scripts in scripts/bench, or those named.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { attempt } from "../src/base/attempt.ts";
import { BENCH_FLAGS } from "./bench/support/flags.ts";

const FOLDER = join(import.meta.dirname!, "bench");
const USAGE = `Usage: deno task bench [NAME...] [--large] [--list] [--clone DIR [--commits N] [--from REF]...]
--large adds the sizes that take many minutes.
--list has masking print each mask.
--clone runs replay on the last N commits of DIR, counted back from HEAD or from each REF.`;

const known = [...Deno.readDirSync(FOLDER)].filter(({ isFile }) => isFile).map(({ name }) => name.replace(".ts", ""));
const given = attempt(() => parseArgs({ args: Deno.args, options: BENCH_FLAGS, allowPositionals: true }));
if (
  !given || given.positionals.some((name) => !known.includes(name)) || !/^[1-9]\d*$/.test(given.values.commits ?? "1")
) {
  console.error(`${USAGE}\nNames: ${known.sort().join(", ")}`);
  Deno.exit(2);
}
const flags = Object.entries(given.values).flatMap(([flag, values]) =>
  [values].flat().map((value) => value === true ? `--${flag}` : `--${flag}=${value}`)
);
const byDefault = given.values.clone ? ["replay"] : known.sort();

const memory = Math.round(Deno.systemMemoryInfo().total / 2 ** 30);
console.log(`Deno ${Deno.version.deno}, ${Deno.build.target}, ${navigator.hardwareConcurrency} cores, ${memory} GB`);
const failed: string[] = [];
for (const name of given.positionals.length > 0 ? given.positionals : byDefault) {
  console.log(`\n## ${name}\n`);
  const args = ["run", "-A", join(FOLDER, `${name}.ts`), ...flags];
  if (!(await new Deno.Command(Deno.execPath(), { args }).spawn().status).success) failed.push(name);
}
if (failed.length > 0) {
  console.error(`\nFailed: ${failed.join(", ")}`);
  Deno.exit(1);
}
