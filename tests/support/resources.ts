// @ts-nocheck: test code has no annotations, and the benchmarks, which are checked, import this.
import assert from "node:assert/strict";

/** A resource under elenchus://sessions/ as JSON, or as text if it is not JSON. */
export async function resource({ client }, path = "") {
  const [{ text, mimeType }] = (await client.readResource({ uri: `elenchus://sessions/${path}` })).contents;
  assert.ok(new TextEncoder().encode(text).length <= 32_000, `${path} passes 32 KB`);
  return mimeType === "application/json" ? JSON.parse(text) : text;
}
