// The risky patterns on changed lines that the review passed over in silence.
import { contains } from "../../base/range.ts";
import { citationAt } from "../../debate/state/citation.ts";
import { formatLocation } from "../../debate/state/location.ts";
import { issuesOf, type Session } from "../../debate/state/session.ts";
import type { ReportSources } from "../../debate/views/report_sources.ts";

export interface UncitedLead {
  location: string;
  rule: string;
  message: string;
}

export const LEADS_TITLE = "Risky patterns on changed lines that no finding or clean area cites";

/** The weightiest first. A finding cites a lead whatever became of that finding. */
export function uncitedLeadsOf(session: Session, { copyOf, today }: ReportSources): UncitedLead[] {
  const citations = session.cleanAreas.map(({ citation }) => citation);
  for (const issue of issuesOf(session)) citations.push(issue.citation, ...issue.via ?? []);
  const citedIn = Map.groupBy(citations.filter(({ base }) => !base), ({ path }) => path);
  const uncited: { lead: UncitedLead; weight: number }[] = [];
  for (const { path, hash, change } of session.plan.files.values()) {
    for (const { line, rule, message, weight } of change?.leads ?? []) {
      const place = { path, startLine: line, endLine: line };
      if (citedIn.get(path)?.some((citation) => contains(citation, place))) continue;
      const lines = copyOf?.(hash);
      const now = lines && today?.follow(citationAt(place, { hash, lines }));
      uncited.push({ lead: { location: formatLocation(now ?? place), rule, message }, weight });
    }
  }
  return uncited.sort((a, b) => b.weight - a.weight).map(({ lead }) => lead);
}
