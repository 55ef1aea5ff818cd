// The only module that loads wasm. A build swaps it for scripts/build/embedded_wasm.ts.
import type { WasmFile } from "../../languages/shared/language.ts";

export async function loadWasm(file: WasmFile): Promise<Uint8Array> {
  return (await file.wasm()).default;
}
