// Runs the scripts in scripts/bench, or those named: `deno task bench [NAME...] [--large]`.
import { join } from "node:path";

const FOLDER = join(import.meta.dirname!, "bench");
const FLAGS = ["--large"];

const known = [...Deno.readDirSync(FOLDER)].filter(({ isFile }) => isFile).map(({ name }) => name.replace(".ts", ""));
const flags = Deno.args.filter((arg) => FLAGS.includes(arg));
const named = Deno.args.filter((arg) => !FLAGS.includes(arg));
if (named.some((name) => !known.includes(name))) {
  console.error(`Usage: deno task bench [NAME...] [--large]\nNames: ${known.sort().join(", ")}`);
  console.error("--large adds the sizes that take many minutes.");
  Deno.exit(2);
}

const memory = Math.round(Deno.systemMemoryInfo().total / 2 ** 30);
console.log(`Deno ${Deno.version.deno}, ${Deno.build.target}, ${navigator.hardwareConcurrency} cores, ${memory} GB`);
const failed: string[] = [];
for (const name of named.length > 0 ? named : known.sort()) {
  console.log(`\n## ${name}\n`);
  const args = ["run", "-A", join(FOLDER, `${name}.ts`), ...flags];
  if (!(await new Deno.Command(Deno.execPath(), { args }).spawn().status).success) failed.push(name);
}
if (failed.length > 0) {
  console.error(`\nFailed: ${failed.join(", ")}`);
  Deno.exit(1);
}
