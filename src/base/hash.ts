import { createHash } from "node:crypto";

/** The first 128 bits of SHA-256, in hex: the name of a file's content everywhere in the store. */
export function hashOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 32);
}
