// The bundle's stand-in for node:crypto, which takes a fifth of the time to answer `initialize` if it is loaded first.

import type { Hash } from "node:crypto";

export function createHash(algorithm: string): Hash {
  // An import of node:process would be as slow as the one that this avoids.
  return globalThis.process.getBuiltinModule("node:crypto").createHash(algorithm);
}
