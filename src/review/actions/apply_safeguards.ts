// What a client may report against a review's savings: doubt about a file, and the result of a sample.
import { Refusal } from "../../base/refusal.ts";
import { listSome } from "../../base/text.ts";
import { nextOf } from "../../debate/progress/next.ts";
import type { Draft } from "../../debate/state/draft.ts";
import { isSevere, type Severity } from "../../debate/state/issue.ts";
import type { Session } from "../../debate/state/session.ts";
import { filesWith, isPending, type PlannedFile, reopened, type Unit } from "../../plan/plan.ts";
import { closeSample } from "../evidence/after_findings.ts";
import type { SessionCode } from "../session_code.ts";

export interface LoweredConfidence {
  /** Files that must be served again. */
  pending: string[];
  /** Files whose score was no lower than before. */
  notLowered: string[];
}

export interface ClosedSample {
  filePath: string;
  widened: boolean;
  filesAdded: string[];
}

export function isSample(unit: Unit): boolean {
  return unit.reason === "sampled";
}

export function lowerConfidence(
  draft: Draft,
  code: SessionCode,
  scores: { file: string; source?: string; score: number }[],
): LoweredConfidence {
  const { session } = draft;
  const notLowered: string[] = [];
  for (const { file: path, source = "client", score } of code.withoutSecrets(scores)) {
    const file = plannedFile(code, path);
    if (score >= (file.doubt?.score ?? 1)) {
      notLowered.push(file.path);
      continue;
    }
    const again = score < session.settings.minimumConfidence;
    const units = file.units.map((unit) => again ? reopened(unit, "confidence") : unit);
    draft.replan([{ ...file, units, doubt: { score, source } }]);
  }
  const pending = filesWith(session.plan, ({ cause }) => cause === "confidence").map(({ path }) => path);
  return { pending, notLowered };
}

export function recordSample(
  draft: Draft,
  code: SessionCode,
  { filePath, issuesFound, severities = [] }: { filePath: string; issuesFound: number; severities?: Severity[] },
): ClosedSample {
  const { path, units } = plannedFile(code, filePath);
  if (!units.some(isSample)) throw notASample(code.session, path);
  const found = Math.max(issuesFound, severities.length);
  if (found === 0 && units.some((unit) => isSample(unit) && isPending(unit))) {
    throw new Refusal("SAMPLE_UNREAD", {
      problem: `The sample of ${path} has not been served, so it cannot be called clean.`,
      next: "Call elenchus_get_context to read it.",
    });
  }
  const filesAdded = closeSample(draft, path, found, severities.some(isSevere));
  return { filePath: path, widened: filesAdded.length > 0, filesAdded };
}

function notASample(session: Session, path: string): Refusal {
  const samples = filesWith(session.plan, isSample).map((file) => file.path);
  if (samples.length === 0) {
    const { next } = nextOf(session);
    return new Refusal("NOT_A_SAMPLE", { problem: `${path} was not sampled. Nothing was.`, next });
  }
  return new Refusal("NOT_A_SAMPLE", {
    problem: `${path} was not sampled. The samples are ${listSome(samples, 10)}.`,
    next: "Call elenchus_record_sampling_result with one of those.",
  });
}

function plannedFile({ session, workspace }: SessionCode, written: string): PlannedFile {
  const path = workspace.relative(written);
  const file = session.plan.files.get(path);
  if (file?.units.length) return file;
  throw new Refusal("FILE_NOT_FOUND", {
    problem: `${path} is not in this session's plan.`,
    next: "Repeat the call with a path as elenchus_get_context shows it.",
  });
}
