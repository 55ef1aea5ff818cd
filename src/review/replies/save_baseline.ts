import type { Verdict } from "../../debate/state/session.ts";
import type { Baseline } from "../saved_baseline.ts";

export interface BaselineView {
  sessionId: string;
  verdict: Verdict;
  savedAt: string;
  commit?: string;
  files: number;
  openFindings: number;
}

export interface SaveBaselineReply extends BaselineView {
  success: true;
  next: string;
}

export function baselineView({ savedAt, sessionId, verdict, commit, files, findings }: Baseline): BaselineView {
  return { sessionId, verdict, savedAt, commit, files: Object.keys(files).length, openFindings: findings.length };
}

export function saveBaselineReply(baseline: Baseline): SaveBaselineReply {
  const next = "Call elenchus_start_session with differentialConfig and no baseRef to review later changes.";
  return { success: true, ...baselineView(baseline), next };
}
