// The risky patterns on changed lines that the review passed over in silence.
import { holdsLine } from "../../base/range.ts";
import { issuesOf, type Session } from "../../debate/state/session.ts";
import type { ReportSources } from "../../debate/views/report_sources.ts";
import { locationToday } from "./cited_lines.ts";

export interface UncitedLead {
  location: string;
  rule: string;
  message: string;
}

export const LEADS_TITLE = "Risky patterns on changed lines that no finding or clean area cites";

/** The weightiest first. A finding cites a lead whatever became of that finding. */
export function uncitedLeadsOf(session: Session, sources: ReportSources): UncitedLead[] {
  const citations = session.cleanAreas.map(({ citation }) => citation);
  for (const issue of issuesOf(session)) citations.push(issue.citation, ...issue.via ?? []);
  const citedIn = Map.groupBy(citations.filter(({ base }) => !base), ({ path }) => path);
  const uncited: { lead: UncitedLead; weight: number }[] = [];
  for (const { path, hash, change } of session.plan.files.values()) {
    for (const { line, rule, message, weight } of change?.leads ?? []) {
      if (citedIn.get(path)?.some((citation) => holdsLine(citation, line))) continue;
      uncited.push({ lead: { location: locationToday({ path, hash, line }, sources), rule, message }, weight });
    }
  }
  return uncited.sort((a, b) => b.weight - a.weight).map(({ lead }) => lead);
}
