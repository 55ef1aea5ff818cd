import { createHash } from "node:crypto";
import { join } from "node:path";

export function sha256Of(path: string): string {
  return createHash("sha256").update(Deno.readFileSync(path)).digest("hex");
}

/** Lists every executable, package and MCP bundle in `dir`, in the form that `sha256sum --check` reads. */
export function writeChecksums(dir: string): void {
  const names = [...Deno.readDirSync(dir)].filter(({ name, isFile }) => isFile && name.startsWith("elenchus"));
  const lines = names.map(({ name }) => name).sort().map((name) => `${sha256Of(join(dir, name))}  ${name}\n`);
  Deno.writeTextFileSync(join(dir, "SHA256SUMS"), lines.join(""));
}
