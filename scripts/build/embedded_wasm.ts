// The bundle's stand-in for grammars/wasm.ts. Each wasm file is compressed into a module of its own beside the bundle.

import { Buffer } from "node:buffer";
import { gunzipSync } from "node:zlib";

export async function loadWasm(name: string): Promise<Uint8Array> {
  const specifier = new URL(`wasm-${name}.js`, import.meta.url).href;
  const module: { default: string } = await import(specifier);
  return gunzipSync(Buffer.from(module.default, "base64"));
}
