import { inflateSync } from "node:zlib";

const MIN_CHUNK_BYTES = 64;
const MAX_CHUNK_BYTES = 1024 * 1024;

/** Inflates the zlib stream that `bytes` begins with. `expectedBytes` only sizes the buffer. */
export function inflate(
  bytes: Uint8Array,
  { maxBytes, expectedBytes }: { maxBytes: number; expectedBytes: number },
): Uint8Array | "too-large" | "damaged" {
  try {
    const chunkSize = Math.min(expectedBytes + MIN_CHUNK_BYTES, MAX_CHUNK_BYTES);
    const content = inflateSync(bytes, { maxOutputLength: maxBytes + 1, chunkSize });
    if (content.length > maxBytes) return "too-large";
    return new Uint8Array(content.buffer, content.byteOffset, content.length);
  } catch (error) {
    return (error as { code?: string }).code === "ERR_BUFFER_TOO_LARGE" ? "too-large" : "damaged";
  }
}
