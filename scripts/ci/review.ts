// Confines the server, and has a headless agent review what no trusted review covers.
import { spawnSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import type { Cost } from "../../src/debate/state/session.ts";
import { type Job, noteFailure, type Progress } from "./job.ts";
import { asPlainText, messageOf } from "./log.ts";
import { environmentFor, outputOf, run } from "./programs.ts";
import { askGate, type Ruling } from "./ruling.ts";

/** The gate's reasons that another review of the same content would not change. */
const SETTLED = ["FINDING", "STANDING", "FAILED"];

const NO_REVIEWER =
  "This job has no reviewer. Someone whose key is trusted reviews the change, shares that, and runs the job again.";

function configFile({ scratch }: Job): string {
  return join(scratch, "mcp.json");
}

export function lockServer(job: Job, progress: Progress): void {
  const client = process.env.ELENCHUS_CLIENT || "claude-code";
  try {
    outputOf(job, ["elenchus", "doctor", "--root", job.checkout]);
    const config = outputOf(job, ["elenchus", "config", client, "--root", job.checkout, "--toolset", "core"]);
    writeFileSync(configFile(job), config);
    progress.isLocked = true;
  } catch (error) {
    progress.doubts.lock = `The server could not be locked to the checkout. ${messageOf(error)}`;
  }
}

export function review(job: Job, progress: Progress): void {
  if (!progress.isLocked) return;
  for (const name of progress.withheld ?? []) delete process.env[name];
  if (isCovered(askGate(job, progress))) {
    return console.log("Earlier reviews cover this content, so the reviewer is not needed.");
  }
  const reviewer = process.env.ELENCHUS_REVIEWER?.trim();
  if (progress.whyNoReview) progress.notes.push(progress.whyNoReview);
  else if (reviewer) runReviewer(job, progress, reviewer);
  else progress.notes.push(NO_REVIEWER);
}

function runReviewer(job: Job, progress: Progress, reviewer: string): void {
  const asked = progress.criteria.map((criterion) => `--criteria=${criterion}`);
  if (progress.description) asked.push(`--description=${progress.description}`);
  const prompt = run(job, ["elenchus", "prompt", "verify", `--base=${job.base}`, ...asked]);
  if (prompt.code !== 0) return noteFailure(progress, `The reviewer was not started. ${prompt.stderr}`);
  const before = costSoFar(job);
  const { status, signal } = asPlainText(() =>
    spawnSync("bash", ["-c", `exec 2>&1\n${reviewer}`], {
      // Outside the checkout, the agent loads none of the branch's settings, hooks or instructions.
      cwd: mkdtempSync(join(job.scratch, "reviewer-")),
      env: { ...environmentFor(job), ELENCHUS_MCP_CONFIG: configFile(job) },
      input: `${prompt.stdout}\nNobody can answer questions. End the session.\n`,
      stdio: ["pipe", "inherit", "inherit"],
    })
  );
  if (status !== 0) {
    noteFailure(progress, `The reviewer failed (${signal ?? `exit ${status}`}). Its output is in the job's log.`);
  }
  const after = costSoFar(job);
  progress.cost = { calls: after.calls - before.calls, bytes: after.bytes - before.bytes };
}

function isCovered({ exitCode, reasons, findings }: Ruling["view"]): boolean {
  if (exitCode === 0) return true;
  return findings.some(({ blocks }) => blocks) && reasons.every(({ code }) => SETTLED.includes(code));
}

function costSoFar(job: Job): Cost {
  const { sessions }: { sessions: { cost?: Cost }[] } = JSON.parse(outputOf(job, ["elenchus", "sessions", "--json"]));
  const total = { calls: 0, bytes: 0 };
  for (const { cost } of sessions) {
    total.calls += cost?.calls ?? 0;
    total.bytes += cost?.bytes ?? 0;
  }
  return total;
}
