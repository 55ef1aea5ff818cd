import { join } from "node:path";
import { FROM_SOURCE } from "../support/cli.ts";

export const KILLS = Number(Deno.env.get("ELENCHUS_TEST_KILLS") ?? 3);

/** The server's command under limits of the shell, such as `-f 64`. Windows has none, and runs it as it is. */
export function limited(limits, command = FROM_SOURCE) {
  if (Deno.build.os === "windows") return command;
  const script = ["trap '' XFSZ", ...limits.map((limit) => `ulimit ${limit}`), 'exec "$@"'].join("; ");
  return ["sh", "-c", script, "sh", ...command];
}

export function logOf({ dataDir }, id) {
  return join(dataDir, "sessions", id, "events.jsonl");
}

export function indexOf({ dataDir }) {
  return join(dataDir, "ledger", "index");
}

/** Repeats `call` until the server is gone. */
export async function untilKilled(call) {
  try {
    for (let n = 0;; n++) await call(n);
  } catch (error) {
    if (!/Connection closed|Not connected|EPIPE/.test(error.message)) throw error;
  }
}

/** Every page of a session's findings. */
export async function allIssues(server, sessionId) {
  const issues = [];
  while (true) {
    const page = await server.call("get_issues", { sessionId, offset: issues.length });
    if (page.length === 0) return issues;
    issues.push(...page);
  }
}
