import assert from "node:assert/strict";
import { elenchus, FROM_SOURCE } from "../support/cli.ts";
import { checkEndsWithClient } from "./lifetime.ts";

Deno.test("a server whose stdin is closed at once exits 0, with nothing on stdout", async () => {
  const { code, stdout } = await elenchus([], { stdin: "null" });
  assert.deepEqual([code, stdout], [0, ""]);
});

Deno.test("closing stdin or a signal ends the server in the middle of long work", () =>
  checkEndsWithClient(FROM_SOURCE));
