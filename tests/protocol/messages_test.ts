import assert from "node:assert/strict";
import { FROM_SOURCE } from "../support/cli.ts";
import { tempDir } from "../support/files.ts";

Deno.test("a message that cannot be used gets its own error code and a sentence", async () => {
  const request = (id, method, params) => JSON.stringify({ jsonrpc: "2.0", id, method, params });
  const lines = [
    "not JSON",
    request(1, "tools/call", { name: "elenchus_get_issues", arguments: [1] }),
    request(2, "resources/read", {}),
    request(3, "ping"),
  ];
  const [program, ...args] = [...FROM_SOURCE, "--data-dir", tempDir()];
  const child = new Deno.Command(program, { args, stdin: "piped", stdout: "piped" }).spawn();
  await new Blob([`${lines.join("\n")}\n`]).stream().pipeTo(child.stdin);
  const answers = new TextDecoder().decode((await child.output()).stdout).trim().split("\n");
  assert.deepEqual(answers.map((line) => JSON.parse(line)), [
    { jsonrpc: "2.0", error: { code: -32700, message: "The line is not JSON." } },
    {
      jsonrpc: "2.0",
      id: 1,
      error: { code: -32602, message: "In tools/call, params.arguments must be of type object." },
    },
    {
      jsonrpc: "2.0",
      id: 2,
      error: { code: -32602, message: "In resources/read, params.uri must be of type string." },
    },
    { jsonrpc: "2.0", id: 3, result: {} },
  ]);
});
