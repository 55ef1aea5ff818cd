import type { GateView } from "../../src/debate/views/gate_view.ts";
import type { Job, Progress } from "./job.ts";
import { asPlainText } from "./log.ts";
import { run } from "./programs.ts";

/** The gate's answer, and the job's, which is stricter where the job could not give the gate all that it needs. */
export interface Ruling {
  exitCode: 0 | 1 | 2;
  view: Pick<GateView, "exitCode" | "reasons" | "findings" | "decisions">;
  doubts: string[];
}

/** No reviewer sees what the job prints or posts, and people must see all that holds the gate. */
function gateFlags({ base }: Job, { criteria }: Progress): string[] {
  return [`--base=${base}`, "--unseal", ...criteria.map((criterion) => `--criteria=${criterion}`)];
}

export function reportOf(job: Job, progress: Progress, flags: string[]): string {
  return run(job, ["elenchus", "report", ...gateFlags(job, progress), ...flags]).stdout;
}

export function askGate(job: Job, progress: Progress): Ruling["view"] {
  const { stdout, stderr } = run(job, ["elenchus", "gate", ...gateFlags(job, progress), "--json"]);
  try {
    return JSON.parse(stdout);
  } catch {
    const reasons = [{ code: "NOT_RUN", message: `The gate did not run. ${stderr}` }];
    return { exitCode: 2, reasons, findings: [], decisions: [] };
  }
}

export function rule(job: Job, progress: Progress): Ruling {
  const view = askGate(job, progress);
  const doubts: string[] = [];
  for (const [subject, doubt] of Object.entries(progress.doubts)) {
    // A comment can close the gate only by taking a decision back.
    if (subject !== "decisions" || view.exitCode !== 0 || view.decisions.length > 0) doubts.push(doubt);
  }
  if (!progress.isLocked && !progress.doubts.lock) doubts.push("The job failed before it could review. See its log.");
  return { exitCode: view.exitCode === 0 && doubts.length > 0 ? 2 : view.exitCode, view, doubts };
}

export function printRuling(job: Job, progress: Progress, { exitCode, view, doubts }: Ruling): void {
  const { stdout, stderr } = run(job, ["elenchus", "gate", ...gateFlags(job, progress)]);
  const lines = [stdout + stderr, ...doubts];
  if (exitCode !== view.exitCode) lines.push(`So the job's ruling is exit ${exitCode}.`);
  if (exitCode !== 0 && job.isAdvisory) lines.push("The check is advisory, so the job passes.");
  asPlainText(() => console.log(lines.join("\n")));
}
