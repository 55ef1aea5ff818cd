// The bundle's stand-in for src/code/parse/wasm.ts. Each wasm file is compressed into a module beside the bundle.
// Web APIs only, because node:zlib takes longer to load than a grammar does to unpack.
import type { WasmFile } from "../../src/languages/shared/language.ts";

export async function loadWasm({ name }: WasmFile): Promise<Uint8Array> {
  const module: { default: string } = await import(new URL(`wasm-${name}.js`, import.meta.url).href);
  const binary = atob(module.default);
  const packed = new Uint8Array(binary.length);
  for (let index = 0; index < packed.length; index++) packed[index] = binary.charCodeAt(index);
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}
