// Takes the place of `claude` in the CI recipe. It knows only its command line, and finds one flaw: SQL built by hand.
import assert from "node:assert/strict";
import { withServer } from "../support/client.ts";
import { finding, reviewOf, SQL, startReview } from "../support/review.ts";

const flag = (name) => Deno.args[Deno.args.indexOf(name) + 1];
const [, serverName, promptName] = flag("--print").split("__");
const { command, args } = JSON.parse(Deno.readTextFileSync(flag("--mcp-config"))).mcpServers[serverName];
const [, workingDir, baseRef] = /workingDir (.+) and baseRef (\S+)\. /.exec(flag("--append-system-prompt"));
const dataDir = args[args.indexOf("--data-dir") + 1];

await withServer(async (server) => {
  const { messages } = await server.client.getPrompt({ name: promptName, arguments: {} });
  assert.match(messages[0].content.text, /elenchus_start_session/);
  const { sessions } = await server.call("get_project_history", { workingDir });
  const previousSessionId = sessions.find(({ openIssues }) => openIssues > 0)?.sessionId;
  const review = previousSessionId
    ? reviewOf(server, workingDir, await server.call("start_reverification", { previousSessionId, workingDir }))
    : await startReview(server, workingDir, { differentialConfig: { baseRef } });
  const { text } = await review.read();
  await review.finish(!previousSessionId && text.includes(SQL.evidence) ? [finding({ severity: "CRITICAL" })] : []);
}, { command: [command, ...args], dataDir });
