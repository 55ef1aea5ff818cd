// A session's samples and confidence, and whether a full review is due.
import { type Next, nextOf } from "../../debate/progress/next.ts";
import type { Session, Settings } from "../../debate/state/session.ts";
import { coverageOf, filesWith, type Place, type PlannedFile, type Saving, type UnitState } from "../../plan/plan.ts";
import type { Sampling } from "../../plan/sampling.ts";
import type { Store } from "../../store/store.ts";
import { isSample } from "../actions/apply_safeguards.ts";
import { type Cadence, cadenceOf, fullReviewDue } from "../reuse/periodic.ts";

export interface SafeguardsReply extends Next {
  sampling: Partial<Sampling> & { enabled: boolean; samples: SampleView[] };
  confidence: ConfidenceView;
  periodic: Partial<Settings["periodic"] & Cadence> & { enabled: boolean; fullReviewDue: boolean; reason?: string };
}

interface SampleView extends Place {
  state: UnitState;
  drawnFrom?: Saving;
  closed: boolean;
  issuesFound?: number;
}

export interface ConfidenceView {
  overall: number;
  method: string;
  minimumAcceptable: number;
  lowered: { file: string; score: number; source: string }[];
}

export function safeguardsReply(session: Session, store: Store): SafeguardsReply {
  const { settings } = session;
  const reason = session.fullReviewDue ?? fullReviewDue(store, session);
  return {
    sampling: { enabled: settings.sampling !== undefined, ...settings.sampling, samples: samplesOf(session) },
    confidence: confidenceView(session),
    periodic: {
      enabled: settings.periodic !== undefined,
      ...settings.periodic,
      ...cadenceOf(store, session),
      fullReviewDue: reason !== undefined,
      reason,
    },
    ...nextOf(session),
  };
}

function samplesOf({ plan, sampleResults }: Session): SampleView[] {
  const samples: SampleView[] = [];
  for (const { path, units } of filesWith(plan, isSample)) {
    const issuesFound = sampleResults.get(path);
    const result = { closed: issuesFound !== undefined, issuesFound };
    for (const { startLine, endLine, state, saving } of units.filter(isSample)) {
      samples.push({ path, startLine, endLine, state, drawnFrom: saving, ...result });
    }
  }
  return samples;
}

export function confidenceView({ plan, settings }: Session): ConfidenceView {
  const files = [...plan.files.values()];
  return {
    overall: confidenceOf(files),
    method: "The share of lines in scope that were served or cached, lowered by elenchus_update_confidence.",
    minimumAcceptable: settings.minimumConfidence,
    lowered: files.flatMap(({ path, doubt }) => doubt ? [{ file: path, ...doubt }] : []),
  };
}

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
