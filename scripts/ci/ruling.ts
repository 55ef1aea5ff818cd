import type { GateView } from "../../src/debate/views/gate_view.ts";
import { maskSecrets } from "../../src/secrets/mask.ts";
import type { Job, Progress } from "./job.ts";
import { asPlainText } from "./log.ts";
import { run } from "./programs.ts";

/** The gate's answer, and the job's, which is stricter where the job could not give the gate all that it needs. */
export interface Ruling {
  exitCode: 0 | 1 | 2;
  view: Pick<GateView, "exitCode" | "reasons" | "findings" | "decisions" | "sessions">;
  doubts: string[];
}

export function askGate(job: Job): Ruling["view"] {
  const { stdout, stderr } = run(job, ["elenchus", "gate", `--base=${job.base}`, "--json"]);
  try {
    return JSON.parse(stdout);
  } catch {
    const reasons = [{ code: "NOT_RUN", message: `The gate did not run. ${stderr}` }];
    return { exitCode: 2, reasons, findings: [], decisions: [], sessions: [] };
  }
}

export function rule(job: Job, progress: Progress): Ruling {
  const view = askGate(job);
  const doubts: string[] = [];
  for (const [subject, doubt] of Object.entries(progress.doubts)) {
    // A comment can close the gate only by taking a decision back.
    if (subject !== "decisions" || view.exitCode !== 0 || view.decisions.length > 0) doubts.push(doubt);
  }
  if (!progress.isLocked && !progress.doubts.lock) doubts.push("The job failed before it could review. See its log.");
  return { exitCode: view.exitCode === 0 && doubts.length > 0 ? 2 : view.exitCode, view, doubts };
}

/** The gate knows only what reviews were asked. A pull request may have gained a criterion since. */
export function unaskedCriteria({ sessions, decisions }: Ruling["view"], { criteria }: Progress): string[] {
  const needsNoReview = sessions.length === 0 || decisions.some(({ waiver }) => waiver);
  if (needsNoReview) return [];
  const asked = new Set(sessions.flatMap((session) => session.criteria ?? []));
  return criteria.filter((criterion) => !asked.has(maskSecrets(criterion)));
}

export function printRuling(job: Job, { exitCode, view, doubts }: Ruling): void {
  const { stdout, stderr } = run(job, ["elenchus", "gate", `--base=${job.base}`]);
  const lines = [stdout + stderr, ...doubts];
  if (exitCode !== view.exitCode) lines.push(`So the job's ruling is exit ${exitCode}.`);
  if (exitCode !== 0 && job.isAdvisory) lines.push("The check is advisory, so the job passes.");
  asPlainText(() => console.log(lines.join("\n")));
}
