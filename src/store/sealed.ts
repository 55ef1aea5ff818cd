// A file of opaque bytes under a first line that holds their checksum.
import { Buffer } from "node:buffer";
import { attempt } from "../base/attempt.ts";
import { hashOf } from "../base/hash.ts";

function sealOf(content: Uint8Array): string {
  return `elenchus 1 ${hashOf(content)}\n`;
}

export function seal(content: Uint8Array): Uint8Array {
  return Buffer.concat([Buffer.from(sealOf(content)), content]);
}

/** Undefined: the file is missing, unreadable or damaged. */
export function readSealed(path: string): Uint8Array | undefined {
  const bytes = attempt(() => Deno.readFileSync(path));
  if (!bytes) return undefined;
  const start = bytes.indexOf(0x0a) + 1;
  // A copy, so that callers may lay typed arrays over its buffer.
  const content = bytes.slice(start);
  return new TextDecoder().decode(bytes.subarray(0, start)) === sealOf(content) ? content : undefined;
}
