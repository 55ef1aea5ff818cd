// @ts-nocheck: test code has no annotations, and the benchmarks, which are checked, import this.
import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { FROM_SOURCE } from "./cli.ts";
import { tempDir } from "./files.ts";

/** A real server behind the SDK's client. Tools are named without their `elenchus_` prefix. */
export async function startServer(
  {
    dataDir = tempDir(),
    flags = [],
    command = FROM_SOURCE,
    env = Deno.env.toObject(),
    clientName = "test",
    clientVersion = "1",
  } = {},
) {
  const client = new Client({ name: clientName, version: clientVersion });
  const args = [...command.slice(1), "--data-dir", dataDir, ...flags];
  const transport = new StdioClientTransport({ command: command[0], args, env });
  await client.connect(transport);

  const send = async (tool, input = {}, options = undefined) => {
    const result = await client.callTool({ name: `elenchus_${tool}`, arguments: input }, undefined, options);
    const [first, ...rest] = result.content.map(({ text }) => text);
    const bytes = new TextEncoder().encode(first + rest.join("")).length;
    return { json: JSON.parse(first), text: rest.join("\n"), isError: result.isError === true, bytes, result };
  };
  return { client, dataDir, pid: transport.pid, ...callers(send), close: () => client.close() };
}

/** `send` gives the whole reply, `call` the JSON of one that must succeed, and `refused` that of one that must not. */
export function callers(send) {
  return {
    send,
    async call(tool, input) {
      const { json, isError } = await send(tool, input);
      assert.equal(isError, false, `${tool} was refused: ${JSON.stringify(json)}`);
      return json;
    },
    async refused(tool, input, code) {
      const { json, isError } = await send(tool, input);
      assert.equal(isError, true, `${tool} was not refused: ${JSON.stringify(json)}`);
      assert.equal(json.error, code, json.message);
      assert.ok(json.message && json.next, "a refusal names its cause and the way out");
      return json;
    },
  };
}

/** Runs `use` with a server, and stops it afterwards. */
export async function withServer(use, options = {}) {
  const server = await startServer(options);
  try {
    return await use(server);
  } finally {
    await server.close();
  }
}

/** One test whose steps share a server, since starting one takes longer than most steps. */
export function serverTests(title, steps) {
  Deno.test(title, (test) =>
    withServer(async (server) => {
      for (const [name, step] of Object.entries(steps)) await test.step(name, () => step(server));
    }));
}
