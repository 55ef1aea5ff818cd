import { join } from "node:path";
import { run } from "./process.ts";

/** What Deno 1.41 lacks. It goes at the top of main.js, where every thread starts. */
const DENO_1_SHIM = `
import { Buffer as NodeBuffer } from "node:buffer";
globalThis.Buffer ??= NodeBuffer;
Object.defineProperty(Deno, "build", { value: { ...Deno.build, standalone: true } });
Deno.errors.NotCapable = Deno.errors.PermissionDenied;
{
  const revoke = Deno.permissions.revokeSync.bind(Deno.permissions);
  Deno.permissions.revokeSync = (permission) => permission.name === "import" || revoke(permission);
}
`;

export interface Build {
  output: string;
  /** Deno's name for the target. None means this machine. */
  triple?: string;
  flags: string[];
  /** Put before the user's arguments at every start. */
  args: string[];
}

/** In Deno 1, a thread that loads a grammar while another's is being optimised can stall past the limit on a parse. */
const NO_WASM_OPTIMISER = "--v8-flags=--no-wasm-tier-up,--no-wasm-dynamic-tiering";

export type Compiler = (build: Build) => Promise<void>;

/** Readies the bundle in `bundleDir`, which it may change, for the Deno at `deno`. */
export async function compilerFor(deno: string, bundleDir: string): Promise<Compiler> {
  const isDeno1 = (await run(deno, ["--version"])).startsWith("deno 1.");
  const main = join(bundleDir, "main.js");
  await Deno.writeTextFile(join(bundleDir, "deno.json"), JSON.stringify({ unstable: isDeno1 ? ["fs"] : [] }));
  if (isDeno1) await Deno.writeTextFile(main, DENO_1_SHIM + await Deno.readTextFile(main));
  const grammars = [...Deno.readDirSync(bundleDir)].filter(({ name }) => name.startsWith("wasm-"));
  const common = ["compile", "--no-lock", "--no-check", ...grammars.flatMap(({ name }) => ["--include", name])];
  if (isDeno1) common.push(NO_WASM_OPTIMISER);

  return async ({ output, triple, flags, args }) => {
    // Deno 1 can be its own runtime, which spares the download, but only for the machine that it runs on.
    const env: Record<string, string> = isDeno1 && !triple ? { DENORT_BIN: await pathOf(deno) } : {};
    const target = triple ? ["--target", triple] : [];
    await run(deno, [...common, ...target, ...flags, "--output", output, "main.js", ...args], { cwd: bundleDir, env });
    // Deno 1 leaves it writable by everyone.
    if (Deno.build.os !== "windows") await Deno.chmod(output, 0o755);
  };
}

async function pathOf(deno: string): Promise<string> {
  return (await run(deno, ["eval", "--no-config", "console.log(Deno.execPath())"])).trim();
}
