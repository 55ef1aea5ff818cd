// util-linux's `script` lends the command a real terminal.

import assert from "node:assert/strict";
import { FROM_SOURCE } from "../support/cli.ts";
import { tempDir } from "../support/files.ts";
import { succeed } from "./tools.ts";

function doctorOnTerminal(env) {
  const line = [...FROM_SOURCE, "--data-dir", tempDir(), "doctor"].map((word) => `'${word}'`).join(" ");
  return succeed(["script", "--quiet", "--return", "--command", line, "/dev/null"], { env });
}

Deno.test("a terminal gets colour, unless NO_COLOR is set or it is dumb", async () => {
  const green = "\x1b[32mNo problems found.";
  assert.ok((await doctorOnTerminal({ NO_COLOR: "", TERM: "xterm" })).includes(green));
  for (const env of [{ NO_COLOR: "1", TERM: "xterm" }, { NO_COLOR: "", TERM: "dumb" }]) {
    assert.match(await doctorOnTerminal(env), /^No problems found\./m);
  }
});
