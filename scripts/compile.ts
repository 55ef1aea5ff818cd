// deno task compile [TARGET...|all] [--root DIR]... [--data-dir DIR] [--out DIR]

import { join, resolve } from "node:path";
import { Refusal } from "../src/base/refusal.ts";
import { choose, parseArguments, takeScope } from "../src/cli/arguments.ts";
import { reportFailure } from "../src/cli/terminal.ts";
import { permissionFlags } from "../src/launch/flags.ts";
import { scopeOf } from "../src/launch/scope.ts";
import { buildBundle, NOTICES_FILE } from "./build/bundle.ts";
import { writeChecksums } from "./build/checksums.ts";
import { compilerFor } from "./build/compiler.ts";
import { inTempDir, REPOSITORY } from "./build/process.ts";
import { executableName, TARGETS } from "./build/targets.ts";

const HELP = `Usage: deno task compile [TARGET...|all] [--root DIR]... [--data-dir DIR] [--out DIR]

With no target, builds dist/elenchus for this machine. Targets: ${Object.keys(TARGETS).join(", ")}.
--root and --data-dir are baked in, as permissions and as arguments. $ELENCHUS_COMPILER names the Deno to compile with.`;

const OPTIONS = { out: { value: "DIR", help: "Where to build" }, help: { help: "Show the usage" } };

async function compile(argv: string[]): Promise<void> {
  const scopeArgs = takeScope(argv);
  const { positionals, options } = parseArguments(scopeArgs.rest, OPTIONS, "deno task compile");
  if (options.help) return console.log(HELP);
  const targets = targetsNamed(positionals);
  const outDir = typeof options.out === "string" ? resolve(options.out) : join(REPOSITORY, "dist");
  const scope = scopeArgs.roots.length > 0 || scopeArgs.dataDir ? await scopeOf(scopeArgs) : undefined;
  const args = scope ? [...scope.roots.flatMap((root) => ["--root", root]), "--data-dir", scope.dataDir] : [];

  await Deno.mkdir(outDir, { recursive: true });
  await inTempDir(async (bundleDir) => {
    await buildBundle(bundleDir, "compile");
    await Deno.copyFile(join(bundleDir, NOTICES_FILE), join(outDir, NOTICES_FILE));
    const build = await compilerFor(chosenCompiler(), bundleDir);
    for (const target of targets) {
      const output = join(outDir, executableName(target));
      await build({ output, triple: target && TARGETS[target].triple, flags: permissionFlags(scope), args });
      console.log(`Built ${output}`);
    }
  }).catch(explain);
  writeChecksums(outDir);
}

function targetsNamed(words: string[]): (string | undefined)[] {
  const names = words.map((word) => choose(word, [...Object.keys(TARGETS), "all"], "target"));
  if (names.includes("all")) return Object.keys(TARGETS);
  return names.length > 0 ? names : [undefined];
}

function chosenCompiler(): string {
  const named = Deno.env.get("ELENCHUS_COMPILER") || Deno.execPath();
  return /[\\/]/.test(named) ? resolve(named) : named;
}

function explain(error: Error): never {
  throw new Refusal("BUILD_FAILED", {
    problem: error.message.trim(),
    next:
      "Deno 2 downloads a runtime to compile. Offline, set ELENCHUS_COMPILER to a Deno 1.41.0: see docs/install.md.",
  });
}

await compile(Deno.args).catch((error) => Deno.exit(reportFailure(error)));
