// The bundle's stand-in for node:crypto and node:zlib. They take a tenth of the start-up if they are loaded with it.

import type { Hash } from "node:crypto";
import type { Buffer } from "node:buffer";
import type { ZlibOptions } from "node:zlib";

// An import of node:process would be as slow as those that this avoids.

export function createHash(algorithm: string): Hash {
  return globalThis.process.getBuiltinModule("node:crypto").createHash(algorithm);
}

export function inflateSync(bytes: Uint8Array, options: ZlibOptions): Buffer {
  return globalThis.process.getBuiltinModule("node:zlib").inflateSync(bytes, options);
}

export function deflateSync(bytes: Uint8Array | string, options: ZlibOptions): Buffer {
  return globalThis.process.getBuiltinModule("node:zlib").deflateSync(bytes, options);
}
