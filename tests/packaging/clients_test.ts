// The SDK's own client drives every other test. ELENCHUS_TEST_NODE names a Node that is new enough for the Inspector.

import assert from "node:assert/strict";
import { delimiter, dirname, join } from "node:path";
import { FROM_SOURCE } from "../support/cli.ts";
import { tempDir } from "../support/files.ts";
import { succeed } from "./tools.ts";

const project = tempDir({ "a.ts": 'import "./b.ts";\n', "b.ts": "" });
const CALL = { name: "elenchus_ripple_effect", arguments: { workingDir: project, changedFile: "b.ts" } };

function assertAnswered(output) {
  const { content, isError } = JSON.parse(output);
  assert.ok(!isError, content[0].text);
  assert.deepEqual(JSON.parse(content[0].text).affectedFiles.map(({ path }) => path), ["a.ts"]);
}

Deno.test("@modelcontextprotocol/client negotiates a version and calls a tool", async () => {
  const launch = { command: FROM_SOURCE[0], args: [...FROM_SOURCE.slice(1), "--data-dir", tempDir()] };
  const cwd = tempDir({
    "package.json": "{}",
    "client.mjs": `
      import { Client } from "@modelcontextprotocol/client";
      import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
      const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode: "auto" } });
      await client.connect(new StdioClientTransport({ ...${JSON.stringify(launch)}, env: process.env }));
      console.log(JSON.stringify(await client.callTool(${JSON.stringify(CALL)})));
      await client.close();`,
  });
  await succeed(["npm", "install", "--no-audit", "--no-fund", "@modelcontextprotocol/client@2.6.0"], { cwd });
  assertAnswered(await succeed(["node", join(cwd, "client.mjs")]));
});

Deno.test("deno task inspector lists portable schemas and calls a tool", async () => {
  const node = Deno.env.get("ELENCHUS_TEST_NODE");
  const env = { PATH: [...(node ? [dirname(node)] : []), Deno.env.get("PATH")].join(delimiter) };
  const inspect = (...args) =>
    succeed([Deno.execPath(), "task", "--quiet", "inspector:cli", "-e", `ELENCHUS_DATA_DIR=${tempDir()}`, ...args], {
      env,
    });
  assert.equal(JSON.parse(await inspect("--method", "tools/list", "--strict")).tools.length, 37);
  const pairs = Object.entries(CALL.arguments).map((pair) => pair.join("="));
  assertAnswered(await inspect("--method", "tools/call", "--tool-name", CALL.name, "--tool-arg", ...pairs));
});
