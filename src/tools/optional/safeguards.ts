import * as z from "zod";
import { Refusal } from "../../base/refusal.ts";
import { listSome } from "../../base/text.ts";
import { isSevere, SEVERITIES } from "../../debate/state/issue.ts";
import type { Session } from "../../debate/state/session.ts";
import { coverageOf, filesWith, isPending, type PlannedFile, reopened, type Unit } from "../../plan/plan.ts";
import { sessionCommand, sessionQuery } from "../frame/session_tool.ts";
import { count, text } from "../frame/tool.ts";
import { cadenceOf, fullReviewDue } from "../../review/reuse/periodic.ts";
import type { Review } from "../../review/review.ts";
import { closeSample } from "../../review/evidence/after_findings.ts";

const isSample = (unit: Unit) => unit.reason === "sampled";

/** The share of the lines in scope that were read, or less where the client has said so. */
function confidenceOf(files: readonly PlannedFile[]): number {
  let trusted = 0;
  let total = 0;
  for (const file of files) {
    const { linesRead, linesRequired, linesSkipped } = coverageOf([file]);
    total += linesRequired + linesSkipped;
    trusted += Math.min(linesRead, (file.doubt?.score ?? 1) * (linesRequired + linesSkipped));
  }
  return total === 0 ? 1 : Math.round(100 * trusted / total) / 100;
}

function confidenceView({ plan, settings, legacy }: Session): object {
  const files = [...plan.files.values()];
  return {
    overall: legacy ? 0 : confidenceOf(files),
    method: "The share of lines in scope that were served or cached, lowered by elenchus_update_confidence.",
    minimumAcceptable: settings.minimumConfidence,
    lowered: files.flatMap(({ path, doubt }) => doubt ? [{ file: path, ...doubt }] : []),
  };
}

export const getSafeguardsStatus = sessionQuery({
  name: "elenchus_get_safeguards_status",
  description: "The session's samples and confidence, and whether a full review is due.",
  input: { projectId: z.string().optional() },
  run({ session, services: { store }, onward }, { projectId }) {
    const { plan, settings, sampleResults } = session;
    const samples = filesWith(plan, isSample).flatMap(({ path, units }) =>
      units.filter(isSample).map(({ startLine, endLine, state, saving }) => {
        const issuesFound = sampleResults.get(path);
        return { path, startLine, endLine, state, drawnFrom: saving, closed: issuesFound !== undefined, issuesFound };
      })
    );
    const reason = session.fullReviewDue ?? fullReviewDue(store, session);
    const json = {
      sampling: { enabled: settings.sampling !== undefined, ...settings.sampling, samples },
      confidence: confidenceView(session),
      periodic: {
        enabled: settings.periodic !== undefined,
        ...settings.periodic,
        ...cadenceOf(store, session),
        fullReviewDue: reason !== undefined,
        reason,
      },
      ...onward,
    };
    return { json, ignored: projectId === undefined ? [] : ["projectId"] };
  },
});

function plannedFile({ session, workspace }: Review, written: string): PlannedFile {
  const path = workspace.relative(written);
  const file = session.plan.files.get(path);
  if (file?.units.length) return file;
  throw new Refusal("FILE_NOT_FOUND", {
    problem: `${path} is not in this session's plan.`,
    next: "Repeat the call with a path as elenchus_get_context shows it.",
  });
}

export const updateConfidence = sessionCommand({
  name: "elenchus_update_confidence",
  description: "Lower confidence (0-1) in files. One under the minimum must be served again.",
  input: {
    fileConfidences: z.array(z.object({ file: text, source: z.string().optional(), score: z.number().min(0).max(1) })),
  },
  run(review, input) {
    const { session, draft } = review;
    const notLowered: string[] = [];
    for (const { file: path, source = "client", score } of review.withoutSecrets(input.fileConfidences)) {
      const file = plannedFile(review, path);
      if (score >= (file.doubt?.score ?? 1)) {
        notLowered.push(file.path);
        continue;
      }
      const again = score < session.settings.minimumConfidence;
      const units = file.units.map((unit) => again ? reopened(unit, "confidence") : unit);
      draft.replan([{ ...file, units, doubt: { score, source } }]);
    }
    const pending = filesWith(session.plan, ({ cause }) => cause === "confidence").map(({ path }) => path);
    return { json: { success: true, confidence: confidenceView(session), pending, notLowered, ...review.onward } };
  },
});

export const recordSamplingResult = sessionCommand({
  name: "elenchus_record_sampling_result",
  description: "Close a served sample. Any issue found in it widens the plan.",
  input: { filePath: text, issuesFound: count, severities: z.array(z.enum(SEVERITIES)).optional() },
  run(review, { filePath, issuesFound, severities = [] }) {
    const { path, units } = plannedFile(review, filePath);
    if (!units.some(isSample)) {
      const samples = filesWith(review.session.plan, isSample).map((file) => file.path);
      throw new Refusal("NOT_A_SAMPLE", {
        problem: `${path} was not sampled. ${
          samples.length > 0 ? `The samples are ${listSome(samples, 10)}.` : "Nothing was."
        }`,
        next: samples.length > 0 ? "Call elenchus_record_sampling_result with one of those." : review.onward.next,
      });
    }
    const found = Math.max(issuesFound, severities.length);
    if (found === 0 && units.some((unit) => isSample(unit) && isPending(unit))) {
      throw new Refusal("SAMPLE_UNREAD", {
        problem: `The sample of ${path} has not been served, so it cannot be called clean.`,
        next: "Call elenchus_get_context to read it.",
      });
    }
    const filesAdded = closeSample(review, path, found, severities.some(isSevere));
    return { json: { success: true, filePath: path, widened: filesAdded.length > 0, filesAdded, ...review.onward } };
  },
});
