import assert from "node:assert/strict";
import { tempDir } from "../support/files.ts";
import { slowProject } from "../support/projects.ts";

const HELLO = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };

/** Starts a long call, and returns once the server has reported progress on it. */
async function startWorking([program, ...args], project) {
  const child = new Deno.Command(program, {
    args: [...args, "--root", project, "--data-dir", tempDir()],
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  const call = { name: "elenchus_start_session", arguments: { workingDir: project, target: ".", requirements: "All" } };
  const messages = [
    { id: 1, method: "initialize", params: HELLO },
    { method: "notifications/initialized" },
    { id: 2, method: "tools/call", params: { ...call, _meta: { progressToken: 1 } } },
  ].map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const stdin = child.stdin.getWriter();
  await stdin.write(new TextEncoder().encode(messages.join("")));

  const stdout = child.stdout.pipeThrough(new TextDecoderStream()).getReader();
  async function readUntil(marker) {
    let text = "";
    while (!marker || !text.includes(marker)) {
      const { value, done } = await stdout.read();
      if (done) break;
      text += value;
    }
    return text;
  }
  assert.match(await readUntil("notifications/progress"), /notifications\/progress/);
  return { child, stdin, readUntil };
}

/** Stdout ends only when the last process that holds it has gone, so reading to its end proves that none is left. */
export async function checkEndsWithClient(command) {
  const project = slowProject();
  for (const signal of Deno.build.os === "windows" ? [undefined] : [undefined, "SIGTERM", "SIGINT"]) {
    const { child, stdin, readUntil } = await startWorking(command, project);
    if (signal) child.kill(signal);
    else await stdin.close();
    assert.doesNotMatch(await readUntil(), /"id":2/, "the work ran to its end");
    const status = await child.status;
    if (signal) await stdin.close();
    assert.deepEqual(signal ? status.signal : status.code, signal ?? 0);
  }
}
