// The key of this data directory.
import { type KeyPair, newKeyPair } from "../../record/keys.ts";
import type { Services } from "../services.ts";

const NAME = "own";

export function storedKeyPair({ store }: Services): KeyPair | undefined {
  return store.keys.read<KeyPair>(NAME);
}

/** It is made at first use. Of two commands that do so at once, both get the same. */
export async function ownKeyPair(services: Services): Promise<KeyPair> {
  const stored = storedKeyPair(services);
  if (stored) return stored;
  const made = await newKeyPair();
  return await services.store.keys.update<KeyPair>(NAME, (current) => current ?? made);
}
