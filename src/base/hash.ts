import { createHash } from "node:crypto";

/** The first 128 bits of SHA-256, in hex: the name of a file's content everywhere in the store. */
export function hashOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 32);
}

/** FNV-1a, for text that is only ever compared. It is stored, so it must not change. */
export function digestOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash >>> 0;
}
