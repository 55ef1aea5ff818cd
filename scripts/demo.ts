// Starts the real server, drives it over stdio through a scripted debate, and prints the report.
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { CROSS_EXAMINATION, OPENING, REPLY } from "./demo/debate.ts";

const local = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const workingDir = local("demo/shop");
// Given a folder, the session is kept there for `elenchus report`.
const dataDir = Deno.args[0] ?? Deno.makeTempDirSync({ prefix: "elenchus-demo-" });
const client = new Client({ name: "elenchus-demo", version: "1" });

async function call(tool: string, input: Record<string, unknown>) {
  const { content } = await client.callTool({ name: `elenchus_${tool}`, arguments: input });
  const [first, ...texts] = (content as { text: string }[]).map(({ text }) => text);
  return { json: JSON.parse(first), texts };
}

function say(speaker: string, words: string): void {
  console.log(`${speaker.padEnd(9)}${words}`);
}

async function play(sessionId: string, round: { role: string; output: string }): Promise<void> {
  console.log();
  say(round.role === "critic" ? "Critic" : "Verifier", round.output);
  const { json: reply } = await call("submit_round", { sessionId, ...round });
  for (const { summary, reason } of reply.rejectedItems) say("Referee", `REJECTED "${summary}": ${reason}`);
  const { json: issues } = await call("get_issues", { sessionId });
  for (const { id, status, summary } of issues) say("Referee", `${id} is ${status}: ${summary}`);
}

async function review(): Promise<void> {
  console.log("The Verifier and the Critic below are scripted. The referee's rulings are not: they come from the");
  console.log("real server, over MCP, reading the files in scripts/demo/shop.\n");
  const request = { target: "src", requirements: "Security review", workingDir };
  const { sessionId } = (await call("start_session", request)).json;
  const { coverage, files } = (await call("get_context", { sessionId })).json;
  say("Referee", `Served ${coverage.linesRead} of ${coverage.linesRequired} lines, in ${files.length} files.`);
  for (const round of [OPENING, CROSS_EXAMINATION, REPLY]) await play(sessionId, round);

  console.log();
  say("Verifier", "Looks good to me: PASS.");
  const { json: refusal } = await call("end_session", { sessionId, verdict: "PASS" });
  say("Referee", `REFUSED: ${refusal.message}`);
  const ended = await call("end_session", { sessionId, verdict: refusal.allowedVerdict });
  say("Referee", `The session ends with ${ended.json.verdict}.`);
  console.log(`\n${ended.texts.join("\n")}`);
}

try {
  const args = ["run", "-A", local("../src/main.ts"), "--root", workingDir, "--data-dir", dataDir];
  await client.connect(new StdioClientTransport({ command: Deno.execPath(), args, env: Deno.env.toObject() }));
  await review();
} finally {
  await client.close();
  if (Deno.args.length === 0) Deno.removeSync(dataDir, { recursive: true });
}
