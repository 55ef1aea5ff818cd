import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { loadWasm, WASM_NAMES } from "../../grammars/wasm.ts";
import { thirdPartyNotices } from "./notices.ts";
import { inTempDir, REPOSITORY, run } from "./process.ts";

export const NOTICES_FILE = "THIRD_PARTY_NOTICES.txt";

const ENTRIES = ["src/main.ts", "src/launch/print_flags.ts"];
const CHUNK_IMPORT = /\bimport\(("\.\/[\w-]+-[A-Z0-9]{8}\.js")\)/g;

/**
 * Replaces `outDir` with main.js, the chunks that it loads on demand, and a module for each grammar. A bundle for
 * `deno run` starts sooner, by two means that `deno compile` or Deno 1 cannot take.
 */
export async function buildBundle(outDir: string, use: "run" | "compile"): Promise<void> {
  rmSync(outDir, { recursive: true, force: true });
  await Deno.mkdir(outDir, { recursive: true });
  await inTempDir(async (dir) => {
    const swaps = { [import.meta.resolve("../../grammars/wasm.ts")]: await writeWasmLoader(dir) };
    if (use === "run") swaps["node:crypto"] = import.meta.resolve("./lazy_crypto.ts");
    await bundleCode(outDir, ENTRIES, swaps);
  });
  if (use === "run") await hideChunks(outDir);
  for (const name of WASM_NAMES) await embedWasm(outDir, name);
  await Deno.writeTextFile(join(outDir, NOTICES_FILE), await thirdPartyNotices());
}

/** `swaps` maps a module to the one that takes its place. */
export function bundleCode(outDir: string, entries: string[], swaps: Record<string, string> = {}): Promise<string> {
  return inTempDir(async (dir) => {
    const { imports, nodeModulesDir } = JSON.parse(await Deno.readTextFile(join(REPOSITORY, "deno.json")));
    const config = join(dir, "deno.json");
    await Deno.writeTextFile(config, JSON.stringify({ nodeModulesDir, imports: { ...imports, ...swaps } }));
    await Deno.copyFile(join(REPOSITORY, "deno.lock"), join(dir, "deno.lock"));
    const flags = ["--quiet", "--config", config, "--minify", "--code-splitting", "--outdir", outDir];
    return await run(Deno.execPath(), ["bundle", ...flags, ...entries]);
  });
}

/** Whenever Deno starts a thread, it reads every module that it can see an import of. It cannot see a computed one. */
async function hideChunks(outDir: string): Promise<void> {
  for await (const { name, isFile } of Deno.readDir(outDir)) {
    if (!isFile) continue;
    const path = join(outDir, name);
    await Deno.writeTextFile(path, (await Deno.readTextFile(path)).replace(CHUNK_IMPORT, "import(String($1))"));
  }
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
