import { join } from "node:path";
import { V8_FLAGS } from "../../src/launch/flags.ts";
import { run, THREAD_ENTRIES } from "./process.ts";

/** What Deno 1.41 lacks. */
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
  const [main, ...workers] = THREAD_ENTRIES.map((name) => `${name}.js`);
  await Deno.writeTextFile(join(bundleDir, "deno.json"), JSON.stringify({ unstable: isDeno1 ? ["fs"] : [] }));
  if (isDeno1) await addShim(bundleDir, [main, ...workers]);
  const grammars = Array.from(Deno.readDirSync(bundleDir), ({ name }) => name).filter((name) =>
    name.startsWith("wasm-")
  );
  const included = [...workers, ...grammars].flatMap((name) => ["--include", name]);
  const common = ["compile", "--no-lock", "--no-check", ...included];
  common.push(isDeno1 ? NO_WASM_OPTIMISER : V8_FLAGS);

  return async ({ output, triple, flags, args }) => {
    // Deno 1 can be its own runtime, which spares the download, but only for the machine that it runs on.
    const env: Record<string, string> = isDeno1 && !triple ? { DENORT_BIN: await pathOf(deno) } : {};
    const target = triple ? ["--target", triple] : [];
    await run(deno, [...common, ...target, ...flags, "--output", output, main, ...args], { cwd: bundleDir, env });
    // Deno 1 leaves it writable by everyone.
    if (Deno.build.os !== "windows") await Deno.chmod(output, 0o755);
  };
}

/** As a module of its own, since the chunks that an entry imports run before the entry does. */
async function addShim(bundleDir: string, entries: readonly string[]): Promise<void> {
  await Deno.writeTextFile(join(bundleDir, "shim.js"), DENO_1_SHIM);
  for (const entry of entries) {
    const path = join(bundleDir, entry);
    const shim = entry.includes("/") ? "../shim.js" : "./shim.js";
    await Deno.writeTextFile(path, `import "${shim}";${await Deno.readTextFile(path)}`);
  }
}

async function pathOf(deno: string): Promise<string> {
  return (await run(deno, ["eval", "--no-config", "console.log(Deno.execPath())"])).trim();
}
