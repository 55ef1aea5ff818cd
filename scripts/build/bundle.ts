import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { loadWasm, WASM_NAMES } from "../../grammars/wasm.ts";
import { thirdPartyNotices } from "./notices.ts";
import { inTempDir, REPOSITORY, run } from "./process.ts";

export const NOTICES_FILE = "THIRD_PARTY_NOTICES.txt";

/** Replaces `outDir` with main.js, the chunks that it loads on demand, and a module for each grammar. */
export async function buildBundle(outDir: string): Promise<void> {
  rmSync(outDir, { recursive: true, force: true });
  await Deno.mkdir(outDir, { recursive: true });
  await Promise.all([
    bundleCode(outDir, [join(REPOSITORY, "src/main.ts"), join(REPOSITORY, "src/launch/print_flags.ts")]),
    ...WASM_NAMES.map((name) => embedWasm(outDir, name)),
    thirdPartyNotices().then((text) => Deno.writeTextFile(join(outDir, NOTICES_FILE), text)),
  ]);
}

/**
 * Whenever `deno run` starts a thread, it reads every module that it can see an import of, used or not.
 * A computed specifier hides a chunk until it is wanted. Not for `deno compile`, which must see them all.
 */
export async function hideChunks(outDir: string): Promise<void> {
  for await (const { name } of Deno.readDir(outDir)) {
    if (!name.endsWith(".js") || name.startsWith("wasm-")) continue;
    const path = join(outDir, name);
    const code = await Deno.readTextFile(path);
    await Deno.writeTextFile(path, code.replace(/\bimport\(("\.\/[\w-]+-[A-Z0-9]{8}\.js")\)/g, "import(String($1))"));
  }
}

export function bundleCode(outDir: string, entries: string[]): Promise<string> {
  return inTempDir(async (dir) => {
    const { imports, nodeModulesDir } = JSON.parse(await Deno.readTextFile(join(REPOSITORY, "deno.json")));
    const swap = { [pathToFileURL(join(REPOSITORY, "grammars/wasm.ts")).href]: await writeWasmLoader(dir) };
    const config = join(dir, "deno.json");
    await Deno.writeTextFile(config, JSON.stringify({ nodeModulesDir, imports: { ...imports, ...swap } }));
    await Deno.copyFile(join(REPOSITORY, "deno.lock"), join(dir, "deno.lock"));
    const flags = ["--quiet", "--config", config, "--minify", "--code-splitting", "--outdir", outDir];
    return await run(Deno.execPath(), ["bundle", ...flags, ...entries]);
  });
}

async function writeWasmLoader(dir: string): Promise<string> {
  const path = join(dir, "wasm.ts");
  const loader = await Deno.readTextFile(new URL("embedded_wasm.ts", import.meta.url));
  await Deno.writeTextFile(path, `${loader}\nexport const WASM_NAMES = ${JSON.stringify(WASM_NAMES)};\n`);
  return pathToFileURL(path).href;
}

async function embedWasm(outDir: string, name: string): Promise<void> {
  const packed = gzipSync(await loadWasm(name), { level: 9 }).toString("base64");
  await Deno.writeTextFile(join(outDir, `wasm-${name}.js`), `export default "${packed}";\n`);
}
