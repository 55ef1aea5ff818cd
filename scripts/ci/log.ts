// The job's log. GitHub's runner obeys lines of it, so text from elsewhere is printed only through these.
import { randomUUID } from "node:crypto";
import process from "node:process";
import { clip, oneLine } from "../../src/base/text.ts";

function isGithub(): boolean {
  return process.env.GITHUB_ACTIONS === "true";
}

export function warn(message: string, level: "notice" | "warning" | "error" = "warning"): void {
  const line = oneLine(message);
  console.log(isGithub() ? `::${level}::${line.replaceAll("%", "%25")}` : `${level}: ${line}`);
}

/** Keeps the runner from obeying whatever `action` prints. */
export function asPlainText<T>(action: () => T): T {
  if (!isGithub()) return action();
  const token = randomUUID();
  console.log(`::stop-commands::${token}`);
  try {
    return action();
  } finally {
    console.log(`\n::${token}::`);
  }
}

export function messageOf(error: unknown): string {
  const { message, status } = error as { message: string; status?: number };
  return clip(status ? `HTTP ${status}: ${message}` : message, 400);
}
