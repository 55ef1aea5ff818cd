// The manifest of every wasm file, and the only module that loads one. A build may swap it for a module with the
// same exports. Each specifier is written out because Deno asks no read permission for an import that it can see.

const MANIFEST = {
  "web-tree-sitter": () => import("web-tree-sitter/web-tree-sitter.wasm", { with: { type: "bytes" } }),
  typescript: () => import("tree-sitter-typescript/tree-sitter-typescript.wasm", { with: { type: "bytes" } }),
  tsx: () => import("tree-sitter-typescript/tree-sitter-tsx.wasm", { with: { type: "bytes" } }),
  javascript: () => import("tree-sitter-javascript/tree-sitter-javascript.wasm", { with: { type: "bytes" } }),
  css: () => import("tree-sitter-css/tree-sitter-css.wasm", { with: { type: "bytes" } }),
  rust: () => import("tree-sitter-rust/tree-sitter-rust.wasm", { with: { type: "bytes" } }),
  go: () => import("tree-sitter-go/tree-sitter-go.wasm", { with: { type: "bytes" } }),
  c: () => import("tree-sitter-c/tree-sitter-c.wasm", { with: { type: "bytes" } }),
  cpp: () => import("tree-sitter-cpp/tree-sitter-cpp.wasm", { with: { type: "bytes" } }),
  java: () => import("tree-sitter-java/tree-sitter-java.wasm", { with: { type: "bytes" } }),
  csharp: () => import("tree-sitter-c-sharp/tree-sitter-c_sharp.wasm", { with: { type: "bytes" } }),
  python: () => import("tree-sitter-python/tree-sitter-python.wasm", { with: { type: "bytes" } }),
  ruby: () => import("tree-sitter-ruby/tree-sitter-ruby.wasm", { with: { type: "bytes" } }),
  php: () => import("tree-sitter-php/tree-sitter-php.wasm", { with: { type: "bytes" } }),
  bash: () => import("tree-sitter-bash/tree-sitter-bash.wasm", { with: { type: "bytes" } }),
  powershell: () => import("tree-sitter-powershell/tree-sitter-powershell.wasm", { with: { type: "bytes" } }),
};

/** The runtime, "web-tree-sitter", and then each grammar under the id of its language. */
export const WASM_NAMES: readonly string[] = Object.keys(MANIFEST);

export async function loadWasm(name: string): Promise<Uint8Array> {
  return (await MANIFEST[name as keyof typeof MANIFEST]()).default;
}
