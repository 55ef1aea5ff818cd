import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { PARSER_RUNTIME } from "../../src/code/parse/parser.ts";
import { loadWasm } from "../../src/code/parse/wasm.ts";
import type { WasmFile } from "../../src/languages/shared/language.ts";
import { GRAMMARS } from "../../src/languages/table.ts";
import { thirdPartyNotices } from "./notices.ts";
import { inTempDir, REPOSITORY, run, THREAD_ENTRIES } from "./process.ts";

export const NOTICES_FILE = "THIRD_PARTY_NOTICES.txt";

const ENTRIES = [...THREAD_ENTRIES, "launch/print_flags", "launch/rootless_flags"].map((name) => `src/${name}.ts`);
const CI_ENTRY = "scripts/ci/main.ts";

/**
 * Replaces `outDir` with main.js, the chunks that it loads on demand, and a module for each grammar. A bundle for
 * `deno run` starts sooner, by two means that `deno compile` or Deno 1 cannot take.
 */
export async function buildBundle(outDir: string, use: "run" | "compile"): Promise<void> {
  rmSync(outDir, { recursive: true, force: true });
  await Deno.mkdir(outDir, { recursive: true });
  const swaps = { [import.meta.resolve("../../src/code/parse/wasm.ts")]: import.meta.resolve("./embedded_wasm.ts") };
  if (use === "run") swaps["node:crypto"] = swaps["node:zlib"] = import.meta.resolve("./lazy_node.ts");
  await bundleCode(outDir, ENTRIES, { swaps, leftOut: ["*.wasm", "ajv", "ajv-formats"] });
  await dropImports(outDir);
  await keepOffNode(outDir);
  if (use === "run") await hideChunks(outDir);
  else await doWithoutShortcuts(outDir);
  for (const file of [PARSER_RUNTIME, ...GRAMMARS]) await embedWasm(outDir, file);
  const licensed = THREAD_ENTRIES.map((name) => `src/${name}.ts`);
  // Only the npm package has the CI job's command. It runs on Node, and shares no chunk with the server.
  if (use === "run") {
    await bundleCode(join(outDir, "ci"), [CI_ENTRY]);
    licensed.push(CI_ENTRY);
  }
  await Deno.writeTextFile(join(outDir, NOTICES_FILE), await thirdPartyNotices(licensed));
}

interface Changes {
  /** From a module to the one that takes its place. */
  swaps?: Record<string, string>;
  leftOut?: string[];
}

export function bundleCode(
  outDir: string,
  entries: string[],
  { swaps = {}, leftOut = [] }: Changes = {},
): Promise<string> {
  return inTempDir(async (dir) => {
    const { imports, nodeModulesDir } = JSON.parse(await Deno.readTextFile(join(REPOSITORY, "deno.json")));
    const config = join(dir, "deno.json");
    await Deno.writeTextFile(config, JSON.stringify({ nodeModulesDir, imports: { ...imports, ...swaps } }));
    await Deno.copyFile(join(REPOSITORY, "deno.lock"), join(dir, "deno.lock"));
    const flags = [
      "--quiet",
      "--config",
      config,
      ...leftOut.map((name) => `--external=${name}`),
      "--minify",
      "--code-splitting",
      "--outdir",
      outDir,
    ];
    return await run(Deno.execPath(), ["bundle", ...flags, ...entries]);
  });
}

/** The bundle has its own copy of each wasm file, and no use for the SDK's validator. Deno would look for both. */
async function dropImports(outDir: string): Promise<void> {
  await rewrite(outDir, /\bimport\("[^"]+\.wasm"[^)]*\)/g, "null");
  await rewrite(outDir, /\bimport(?: [\w$]+ from)?"ajv(?:-formats)?";/g, "");
}

/** Whenever Deno starts a thread, it reads every module that it can see an import of. It cannot see a computed one. */
function hideChunks(outDir: string): Promise<void> {
  return rewrite(outDir, /\bimport\(("\.\.?\/[\w-]+-[A-Z0-9]{8}\.js")\)/g, "import(String($1))");
}

/**
 * Taking Deno for Node, web-tree-sitter would load `require` and look at its own folder, which an executable lacks.
 * lru-cache and ignore only glance at `process`, but the first glance loads it, which takes a tenth of the start-up.
 */
async function keepOffNode(outDir: string): Promise<void> {
  await rewrite(outDir, /process\.type!="renderer"/g, "false");
  await rewrite(outDir, /typeof process=="object"&&process\?process:\{\}/g, "{}");
  await rewrite(outDir, /typeof process<"u"&&process\.platform==="win32"/g, 'Deno.build.os==="windows"');
}

/** Deno 1 has no `isAscii` or `isUtf8`. Each is asked only in order to take a shortcut. */
async function doWithoutShortcuts(outDir: string): Promise<void> {
  for (const name of ["isAscii", "isUtf8"]) {
    await rewrite(outDir, new RegExp(`import\\{${name} as ([\\w$]+)\\}from"node:buffer"`, "g"), "var $1=()=>false");
  }
}

async function rewrite(outDir: string, pattern: RegExp, replacement: string): Promise<void> {
  let found = false;
  for (const name of readdirSync(outDir, { recursive: true, encoding: "utf8" })) {
    const path = join(outDir, name);
    const code = name.endsWith(".js") ? await Deno.readTextFile(path) : "";
    if (code.search(pattern) < 0) continue;
    found = true;
    await Deno.writeTextFile(path, code.replace(pattern, replacement));
  }
  if (!found) throw new Error(`The bundle no longer holds ${pattern}.`);
}

async function embedWasm(outDir: string, file: WasmFile): Promise<void> {
  const packed = gzipSync(await loadWasm(file), { level: 9 }).toString("base64");
  await Deno.writeTextFile(join(outDir, `wasm-${file.name}.js`), `export default "${packed}";\n`);
}
